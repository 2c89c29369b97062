#include "emulator/isa/lanes/lanes.h"

const struct host_lanes HOST(lanes) = {
    &HOST(steps),
    {&HOST(integer_opcodes), &HOST(float_opcodes), &HOST(convert_opcodes), &HOST(compare_opcodes),
     &HOST(cross_lane_opcodes), &HOST(memory_opcodes), &HOST(matrix_opcodes)},
};
