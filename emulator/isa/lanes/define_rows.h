/* Makes the lane functions of the file that ROWS names, and the array `rows`. The file holds:
 *   VECTOR(name, format, four numbers, types, flags, result)
 *   SATURATES(...), alike; with the clamp bit, the result is computed in 64 bits and saturated
 *   CARRIES(..., result, carry), where the carry also sees the result as `r`
 * and four kinds that only make frequent opcodes faster:
 *   SHIFTS(...), with a second function for when the sources that stand for the flags are scalar
 *   MULTIPLIES(..., result, carry), which see the 64-bit `product` of `a` and `b`
 *   DOUBLES(...), whose sources and result are all doubles
 *   HALVES(...), which see the halves of `a` and `b` as the floats `a0`, `a1`, `b0` and `b1` */
#include "emulator/isa/lanes/row.h"

#define VECTOR(name, format, n0, n1, n2, n3, types, flags, result)                                 \
    LANE_FUNCTION(name, types, result, )
#define SATURATES(name, format, n0, n1, n2, n3, types, flags, result)                              \
    LANE_FUNCTION(name, types, result, ) SATURATING_FUNCTION(name##_clamped, types, result)
#define CARRIES(name, format, n0, n1, n2, n3, types, flags, result, carry)                         \
    LANE_FUNCTION(name, types, result, write_MASK(context.carry_out, i, carry))
#define SHIFTS(name, format, n0, n1, n2, n3, types, sources, result)                               \
    LANE_FUNCTION(name, types, result, ) UNIFORM_FUNCTION(name##_uniform, types, sources, result)
#define MULTIPLIES(name, format, n0, n1, n2, n3, types, flags, result, carry)                      \
    PRODUCT_FUNCTION(name, types, flags, result, carry)
#define DOUBLES(name, format, n0, n1, n2, n3, types, flags, result)                                \
    DOUBLES_FUNCTION(name, types, result)
#define HALVES(name, format, n0, n1, n2, n3, types, flags, result)                                 \
    HALVES_FUNCTION(name, types, result)
#include ROWS
#undef HALVES
#undef SHIFTS
#undef MULTIPLIES
#undef DOUBLES
#undef VECTOR
#undef SATURATES
#undef CARRIES

#define VECTOR(name, format, n0, n1, n2, n3, types, flags, result)                                 \
    LANE_ROW(#name, format, n0, n1, n2, n3, flags, name, (), types)
#define SATURATES(name, format, n0, n1, n2, n3, types, flags, result)                              \
    LANE_ROW(#name, format, n0, n1, n2, n3, flags, name, (.saturating = name##_clamped), types)
#define CARRIES(name, format, n0, n1, n2, n3, types, flags, result, carry)                         \
    LANE_ROW(#name, format, n0, n1, n2, n3, (flags) | WRITES_MASK, name, (), types)
#define SHIFTS(name, format, n0, n1, n2, n3, types, sources, result)                               \
    LANE_ROW(#name, format, n0, n1, n2, n3, 0, name,                                               \
             (.uniform = name##_uniform, .uniform_sources = (sources)), types)
#define MULTIPLIES(name, format, n0, n1, n2, n3, types, flags, result, carry)                      \
    LANE_ROW(#name, format, n0, n1, n2, n3, flags, name, (), types)
#define DOUBLES VECTOR
#define HALVES VECTOR
static const struct opcode rows[] = {
#include ROWS
};
