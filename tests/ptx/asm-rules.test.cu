// Rules of the asm statement and rare instructions that the conformance cases leave open.
// Each returns whether its rule holds.
// RUN: for flag in -O2 -G; do nvcc -arch=sm_86 $flag %s -o program$flag; done
// RUN: for gpu in $GPUS; do for flag in -O2 -G; do CARMINE_EMULATE=$gpu ./program$flag; done; done >out
// RUN: test "$(wc -l <out)" = "$(($(grep -c ^PER_THREAD %s) * 2 * $(wc -w <<<"$GPUS")))"
// RUN: not grep -vxE '[^ ]+( 1)+|ret_leaves_the_kernel - - - 1 - - - -' out
#include "../conformance/ptx/parts/threads.cuh"

__constant__ uint32_t constants[4] = {11, 22, 33, 44};
__managed__ uint32_t managed = 77;
extern __shared__ uint32_t dynamic[];

PER_THREAD("an input may be written", 4) {
    uint32_t r;
    asm volatile("add.u32 %1, %1, 1; mov.u32 %0, %1;" : "=r"(r) : "r"(x));
    return r == x + 1;
}

PER_THREAD("an output starts with its variable's value", 4) {
    uint32_t r = x;
    asm("add.u32 %0, %0, %1;" : "=r"(r) : "r"(y));
    return r == x + y;
}

PER_THREAD("n is pasted as a signed number", 1) {
    uint64_t a, b, c, d;
    asm("mov.u64 %0, %4; mov.u64 %1, %5; mov.u64 %2, %6; mov.u64 %3, %7;"
        : "=l"(a), "=l"(b), "=l"(c), "=l"(d)
        : "n"(0xffffffffu), "n"(-1), "n"(uint16_t{0x8000}), "n"(true));
    return a == ~0ull && b == ~0ull && c == -0x8000ull && d == 1;
}

PER_THREAD("128 bits under q", 4) {
    unsigned __int128 value = (unsigned __int128)x << 80 | y;
    asm("{ .reg .b64 low, high; mov.b128 {low, high}, %0; mov.b128 %0, {high, low}; }"
        : "+q"(value));
    return uint64_t(value >> 64) == y && uint64_t(value) == uint64_t{x} << 16;
}

PER_THREAD("a 32-bit address of a constant", 4) {
    uint32_t r;
    asm("{ .reg .u32 a; mov.u32 a, constants; mad.lo.u32 a, %1, 4, a; ld.const.u32 %0, [a]; }"
        : "=r"(r)
        : "r"(tid));
    return r == 11 * (tid + 1);
}

PER_THREAD("isspacep of constant and global memory", 1) {
    uint32_t r[4];
    asm("{ .reg .pred p; isspacep.const p, %4; selp.u32 %0, 1, 0, p; isspacep.global p, %5; selp.u32 %1, 1, 0, p;"
        "isspacep.const p, %5; selp.u32 %2, 1, 0, p; isspacep.param p, %5; selp.u32 %3, 1, 0, p; }"
        : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
        : "l"(constants + x % 4), "l"(memory));
    return r[0] && r[1] && !r[2] && !r[3];
}

PER_THREAD("a managed variable by name", 1) {
    uint32_t r;
    asm volatile("ld.global.u32 %0, [managed];" : "=r"(r)::"memory");
    return r == 77 && managed == 77;
}

PER_THREAD("dynamic shared memory by name", 1) {
    uint32_t address;
    asm("mov.u32 %0, dynamic;" : "=r"(address));
    return address == shared_address(dynamic);
}

PER_THREAD("an operand of the asm that a branch enters", 16) {
    uint32_t r;
    asm volatile(
        "{ .reg .pred p; .reg .u32 t; mov.u32 t, 1; setp.lt.s32 p, %0, 0; @p bra LATER;" ::"r"(x));
    asm volatile("mov.u32 t, 2;");
    asm volatile("LATER: add.u32 %0, t, %1; }" : "=r"(r) : "r"(y));
    return r == y + (int(x) < 0 ? 1 : 2);
}

