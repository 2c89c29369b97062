// What stands before the random kernels in their program: their variables and helpers, and a main
// that runs each and prints a line of checksums.
#include <stdio.h>

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;
typedef long long s64;

enum { BLOCKS = 2, MOST_THREADS = 160, INPUTS = 256, CELLS = 8, COLUMNS = 8 };

struct Totals {
    u64 wide;
    float whole;
    u32 lock, locked, cells[CELLS];
};

struct Memory {
    u32 own[BLOCKS * MOST_THREADS][4];
    u32 results[COLUMNS][BLOCKS * MOST_THREADS];
    Totals totals;
};

__constant__ u32 table[16] = {3,   1,        4, 1,   5,     9,  2,  6,
                              ~0u, 1u << 31, 0, 255, 65535, 32, 31, 1000003};

#define HELPER static __device__ inline

template <class T> HELPER T quotient(T a, T b) { return b == 0 || b == T(-1) ? a : a / b; }
template <class T> HELPER T rest(T a, T b) { return b == 0 || b == T(-1) ? a : a % b; }
template <class T> HELPER T number(T x) { return x == x ? x : T(1.5); }
HELPER float one_zero(float x) { return x == 0 ? 0 : x; }
HELPER u32 bits(float x) { return __float_as_uint(number(x)); }
HELPER u64 bits(double x) { return __double_as_longlong(number(x)); }
HELPER u32 fold(u64 x) { return x * 0x9e3779b97f4a7c15 >> 32; }

// The first lane of the mask from `start` on, wrapping around.
HELPER int member(u32 mask, u32 start) {
    return __ffs(mask >> start % 32 ? mask >> start % 32 << start % 32 : mask) - 1;
}

template <class F> __noinline__ __device__ auto outlined(F function) { return function(); }

HELPER void multiply_by_swapping(u32 *cell, u32 factor) {
    for (u32 seen = 0, expected = 1; seen != expected;) {
        expected = seen;
        seen = atomicCAS(cell, expected, (expected + 1) * factor - 1);
    }
}

HELPER void add_under_lock(volatile Totals *totals, u32 value) {
    while (atomicCAS((u32 *)&totals->lock, 0, 1)) continue;
    __threadfence();
    totals->locked = totals->locked + value;
    __threadfence();
    atomicExch((u32 *)&totals->lock, 0);
}

// Unlike __syncthreads, this form may be reached at different places.
#define BARRIER asm volatile("barrier.sync 0;" ::: "memory")

#define PTX(name, text)                                                                            \
    HELPER u32 ptx_##name(u32 a, u32 b = 0, u32 c = 0, u32 d = 0) {                                \
        u32 result;                                                                                \
        asm(text : "=r"(result) : "r"(a), "r"(b), "r"(c), "r"(d));                                 \
        return result;                                                                             \
    }
PTX(shl, "shl.b32 %0, %1, %2;")
PTX(shr_signed, "shr.s32 %0, %1, %2;")
PTX(bfe, "bfe.u32 %0, %1, %2, %3;")
PTX(bfe_signed, "bfe.s32 %0, %1, %2, %3;")
PTX(bfi, "bfi.b32 %0, %1, %2, %3, %4;")
PTX(prmt, "prmt.b32 %0, %1, %2, %3;")
PTX(bfind, "bfind.s32 %0, %1;")
PTX(mad_hi, "mad.hi.s32 %0, %1, %2, %3;")
PTX(add_saturating, "add.sat.s32 %0, %1, %2;")
PTX(narrow, "{ .reg .s16 h; cvt.sat.s16.s32 h, %1; cvt.s32.s16 %0, h; }")
PTX(guarded, "{ .reg .pred p; .reg .b32 x; setp.lt.s32 p, %1, %2; mov.b32 x, %3;"
             "@p xor.b32 x, x, %1; @!p add.u32 x, x, %2; mov.b32 %0, x; }")
PTX(loop, "{ .reg .pred p; .reg .b32 x, n; mov.b32 x, %1; mov.b32 n, %2;"
          "again: mad.lo.u32 x, x, 5, n; setp.ne.u32 p, n, 0; sub.u32 n, n, 1; @p bra again;"
          "mov.b32 %0, x; }")
PTX(carry_out, "{ .reg .b32 x; mad.lo.cc.u32 x, %1, %2, %3; madc.hi.u32 %0, %1, %2, x; }")

template <int truth_table> HELPER u32 ptx_lop3(u32 a, u32 b, u32 c) {
    asm("lop3.b32 %0, %0, %1, %2, %3;" : "+r"(a) : "r"(b), "r"(c), "n"(truth_table));
    return a;
}

HELPER u64 ptx_mad_wide(u32 a, u32 b, u64 c) {
    asm("mad.wide.s32 %0, %1, %2, %0;" : "+l"(c) : "r"(a), "r"(b));
    return c;
}

