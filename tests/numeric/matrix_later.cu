// nvcc: -arch=sm_90
// Matrix instructions that came after sm_86: stmatrix, fp8 and the larger f64 shapes.
#include "parts/fragments.cuh"

#define STORE_MATRIX(modifiers, count, address)                                                    \
    PER_THREAD("stmatrix" modifiers, 64) {                                                         \
        __shared__ __align__(16) uint32_t tile[64][4];                                             \
        for (int i = 0; i < 4; i++) tile[tid][i] = 0;                                              \
        __syncthreads();                                                                           \
        uint32_t out[8] = {x, y, ~x, ~y};                                                          \
        uint32_t *row = tile[tid ^ 5];                                                             \
        asm volatile("stmatrix.sync.aligned.m8n8" modifiers ".b16 [%8], " OUT##count ";"           \
                     : EIGHT("+r", out)                                                            \
                     : address                                                                     \
                     : "memory");                                                                  \
        __syncthreads();                                                                           \
        return {tile[tid][0], tile[tid][1], tile[tid][2], tile[tid][3]};                           \
    }
STORE_MATRIX(".x1.shared", 1, "r"(shared_address(row)))
STORE_MATRIX(".x2.trans.shared", 2, "r"(shared_address(row)))
STORE_MATRIX(".x4", 4, "l"(row))
STORE_MATRIX(".x4.trans.shared::cta", 4, "r"(shared_address(row)))

// Zero, one, two or three, with either sign, in each byte.
template <uint32_t sizes> __device__ uint32_t fp8x4(uint32_t word) {
    uint32_t result = word & 0x80808080;
    for (int i = 0; i < 32; i += 8) result |= (sizes >> (word >> i & 3) * 8 & 0xff) << i;
    return result;
}
#define E4M3 fp8x4<0x44403800>
#define E5M2 fp8x4<0x42403c00>
PRODUCT("mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e4m3.f32", 4, 4, 2, 4, f32, E4M3)
PRODUCT("mma.sync.aligned.m16n8k16.row.col.f16.e5m2.e5m2.f16", 2, 2, 1, 2, f16x2, E5M2)
PRODUCT_WITH("mma.sync.aligned.m16n8k32.row.col.f32.e5m2.e4m3.f32", 4, 4, 2, 4, "", 0, f32, E5M2,
             E4M3)
SPARSE("mma.sp.sync.aligned.m16n8k64.row.col.f32.e4m3.e4m3.f32", 4, 4, 4, 0, ORDERED, f32, E4M3)

#define DOUBLES(shape, a, b)                                                                       \
    PER_THREAD(shape, 64) {                                                                        \
        double out[8], in[2][8];                                                                   \
        for (int i = 0; i < 8; i++) {                                                              \
            out[i] = small(memory[24 * tid + i]);                                                  \
            for (int j = 0; j < 2; j++) in[j][i] = small(memory[24 * tid + 8 + 8 * j + i]);        \
        }                                                                                          \
        asm volatile("mma.sync.aligned." shape ".row.col.f64.f64.f64.f64 " OUT4 ", " LEFT##a       \
                     ", " RIGHT##b ", " OUT4 ";"                                                   \
                     : EIGHT("+d", out)                                                            \
                     : EIGHT("d", in[0]), EIGHT("d", in[1]));                                      \
        return {out[0], out[1], out[2], out[3]};                                                   \
    }
DOUBLES("m16n8k4", 2, 1)
DOUBLES("m16n8k8", 4, 2)
DOUBLES("m16n8k16", 8, 4)
