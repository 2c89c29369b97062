// Kinds of operand for the harness of the PTX conformance cases, which put results at the edges:
// around the least normal number, and where a sum cancels.
#pragma once

#include "../../conformance/ptx/parts/forms.cuh"

// A random sign, and a value within a few steps of the power of two with this exponent field.
template <int exponent_bits, int fraction_bits, int exponent> Word near_power(Draw draw) {
    const Word size = (Word{exponent} << fraction_bits) + (draw.noise >> 8) % 7 - 3;
    return (draw.noise & 1) << (exponent_bits + fraction_bits) | size;
}

// A random sign and fraction, with an exponent field from `least` to `least + count - 1`.
template <int exponent_bits, int fraction_bits, int least, int count> Word ranged(Draw draw) {
    const Word top =
        (draw.noise & 1) << exponent_bits | (least + (draw.noise >> 1 & 0x7ff) % count);
    return top << fraction_bits | draw.noise >> (64 - fraction_bits);
}

// A double within two steps of a float from 2^-126, in eighths of a step.
inline Word near_least_float(Draw draw) {
    const Word size = (Word{897} << 52) + (((draw.noise >> 8) % 25 - 20) << 26);
    return (draw.noise & 1) << 63 | size;
}

#define OF_F16(...) (uint16_t, "h", __VA_ARGS__, print_integer)
#define OF_F32(...) (float, "f", __VA_ARGS__, print_integer)
#define OF_F64(...) (double, "d", __VA_ARGS__, print_integer)
#define GENERATE(name, ...)                                                                        \
    inline Word name(Draw draw) { return __VA_ARGS__(draw); }

GENERATE(least_f16, near_power<5, 10, 1>)
GENERATE(one_f16, near_power<5, 10, 15>)
GENERATE(tiny_f16, ranged<5, 10, 0, 3>)
GENERATE(tiny_bf16, ranged<8, 7, 0, 3>)
GENERATE(root_of_tiny_bf16, ranged<8, 7, 56, 10>)
GENERATE(least_f32, near_power<8, 23, 1>)
GENERATE(one_f32, near_power<8, 23, 127>)
GENERATE(tiny_f32, ranged<8, 23, 0, 3>)
GENERATE(root_of_tiny_f32, ranged<8, 23, 48, 20>)
GENERATE(huge_f32, ranged<8, 23, 251, 4>)
GENERATE(tiny_half_f32, ranged<8, 23, 100, 16>)
GENERATE(one_f64, near_power<11, 52, 1023>)
GENERATE(tiny_f64, ranged<11, 52, 0, 3>)
GENERATE(root_of_tiny_f64, ranged<11, 52, 480, 36>)
GENERATE(tiny_float_f64, ranged<11, 52, 870, 30>)