// Only in the fourth thread is x not below y.
PER_THREAD("ret leaves the kernel", 8) {
    asm volatile("{ .reg .pred p; setp.lt.u32 p, %0, %1; @p ret; }" ::"r"(x), "r"(y) : "memory");
    return x >= y;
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
    const auto sum = (unsigned __int128)(uint64_t{y} << 32 | x) + memory[tid] * 0x100000001ull;
    add_two(x, y, memory[tid]);
    asm volatile("addc.u32 %0, 0, 0;" : "=r"(carry));
    return sum == ((unsigned __int128)carry << 64 | uint64_t{y} << 32 | x);
}

PER_THREAD("after a subtraction the flag means no borrow", 16) {
    uint32_t flag;
    asm("sub.cc.u32 %0, %1, %2; addc.u32 %0, 0, 0;" : "=r"(flag) : "r"(x), "r"(y));
    return flag == (x >= y);
}

PER_THREAD("chains that end in 16 bits or saturate", 16) {
    uint16_t low;
    int32_t sum;
    asm("add.cc.u32 %1, %2, %3; subc.u16 %0, 7, 2; addc.sat.s32 %1, %2, %3;"
        : "=h"(low), "=r"(sum)
        : "r"(x), "r"(y));
    const int64_t carry = x + y < x, exact = carry + int32_t(x) + int32_t(y);
    return low == 4 + carry && sum == max(int64_t{INT32_MIN}, min(exact, int64_t{INT32_MAX}));
}

PER_THREAD("a zero divisor gives all ones", 1) {
    int32_t quotient, remainder;
    asm("div.s32 %0, %2, %3; rem.s32 %1, %2, %3;"
        : "=r"(quotient), "=r"(remainder)
        : "r"(x), "r"(tid));
    return quotient == -1 && remainder == -1;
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
    return first == y - 3 && second == x && direct.first == y + tid && direct.second == x;
}

PER_THREAD("alloca of a fixed size", 8) {
    uint32_t r;
    asm volatile("{ .reg .u64 base, a; alloca.u64 base, 12, 16; add.u64 a, base, %1;"
                 "st.local.u32 [a], %2; st.local.u32 [base], %3; ld.local.u32 %0, [a]; }"
                 : "=r"(r)
                 : "l"(uint64_t{4 * (y % 3)}), "r"(x), "r"(y)
                 : "memory");
    return r == (y % 3 ? x : y);
}

PER_THREAD("elements of an array", 4) {
    uint32_t fixed, any;
    asm("{ .const .u32 grid[2][3] = {{1, 2}, {4, 5, 6}}; .const .u32 row[] = {7, 8, 9, 10};"
        "ld.const.u32 %0, [grid+12]; ld.const.u32 %1, row[3]; }"
        : "=r"(fixed), "=r"(any));
    return fixed == 4 && any == 10;
}

PER_THREAD("literals of another type", 1) {
    double a;
    uint64_t b;
    asm("mov.f64 %0, 0f3fc00000; mov.b64 %1, 1.5;" : "=d"(a), "=l"(b));
    return __double_as_longlong(a) == 0x3fc00000 && __longlong_as_double(b) == 1.5;
}

PER_THREAD("constant expressions at their edges", 1) {
    uint64_t a, b, c, d;
    asm("mov.u64 %0, -7 %% 4; mov.u64 %1, ~0 >> 60; mov.u64 %2, (-8 | 1) >> 60; mov.u64 %3, (9 %% 5) - 5 < 0;"
        : "=l"(a), "=l"(b), "=l"(c), "=l"(d));
    return a == 1 && b == 15 && c == ~0ull && d == 0;
}

PER_THREAD("atom.add.f32 of subnormals through a generic address", 2) {
    __shared__ float cell;
    float *address = tid ? &cell : reinterpret_cast<float *>(memory), old;
    *address = 0x1p-140f;
    asm volatile("atom.add.f32 %0, [%1], %2;"
                 : "=f"(old)
                 : "l"(address), "f"(0x1p-130f)
                 : "memory");
    return old == 0x1p-140f && *address == (tid ? 0x1p-140f + 0x1p-130f : 0);
}
