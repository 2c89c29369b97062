// Products where warps part, in loops that carry their sums, and beside a warp full of NaNs.
// The matrix units must agree with gfx1030's shuffles, which the recorded cases hold to an H100.
// RUN: CARMINE_TARGETS=gfx1030,gfx942,gfx1100 nvcc %s -o products
// RUN: CARMINE_EMULATE=gfx1030 ./products >shuffled
// RUN: for gpu in gfx942 gfx1100; do CARMINE_EMULATE=$gpu ./products | cmp shuffled -; done
#include "parts/fragments.cuh"

struct Sums {
    float d[4];
};

__device__ __forceinline__ void multiply(Sums &sums, const uint32_t *a, const uint32_t *b) {
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
                 "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                 : "+f"(sums.d[0]), "+f"(sums.d[1]), "+f"(sums.d[2]), "+f"(sums.d[3])
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

struct Tile {
    Sums left, right;

    __device__ __forceinline__ void step(const uint32_t *memory, unsigned index) {
        uint32_t in[8];
        for (int i = 0; i < 8; i++)
            in[i] = f16x2(memory[(8 * threadIdx.x + 37 * index + i) % kMemoryWords]);
        multiply(left, in, in + 4);
        multiply(right, in, in + 6);
    }

    __device__ __forceinline__ operator Result() const {
        uint32_t words[8];
        memcpy(words, this, sizeof words);
        return eight_words(words);
    }
};

// The same for the whole block, but unknown to the compiler.
#define ROUNDS (2 + memory[0] % 2)
#define REPEAT(i, count) _Pragma("unroll 1") for (unsigned i = 0; i < (count); i++)

PER_THREAD("a loop, with half a wavefront at the end", 96) {
    Tile tile = {{{small(x), 1, 2, 3}}, {{4, 5, small(y), 7}}};
    REPEAT(i, ROUNDS) tile.step(memory, i);
    return tile;
}

PER_THREAD("nested loops with barriers", 96) {
    Tile tile = {};
    REPEAT(i, ROUNDS) {
        REPEAT(j, ROUNDS) tile.step(memory, 3 * i + j);
        __syncthreads();
    }
    return tile;
}

PER_THREAD("one warp skips every round", 192) {
    Tile tile = {{{small(x), 1, 2, 3}}, {{4, 5, small(y), 7}}};
    const bool inside = tid / 32 != ROUNDS;
    REPEAT(i, ROUNDS) {
        if (inside) tile.step(memory, i);
        __syncthreads();
    }
    return tile;
}

PER_THREAD("warps take turns", 64) {
    Tile tile = {};
    REPEAT(i, 2 * ROUNDS) if (i % 3 != tid / 32) tile.step(memory, i);
    return tile;
}

PER_THREAD("warps leave the loop apart", 128) {
    Tile tile = {};
    REPEAT(i, ROUNDS + tid / 32 % 3) tile.step(memory, i);
    return tile;
}

PER_THREAD("one warp has left", 128) {
    if (tid / 32 == 2) return 0;
    Tile tile = {};
    REPEAT(i, ROUNDS) tile.step(memory, i);
    return tile;
}

PER_THREAD("lanes change their sums between products", 64) {
    Tile tile = {};
    REPEAT(i, ROUNDS) {
        tile.step(memory, i);
        if (x >> i & 1) tile.left = tile.right, __nanosleep(0);
        REPEAT(j, y % 3) tile.right.d[1] *= 2;
    }
    return tile;
}

PER_THREAD("the sums change places, and are read in the loop", 64) {
    Tile tile = {};
    float total = 0;
    REPEAT(i, ROUNDS) {
        tile.step(memory, i);
        total += tile.left.d[2];
        tile = {tile.right, tile.left};
    }
    tile.left.d[0] += total;
    return tile;
}

PER_THREAD("one product's result feeds its neighbour", 64) {
    uint32_t in[6];
    for (int i = 0; i < 6; i++) in[i] = f16x2(memory[6 * tid + i]);
    Tile tile = {};
    multiply(tile.left, in, in + 4);
    in[4] = f16x2(int(tile.left.d[0]) + 1000);
    multiply(tile.right, in, in + 4);
    return tile;
}

PER_THREAD("sums of halves, in a loop, with half a wavefront at the end", 96) {
    uint32_t sums[8] = {f16x2(x), f16x2(y)}, in[10];
    REPEAT(i, ROUNDS) {
        for (int j = 0; j < 10; j++) in[j] = f16x2(memory[(10 * tid + 37 * i + j) % kMemoryWords]);
        for (int j = 0; j < 6; j += 2) // the third product has no partner
            asm volatile("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 "
                         "{%0, %1}, {%2, %3, %4, %5}, {%6, %7}, {%0, %1};"
                         : "+r"(sums[j]), "+r"(sums[j + 1])
                         : "r"(in[0]), "r"(in[1]), "r"(in[2]), "r"(in[3]), "r"(in[4 + j]),
                           "r"(in[5 + j]));
    }
    return eight_words(sums);
}

PER_THREAD("infinities and NaNs stay in their own rows, columns and warp", 64) {
    uint32_t in[6];
    for (int i = 0; i < 6; i++) in[i] = tid >= 32 ? 0x7e007c00 : f16x2(memory[6 * tid + i]);
    if (tid == 5) in[1] = 0x7e00;
    if (tid == 14) in[5] = 0x7c00;
    Sums sums = {};
    multiply(sums, in, in + 4);
    for (float &sum : sums.d) sum = sum != sum ? 0.5f : sum;
    return {sums.d[0], sums.d[1], sums.d[2], sums.d[3]};
}
