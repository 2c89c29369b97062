/* Bounds on values, from the few instructions that lead to them. LLVM keeps its own to itself, and
 * has none for floating point. */
#pragma once

#include "support/ir.h"

/* No value of this scalar integer, taken as unsigned, is higher. */
uint64_t range_highest(LLVMValueRef value);

/* The bounds hold however the operations are fused, and whether subnormals are flushed or not. */
struct real_range {
    double low, high;
    bool may_be_nan;
};

struct real_range range_of_real(LLVMValueRef value);
