/* Checking, reading and writing operands. Only an operand that passed the check against a pattern
 * may be read or written with it. */
#pragma once

#include "ptx/function.h"
#include "ptx/pattern.h"

/* Each takes a pattern whose `type`, `count` and `space` are settled for the statement. The check
 * emits nothing; its message is a sentence about the operand. */
struct ptx_error ptx_operand_check(struct ptx_function *function,
                                   const struct ptx_operand_pattern *pattern,
                                   const struct ptx_operand *operand);
LLVMValueRef ptx_operand_read(struct ptx_function *function,
                              const struct ptx_operand_pattern *pattern,
                              const struct ptx_operand *operand);
void ptx_operand_write(struct ptx_function *function, const struct ptx_operand_pattern *pattern,
                       const struct ptx_operand *operand, LLVMValueRef value);
LLVMTypeRef ptx_operand_type(struct ir *ir, const struct ptx_operand_pattern *pattern);

/* What a name stands for: a symbol, a special register, or neither. */
struct ptx_meaning {
    struct ptx_symbol *symbol;
    const struct ptx_special_register *special;
    unsigned bits, vector; /* of a register's element, and their number; of an address */
};

struct ptx_meaning ptx_meaning_of(struct ptx_function *function, struct ptx_span name);
/* The element that .x or .r chooses; -1 for another selector. */
int ptx_selected_element(const char *selector);
/* Operand number `index` of a vector, which may be a register's name. */
struct ptx_operand ptx_operand_element(const struct ptx_operand *vector, unsigned index);

/* The width of an integer, floating-point, vector or pointer type; 0 for any other. */
unsigned ptx_width_of(struct ir *ir, LLVMTypeRef type);
/* The same bits in another such type, cut or zero-extended. */
LLVMValueRef ptx_reinterpret(struct ir *ir, LLVMValueRef value, LLVMTypeRef type);
/* The pointer for an integer address in `space`. */
LLVMValueRef ptx_pointer_into(struct ir *ir, LLVMValueRef address, enum address_space space);
