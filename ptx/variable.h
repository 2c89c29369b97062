/* The memory behind PTX's variables and registers. */
#pragma once

#include "ptx/function.h"

/* Binds the variable in the innermost scope, and defines it in the module where it outlives a call.
 * An error goes to `unit->error`. */
struct ptx_symbol *ptx_declare_variable(struct ptx_unit *unit, const struct ptx_variable *variable,
                                        bool may_repeat);
/* Searches PTX's scopes, then the module's variables and functions. NULL when unknown. */
struct ptx_symbol *ptx_find_symbol(struct ptx_unit *unit, struct ptx_span name);
/* The type that a register's `address` holds. */
LLVMTypeRef ptx_register_type(struct ir *ir, const struct ptx_symbol *symbol);
/* The space of the address that PTX sees for a variable or function: generic for a parameter. */
enum address_space ptx_symbol_space(const struct ptx_symbol *symbol);
/* A pointer to the symbol's memory. May emit. */
LLVMValueRef ptx_symbol_address(struct ptx_unit *unit, struct ptx_symbol *symbol);

/* Gives a new global its name, and the uses of any declaration that had it. False, with an error,
 * when a definition has it. */
bool ptx_name_global(struct ptx_unit *unit, LLVMValueRef global, struct ptx_span name);
LLVMLinkage ptx_llvm_linkage(enum ptx_linkage linkage);

/* The constant that a variable starts as, of its size. NULL after an error. */
LLVMValueRef ptx_initial_value(struct ptx_unit *unit, const struct ptx_variable *variable);
/* The bits of a constant as a value of `type`. False for a real number where none can stand. */
bool ptx_constant_bits(struct ptx_constant constant, const struct ptx_type *type, uint64_t *bits);
