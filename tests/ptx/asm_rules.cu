// Rules of the asm statement and rare instructions that the conformance cases leave open.
#include "../conformance/ptx/parts/threads.cuh"

__constant__ uint32_t constants[4] = {11, 22, 33, 44};
__managed__ uint32_t managed = 77;
extern __shared__ uint32_t dynamic[];

PER_THREAD("an input may be written", 4) {
    uint32_t r;
    asm volatile("add.u32 %1, %1, 1; mov.u32 %0, %1;" : "=r"(r) : "r"(x + 1));
    return {r, x};
}

PER_THREAD("n is pasted with the sign of its type", 1) {
    uint64_t a, b, c, d;
    asm("mov.u64 %0, %4; mov.u64 %1, %5; mov.u64 %2, %6; mov.u64 %3, %7;"
        : "=l"(a), "=l"(b), "=l"(c), "=l"(d)
        : "n"(0xffffffffu), "n"(-1), "n"(uint16_t{0x8000}), "n"(true));
    return {a, b, c, d};
}

PER_THREAD("128 bits under q", 4) {
    unsigned __int128 value = (unsigned __int128)x << 80 | y;
    asm("{ .reg .b64 low, high; mov.b128 {low, high}, %0; mov.b128 %0, {high, low}; }"
        : "+q"(value));
    return {uint64_t(value >> 64), uint64_t(value)};
}

PER_THREAD("a 32-bit address of a constant", 4) {
    uint32_t r;
    asm("{ .reg .u32 a; mov.u32 a, constants; mad.lo.u32 a, %1, 4, a; ld.const.u32 %0, [a]; }"
        : "=r"(r)
        : "r"(tid));
    return r;
}

PER_THREAD("isspacep of constant and global memory", 1) {
    uint32_t r[4];
    asm("{ .reg .pred p; isspacep.const p, %4; selp.u32 %0, 1, 0, p; isspacep.global p, %4; selp.u32 %1, 1, 0, p;"
        "isspacep.const p, %5; selp.u32 %2, 1, 0, p; isspacep.param p, %5; selp.u32 %3, 1, 0, p; }"
        : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
        : "l"(constants + x % 4), "l"(memory));
    return {r[0], r[1], r[2], r[3]};
}

PER_THREAD("a managed variable by name", 1) {
    uint32_t r;
    asm volatile("ld.global.u32 %0, [managed];" : "=r"(r)::"memory");
    return {r, managed};
}

PER_THREAD("dynamic shared memory by name", 1) {
    uint32_t address;
    asm("mov.u32 %0, dynamic;" : "=r"(address));
    return address == shared_address(dynamic);
}

PER_THREAD("an operand of the asm that a branch enters", 16) {
    asm volatile(
        "{ .reg .pred p; .reg .u32 t; mov.u32 t, 1; setp.lt.s32 p, %0, 0; @p bra LATER;" ::"r"(x));
    asm volatile("mov.u32 t, 2;");
    asm volatile("LATER: add.u32 %0, t, %1; }" : "=r"(x) : "r"(y));
    return x;
}

PER_THREAD("ret leaves the kernel", 8) {
    asm volatile("{ .reg .pred p; setp.lt.u32 p, %0, %1; @p ret; }" ::"r"(x), "r"(y) : "memory");
    return tid;
}

__device__ __forceinline__ void add_low(uint32_t &a, uint32_t b) {
    asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
}
__device__ void add_two(uint32_t &a, uint32_t &b, uint32_t c) {
    add_low(a, c);
    asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(b) : "r"(c));
}

PER_THREAD("the carry leaves two levels of functions", 16) {
    uint32_t carry;
    add_two(x, y, memory[tid]);
    asm volatile("addc.u32 %0, 0, 0;" : "=r"(carry));
    return {carry, x, y};
}

struct Pair {
    uint32_t first;
    uint64_t second;
};
extern "C" __device__ __noinline__ Pair swapped(Pair pair, int8_t bias) {
    return {uint32_t(pair.second + bias), pair.first};
}

PER_THREAD("call with a struct each way", 4) {
    uint32_t first;
    uint64_t second;
    asm volatile(
        "{ .param .align 8 .b8 in[16]; .param .b32 bias; .param .align 8 .b8 out[16];"
        "st.param.u32 [in], %2; st.param.u64 [in+8], %3; st.param.s32 [bias], -3;"
        "call (out), swapped, (in, bias); ld.param.u32 %0, [out]; ld.param.u64 %1, [out+8]; }"
        : "=r"(first), "=l"(second)
        : "r"(x), "l"(uint64_t{y}));
    const Pair direct = swapped({x, y}, tid);
    return {first, second, direct.first, direct.second};
}

PER_THREAD("alloca of a fixed size", 8) {
    uint32_t r;
    asm volatile("{ .reg .u64 base, a; alloca.u64 base, 12, 16; add.u64 a, base, %1;"
                 "st.local.u32 [a], %2; st.local.u32 [base], %3; ld.local.u32 %0, [a]; }"
                 : "=r"(r)
                 : "l"(uint64_t{4 * (y % 3)}), "r"(x), "r"(y)
                 : "memory");
    return r;
}

PER_THREAD("elements of an array", 4) {
    uint32_t fixed, any;
    asm("{ .const .u32 grid[2][3] = {{1, 2}, {4, 5, 6}}; .const .u32 row[] = {7, 8, 9, 10};"
        "ld.const.u32 %0, [grid+12]; ld.const.u32 %1, row[3]; }"
        : "=r"(fixed), "=r"(any));
    return {fixed, any};
}

PER_THREAD("literals of another type", 1) {
    double a;
    uint64_t b;
    asm("mov.f64 %0, 0f3fc00000; mov.b64 %1, 1.5;" : "=d"(a), "=l"(b));
    return {a, b};
}

PER_THREAD("constant expressions at their edges", 1) {
    uint64_t a, b, c, d;
    asm("mov.u64 %0, -7 %% 4; mov.u64 %1, ~0 >> 60; mov.u64 %2, (-8 | 1) >> 60; mov.u64 %3, (9 %% 5) - 5 < 0;"
        : "=l"(a), "=l"(b), "=l"(c), "=l"(d));
    return {a, b, c, d};
}

PER_THREAD("atom.add.f32 of subnormals through a generic address", 2) {
    __shared__ float cell;
    float *address = tid ? &cell : reinterpret_cast<float *>(memory), old;
    *address = 0x1p-140f;
    asm volatile("atom.add.f32 %0, [%1], %2;"
                 : "=f"(old)
                 : "l"(address), "f"(0x1p-130f)
                 : "memory");
    return {old, *address};
}
