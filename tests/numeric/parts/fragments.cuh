// Runs one matrix instruction in two warps with different fragments, and prints each thread's
// result. Floating-point elements are small whole numbers, so any order of summing is exact.
#pragma once

#include "../../conformance/ptx/parts/mma.cuh"

#define OUT1 "{%0}"
#define OUT2 "{%0, %1}"
#define OUT4 "{%0, %1, %2, %3}"
#define OUT8 "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define LEFT1 "{%8}"
#define LEFT2 "{%8, %9}"
#define LEFT4 "{%8, %9, %10, %11}"
#define LEFT8 "{%8, %9, %10, %11, %12, %13, %14, %15}"
#define RIGHT1 "{%16}"
#define RIGHT2 "{%16, %17}"
#define RIGHT4 "{%16, %17, %18, %19}"
#define RIGHT8 "{%16, %17, %18, %19, %20, %21, %22, %23}"
#define EIGHT(constraint, x)                                                                       \
    constraint(x[0]), constraint(x[1]), constraint(x[2]), constraint(x[3]), constraint(x[4]),      \
        constraint(x[5]), constraint(x[6]), constraint(x[7])

__device__ inline Result eight_words(const uint32_t *r) {
    auto pair = [r](int i) { return Word{r[i + 1]} << 32 | r[i]; };
    return {pair(0), pair(2), pair(4), pair(6)};
}

// Metadata for a sparse matrix: each nibble is one of `choices`.
template <int count> __device__ uint32_t metadata(uint32_t word, uint32_t choices) {
    uint32_t result = 0;
    for (int i = 0; i < 8; i++, word /= count)
        result = result << 4 | (choices >> word % count * 4 & 15);
    return result;
}

// The result starts as the accumulator, in `d` or `c` registers, whichever are more.
#define PRODUCT_WITH(opcode, d, a, b, c, tail, extra, accumulator, left, right)                    \
    PER_THREAD(opcode tail, 64) {                                                                  \
        uint32_t out[8], in[2][8];                                                                 \
        for (int i = 0; i < 8; i++) {                                                              \
            out[i] = accumulator(memory[24 * tid + i]);                                            \
            in[0][i] = left(memory[24 * tid + 8 + i]);                                             \
            in[1][i] = right(memory[24 * tid + 16 + i]);                                           \
        }                                                                                          \
        asm volatile(opcode " " OUT##d ", " LEFT##a ", " RIGHT##b ", " OUT##c tail ";"             \
                     : EIGHT("+r", out)                                                            \
                     : EIGHT("r", in[0]), EIGHT("r", in[1]), "r"(extra));                          \
        for (int i = d; i < 8; i++) out[i] = 0;                                                    \
        return eight_words(out);                                                                   \
    }
#define PRODUCT(opcode, d, a, b, c, accumulator, element)                                          \
    PRODUCT_WITH(opcode, d, a, b, c, "", 0, accumulator, element, element)

#define ORDERED metadata<6>(x, 0x48c9de)
#define SPARSE(opcode, d, a, b, selector, indices, accumulator, element)                           \
    PRODUCT_WITH(opcode, d, a, b, d, ", %24, " #selector, indices, accumulator, element, element)
