/* PTX's comparison operators, which set, setp and the video instructions share. */
#pragma once

#include "ptx/form.h"

#define PTX_ORDERS ".eq|.ne|.lt|.le|.gt|.ge"

/* Applies the statement's operator to two integers, or vectors of them. */
LLVMValueRef ptx_compare_integers(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef a,
                                  LLVMValueRef b, bool is_signed);
