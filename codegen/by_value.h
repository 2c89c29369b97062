/* Parameters that are passed by value through a pointer. */
#pragma once

#include "support/ir.h"

struct by_value {
    LLVMTypeRef type; /* NULL when the parameter is not one */
    unsigned alignment;
};

struct by_value by_value_parameter(struct ir *ir, LLVMValueRef function, unsigned index);
/* At the builder's position, makes the users of `parameter` use a private copy of `*source`. */
void by_value_copy(struct ir *ir, struct by_value shape, LLVMValueRef parameter,
                   LLVMValueRef source);