HELPER u64 ptx_add_in_halves(u64 a, u64 b) {
    asm("{ .reg .b32 a0, a1, b0, b1; mov.b64 {a0, a1}, %0; mov.b64 {b0, b1}, %1;"
        "add.cc.u32 a0, a0, b1; addc.u32 a1, a1, b0; mov.b64 %0, {a0, a1}; }"
        : "+l"(a)
        : "l"(b));
    return a;
}

HELPER float ptx_through_half(float x) {
    asm("{ .reg .f16 h; cvt.rn.f16.f32 h, %0; cvt.f32.f16 %0, h; }" : "+f"(x));
    return x;
}

#define BEGIN                                                                                      \
    __shared__ u32 shared[MOST_THREADS], by_warp[MOST_THREADS], mine[MOST_THREADS], cells[CELLS];  \
    __shared__ u64 wide[MOST_THREADS];                                                             \
    const u32 t = threadIdx.x, lane = t % 32, id = blockIdx.x * blockDim.x + t, mask = ~0u, i = 1; \
    u32 u0 = input[id % INPUTS], u1 = input[t] * 77 + id, u2 = input[t / 4], u3 = t, hash = 0;     \
    u64 l0 = (u64)u0 * u1, l1 = u2;                                                                \
    float f0 = (int)u0 % 1000, f1 = (int)u1;                                                       \
    double d0 = (int)u2;                                                                           \
    u32 local[8] = {u0, 1, u1, t}, *const own = memory->own[id];                                   \
    u8 bytes[12] = {7, (u8)u2};                                                                    \
    Totals *const totals = &memory->totals;                                                        \
    mine[t] = 0;                                                                                   \
    if (t < CELLS) cells[t] = 0;                                                                   \
    __syncthreads()

#define GATHER                                                                                     \
    __syncthreads();                                                                               \
    memory->results[0][id] = cells[t % CELLS];                                                     \
    __syncthreads()

#define END                                                                                        \
    memory->results[1][id] = hash;                                                                 \
    memory->results[2][id] = u0 * 3 + u1;                                                          \
    memory->results[3][id] = u2 * 3 + u3;                                                          \
    memory->results[4][id] = fold(l0 * 3 + l1);                                                    \
    memory->results[5][id] = bits(f0) * 3 + bits(f1);                                              \
    memory->results[6][id] = fold(bits(d0));                                                       \
    memory->results[7][id] = local[t % 8] + bytes[t % 12] + mine[t]

typedef void Kernel(const u32 *input, Memory *memory, u32 argument);

static u32 checksum(const void *data, size_t size) {
    u32 sum = 0;
    for (size_t i = 0; i < size; i++) sum = (sum << 5 | sum >> 27) * 2654435761u + ((u8 *)data)[i];
    return sum;
}

struct Case {
    Case(u32 seed, u32 threads, Kernel *kernel) : seed(seed), threads(threads), kernel(kernel) {
        Case **last = &first;
        while (*last) last = &(*last)->next;
        *last = this;
    }
    u32 seed, threads;
    Kernel *kernel;
    Case *next = nullptr;
    static inline Case *first;
};

#define KERNEL(seed, threads)                                                                      \
    __global__ void kernel_##seed(const u32 *__restrict__, Memory *, u32);                         \
    static Case case_##seed(seed, threads, kernel_##seed);                                         \
    __global__ void kernel_##seed(const u32 *__restrict__ input, Memory *memory, u32 argument)

// A quarter of the inputs lie at the edges of the integer types.
static void make_inputs(u32 *inputs, u32 seed) {
    for (u32 i = 0; i < INPUTS; i++) {
        const u32 both[] = {seed, i}, random = checksum(both, sizeof both);
        inputs[i] = random >> 30 ? random : (1u << (random >> 8) % 32) - (random >> 16) % 3;
    }
}

int main() {
    static Memory memory;
    Memory *device_memory;
    u32 inputs[INPUTS], *device_inputs;
    if (cudaMalloc(&device_memory, sizeof memory) || cudaMalloc(&device_inputs, sizeof inputs))
        return 1;
    for (const Case *each = Case::first; each; each = each->next) {
        make_inputs(inputs, each->seed);
        cudaError_t error = cudaMemcpy(device_inputs, inputs, sizeof inputs, cudaMemcpyDefault);
        if (!error) error = cudaMemset(device_memory, 0, sizeof memory);
        each->kernel<<<BLOCKS, each->threads>>>(device_inputs, device_memory, inputs[7]);
        if (!error) error = cudaGetLastError();
        if (!error) error = cudaMemcpy(&memory, device_memory, sizeof memory, cudaMemcpyDefault);
        printf("%u:", each->seed);
        if (error) return printf(" %s\n", cudaGetErrorName(error)), 1;
        for (const auto &column : memory.results) printf(" %08x", checksum(column, sizeof column));
        printf(" %08x %08x\n", checksum(memory.own, sizeof memory.own),
               checksum(&memory.totals, sizeof memory.totals));
        fflush(stdout);
    }
}
