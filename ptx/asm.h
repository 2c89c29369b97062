/* An inline asm call, taken apart. Operands are numbered as in the source: outputs, then inputs. */
#pragma once

#include "ptx/source.h"

struct ptx_asm_operand {
    LLVMTypeRef type;
    int argument; /* of the call, holding its first value; -1 without one */
    bool is_output;
    bool is_immediate; /* under the constraint "n" or "i" */
};

struct ptx_asm {
    struct ptx_source source; /* with %0 for an operand, and constants pasted in */
    LIST(struct ptx_asm_operand) operands;
    size_t output_count;
    ptx_statement_list statements; /* none after an error */
    struct ptx_error error;
};

struct ptx_asm_function {
    LLVMValueRef value;
    LIST(struct ptx_asm) asms; /* in the order of the text */
    bool branches_between_asms;
};

typedef LIST(struct ptx_asm_function) ptx_asm_function_list;

/* Every function of the module that holds inline asm. */
ptx_asm_function_list ptx_read_asms(struct ir *ir, unsigned warp_size);
