/* This folder holds all that loops over lanes. It is compiled once for each kind of host, so each
 * name that its files share carries the kind. The loops are plain C, written for the compiler to
 * vectorise: fixed counts, and selections in place of branches. */
#pragma once

#include "emulator/isa/bits.h"
#include "emulator/isa/wave.h"

#define JOIN_HOST(name, kind) isa_##name##_##kind
#define EXPAND_HOST(name, kind) JOIN_HOST(name, kind)
#define HOST(name) EXPAND_HOST(name, HOST_KIND)

extern const struct opcode_table HOST(integer_opcodes), HOST(float_opcodes), HOST(convert_opcodes),
    HOST(compare_opcodes), HOST(cross_lane_opcodes), HOST(memory_opcodes), HOST(matrix_opcodes);

/* The handler of every opcode that has a lane function. */
inst_handler HOST(run_vector);

/* A result may overwrite a source, but only in the same lane. */
#ifdef __clang__
#define EACH_OF_GROUP(i) for (int i = 0; i < GROUP; i++)
#else
#define EACH_OF_GROUP(i)                                                                           \
    _Pragma("GCC ivdep") _Pragma("GCC unroll 4") for (int i = 0; i < GROUP; i++)
#endif

#define BIT_CAST(name, to, from)                                                                   \
    static inline to name(from value) {                                                            \
        union {                                                                                    \
            from in;                                                                               \
            to out;                                                                                \
        } cast = {value};                                                                          \
        return cast.out;                                                                           \
    }
BIT_CAST(as_float, float, uint32_t)
BIT_CAST(float_bits, uint32_t, float)
BIT_CAST(as_double, double, uint64_t)
BIT_CAST(double_bits, uint64_t, double)

/* Writes the lanes of `values` that are in `lanes`. */
static inline void write_lanes(uint32_t *row, const uint32_t *values, uint64_t lanes) {
    EACH_LANE(lane, lanes) row[lane] = values[lane];
}
