/* Makes the lane functions of the file that ROWS names, and the array `rows`. The file holds:
 *   VECTOR(name, format, four numbers, types, flags, result)
 *   SATURATES(...), alike; with the clamp bit, the result is computed in 64 bits and saturated
 *   CARRIES(..., result, carry), where the carry also sees the result as `r` */
#include "emulator/isa/lanes/row.h"

#define VECTOR(name, format, n0, n1, n2, n3, types, flags, result)                                 \
    LANE_FUNCTION(name, types, result, )
#define SATURATES(name, format, n0, n1, n2, n3, types, flags, result)                              \
    LANE_FUNCTION(name, types, result, ) SATURATING_FUNCTION(name##_clamped, types, result)
#define CARRIES(name, format, n0, n1, n2, n3, types, flags, result, carry)                         \
    LANE_FUNCTION(name, types, result, write_MASK(context.carry_out, i, carry))
#include ROWS
#undef VECTOR
#undef SATURATES
#undef CARRIES

#define VECTOR(name, format, n0, n1, n2, n3, types, flags, result)                                 \
    LANE_ROW(#name, format, n0, n1, n2, n3, flags, name, NULL, types)
#define SATURATES(name, format, n0, n1, n2, n3, types, flags, result)                              \
    LANE_ROW(#name, format, n0, n1, n2, n3, flags, name, name##_clamped, types)
#define CARRIES(name, format, n0, n1, n2, n3, types, flags, result, carry)                         \
    LANE_ROW(#name, format, n0, n1, n2, n3, (flags) | WRITES_MASK, name, NULL, types)
static const struct opcode rows[] = {
#include ROWS
};
