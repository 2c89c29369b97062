/* Conversions between float and the formats of 4 to 16 bits, in software. Valid as plain C++. */
#pragma once

#include "../device_types.h"
#include "intrinsic.h"

namespace __carmine {

/* What a format does with its highest exponent. */
enum top_exponent { infinity_and_nans, one_nan, all_finite };

template <int exponent_bits, int fraction_bits, top_exponent top> struct narrow_float {
    static const unsigned sign = 1u << (exponent_bits + fraction_bits);
    static const unsigned nan = sign - 1;
    static const unsigned largest = top == infinity_and_nans ? nan - (1u << fraction_bits)
                                    : top == one_nan         ? nan - 1
                                                             : nan;

    static __CARMINE_HOST_DEVICE float decode(unsigned code) {
        unsigned magnitude = code & nan;
        unsigned bits = (magnitude << dropped_bits) + (rebias << 23);
        if (magnitude > largest) {
            bits = top == infinity_and_nans && magnitude == largest + 1 ? 0x7f800000 : 0x7fffffff;
            if (bits == 0x7fffffff) return bit_cast<float>(bits);
        } else if (rebias != 0 && magnitude >> fraction_bits == 0) {
            float tiniest = bit_cast<float>((rebias + 1 - fraction_bits) << 23);
            bits = bit_cast<unsigned>(float(magnitude) * tiniest);
        }
        return bit_cast<float>(code & sign ? bits | 0x80000000 : bits);
    }

    /* Unless it saturates, a result that is too large is infinite, or NaN for want of that. */
    static __CARMINE_HOST_DEVICE unsigned encode(float value, cudaRoundMode mode, bool saturate) {
        unsigned bits = bit_cast<unsigned>(value), magnitude = bits & 0x7fffffff;
        if (magnitude > 0x7f800000) return nan;

        bool negative = bits != magnitude;
        bool outward = mode == (negative ? cudaRoundMinInf : cudaRoundPosInf);
        unsigned code = round(magnitude, mode == cudaRoundNearest, outward);
        if (code > largest) {
            bool inward = mode != cudaRoundNearest && !outward && magnitude != 0x7f800000;
            code = saturate || inward || top == all_finite ? largest : largest + 1;
        }
        return negative ? code | sign : code;
    }

private:
    static const unsigned dropped_bits = 23 - fraction_bits;
    static const unsigned rebias = 128 - (1u << (exponent_bits - 1));

    /* A carry out of the fraction raises the exponent, as it should. */
    static __CARMINE_HOST_DEVICE unsigned round(unsigned magnitude, bool nearest, bool outward) {
        unsigned exponent = magnitude >> 23, shift = dropped_bits;
        if (exponent > rebias) {
            magnitude -= rebias << 23;
        } else if (rebias != 0) {
            magnitude = (magnitude & 0x7fffff) | (exponent ? 0x800000 : 0);
            shift += rebias + 1 - exponent;
            if (shift > 25) shift = 25;
        }
        unsigned below = (1u << shift) - 1;
        if (nearest) magnitude += below / 2 + (magnitude >> shift & 1);
        if (outward) magnitude += below;
        return magnitude >> shift;
    }
};

/* A float whose last bit records that the value had more. It rounds to any narrower format, in any
 * mode, as the value itself would. */
__CARMINE_HOST_DEVICE float round_to_odd(float value) { return value; }

__CARMINE_HOST_DEVICE float round_to_odd(double value) {
    float near = float(value);
    if (!(near < value || near > value)) return near;
    bool too_far = __builtin_fabs(near) > __builtin_fabs(value);
    return bit_cast<float>((bit_cast<unsigned>(near) - too_far) | 1);
}

template <class Whole> __CARMINE_HOST_DEVICE float round_to_odd(Whole value) {
    bool negative = !(value > 0) && value != 0;
    unsigned long long magnitude = static_cast<unsigned long long>(value);
    if (negative) magnitude = -magnitude;
    if (magnitude >> 24) {
        unsigned long long last = 1ull << (40 - __builtin_clzll(magnitude));
        if (magnitude & (last - 1)) magnitude = (magnitude & ~(last - 1)) | last;
    }
    return negative ? -float(magnitude) : float(magnitude);
}

/* Rounds toward zero and saturates, as PTX's cvt does. It also has cvt's answers for NaN. */
template <class Whole> __CARMINE_HOST_DEVICE Whole truncate(float value) {
    const unsigned long long top_bit = 1ull << (8 * sizeof(Whole) - 1);
    const bool is_signed = Whole(-1) < Whole(1);
    const Whole least = Whole(is_signed ? top_bit : 0), greatest = Whole(~least);
    if (__builtin_isnan(value)) return Whole(sizeof(Whole) == 8 ? top_bit : 0);
    return value <= float(least) ? least : value >= float(greatest) ? greatest : Whole(value);
}

} // namespace __carmine
