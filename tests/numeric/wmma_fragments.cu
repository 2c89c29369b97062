// wmma: which element each register of a fragment holds. CUDA leaves that open, but programs rely
// on it.
#include "parts/fragments.cuh"

#define LOAD_WITH(opcode, count, stride)                                                           \
    PER_THREAD("wmma.load" opcode stride, 32) {                                                    \
        uint32_t out[8] = {};                                                                      \
        asm volatile("wmma.load" opcode " " OUT##count ", [%8]" stride ";"                         \
                     : EIGHT("+r", out)                                                            \
                     : "l"(memory)                                                                 \
                     : "memory");                                                                  \
        return eight_words(out);                                                                   \
    }
#define LOAD(matrix, shape, count)                                                                 \
    LOAD_WITH(matrix ".sync.aligned.row" shape, count, "")                                         \
    LOAD_WITH(matrix ".sync.aligned.col" shape, count, ", 48")

#define STORE_WITH(opcode, count, stride)                                                          \
    PER_THREAD("wmma.store.d" opcode stride, 32) {                                                 \
        __shared__ __align__(32) uint32_t tile[256];                                               \
        uint32_t out[8];                                                                           \
        for (int i = 0; i < 8; i++)                                                                \
            out[i] = (8 * tid + i) * 0x10001 + 0x1000, tile[8 * tid + i] = 0;                      \
        __syncthreads();                                                                           \
        asm volatile("wmma.store.d" opcode " [%8], " OUT##count stride ";"                         \
                     : EIGHT("+r", out)                                                            \
                     : "r"(shared_address(tile))                                                   \
                     : "memory");                                                                  \
        __syncthreads();                                                                           \
        return eight_words(tile + 8 * tid);                                                        \
    }
#define ACCUMULATOR(shape, type, count)                                                            \
    LOAD(".c", shape type, count)                                                                  \
    STORE_WITH(".sync.aligned.row" shape ".shared" type, count, "")                                \
    STORE_WITH(".sync.aligned.col" shape ".shared" type, count, "")

#define SHAPE(shape, a_words, b_words, a_bytes, b_bytes)                                           \
    LOAD(".a", shape ".f16", 8)                                                                    \
    LOAD(".b", shape ".f16", 8)                                                                    \
    LOAD(".a", shape ".bf16", a_words)                                                             \
    LOAD(".b", shape ".bf16", b_words)                                                             \
    LOAD(".a", shape ".s8", a_bytes)                                                               \
    LOAD(".b", shape ".u8", b_bytes)                                                               \
    ACCUMULATOR(shape, ".f16", 4)                                                                  \
    ACCUMULATOR(shape, ".f32", 8)                                                                  \
    LOAD(".c", shape ".s32", 8)
SHAPE(".m16n16k16", 4, 4, 2, 2)
SHAPE(".m32n8k16", 8, 2, 4, 1)
SHAPE(".m8n32k16", 2, 8, 1, 4)
LOAD(".a", ".m16n16k8.tf32", 4)
LOAD(".b", ".m16n16k8.tf32", 4)
ACCUMULATOR(".m16n16k8", ".f32", 8)
LOAD_WITH(".a.sync.aligned.row.m8n8k32.s4", 1, "")
LOAD_WITH(".b.sync.aligned.col.m8n8k32.u4", 1, ", 96")
LOAD_WITH(".a.sync.aligned.row.m8n8k128.b1", 1, ", 256")
LOAD_WITH(".b.sync.aligned.col.m8n8k128.b1", 1, "")
ACCUMULATOR(".m8n8k32", ".s32", 2)

#define LOAD_DOUBLES(opcode, registers)                                                            \
    PER_THREAD("wmma.load" opcode, 32) {                                                           \
        Word first = 0, second = 0;                                                                \
        asm volatile("wmma.load" opcode ".m8n8k4.global.f64 " registers ", [%2];"                  \
                     : "+l"(first), "+l"(second)                                                   \
                     : "l"(memory)                                                                 \
                     : "memory");                                                                  \
        return {first, second};                                                                    \
    }
LOAD_DOUBLES(".a.sync.aligned.row", OUT1)
LOAD_DOUBLES(".a.sync.aligned.col", OUT1)
LOAD_DOUBLES(".b.sync.aligned.row", OUT1)
LOAD_DOUBLES(".b.sync.aligned.col", OUT1)
LOAD_DOUBLES(".c.sync.aligned.row", OUT2)
LOAD_DOUBLES(".c.sync.aligned.col", OUT2)
