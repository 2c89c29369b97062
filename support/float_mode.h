/* How one floating-point operation rounds and treats subnormals. The lowering of PTX passes a
 * constant of these to the device library, where it folds away. */
#pragma once

enum float_mode {
    ROUND_NEAREST, /* the first five in the order of .rn, .rz, .rm, .rp and .rna */
    ROUND_TOWARD_ZERO,
    ROUND_DOWN,
    ROUND_UP,
    ROUND_NEAREST_AWAY,
    ROUND_TO_ODD, /* keeps enough of an inexact result for a narrower format to round it again */
    ROUNDING_MASK = 7,

    FLOAT_FTZ = 1 << 3,            /* .ftz: subnormal operands and results become zeros */
    FLOAT_KERNEL_FLUSHES = 1 << 4, /* the hardware does that to every f32, wanted or not */
    FLOAT_SATURATE_FINITE = 1 << 5,
};
