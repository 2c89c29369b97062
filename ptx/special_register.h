/* %tid, %laneid and the other registers that PTX predefines. */
#pragma once

#include "ptx/lexer.h"
#include "support/ir.h"

struct ptx_special_register {
    const char *name;
    unsigned count;      /* of a numbered set, whose name holds %u */
    const char *library; /* __carmine_sreg_NAME; NULL where the value is `constant` */
    unsigned bits;       /* of the library's result */
    unsigned constant;
    bool is_vector, is_mask;
};

extern const struct ptx_special_register ptx_special_registers[];
extern const size_t ptx_special_register_count;

/* NULL when there is none of that name. */
const struct ptx_special_register *ptx_special_register_find(struct ptx_span name);
/* The value, as an integer of the register's `bits`. */
LLVMValueRef ptx_special_register_read(struct ir *ir, const struct ptx_special_register *special,
                                       unsigned element);
