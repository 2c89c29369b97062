/* What the math files share. ocml is AMD's math library; its float and double functions end in
 * _f32 and _f64, and take their results' addresses in the private address space. */
#pragma once

#include "codegen/library/library.h"

/* Expands DEFINE(T, f, ocml_suffix, ...) for float, whose C names end in f, and for double. */
#define BOTH_PRECISIONS(DEFINE, ...)                                                               \
    DEFINE(float, f, _f32, __VA_ARGS__)                                                            \
    DEFINE(double, , _f64, __VA_ARGS__)
