/* How a PTX function's parameters and results appear in LLVM, as portable bitcode has them: a
 * scalar is an integer, and an array is passed `byval`. */
#pragma once

#include "ptx/function.h"

/* The attribute of every function that a PTX module defines or declares. */
#define PTX_FUNCTION_MARK "carmine-ptx"

LLVMTypeRef ptx_function_type(struct ir *ir, const struct ptx_signature *signature);
/* The attributes that a parameter needs; returns their number. */
size_t ptx_parameter_attributes(struct ir *ir, const struct ptx_variable *parameter,
                                LLVMAttributeRef attributes[2]);

/* Declares the parameters and results in the function's scope, and stores the arguments. */
void ptx_receive_arguments(struct ptx_function *function, const struct ptx_signature *signature);
/* Ends the builder's block with a return of the results. */
void ptx_return(struct ptx_function *function);
