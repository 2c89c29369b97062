/* What PTX's names stand for, in nested scopes. A zeroed struct ptx_names has none. */
#pragma once

#include "ptx/syntax.h"
#include "ptx/table.h"

struct ptx_symbol {
    enum ptx_symbol_kind { SYMBOL_REGISTER, SYMBOL_VARIABLE, SYMBOL_FUNCTION, SYMBOL_LABEL } kind;
    struct ptx_span name;
    const struct ptx_variable *declaration; /* NULL for what C++ declared, and for a label */
    const struct ptx_statement *definition; /* of a label */

    /* Made on first use, since a range may declare millions of registers. */
    LLVMValueRef address;
    LLVMValueRef value; /* in place of `address`: an asm operand that no instruction writes */
    LLVMTypeRef type;   /* of an asm operand */
    LLVMBasicBlockRef block;
    bool is_managed; /* `address` then holds the address */

    unsigned depth;
    struct ptx_symbol *hidden; /* the one of this name further out */
    struct table members;      /* of a range */
};

struct ptx_names {
    struct table plain, ranges;
    LIST(struct ptx_symbol *) bound;
    unsigned depth;
};

static inline void ptx_names_open(struct ptx_names *names) { names->depth++; }
void ptx_names_close(struct arena *arena, struct ptx_names *names);

/* Binds a copy in the innermost scope, where it hides any symbol of its name. */
struct ptx_symbol *ptx_names_bind(struct arena *arena, struct ptx_names *names,
                                  struct ptx_symbol symbol);
struct ptx_symbol *ptx_names_declare(struct arena *arena, struct ptx_names *names,
                                     const struct ptx_variable *variable);
/* NULL when unknown. */
struct ptx_symbol *ptx_names_find(struct arena *arena, struct ptx_names *names,
                                  struct ptx_span name);

static inline bool ptx_is_redeclared(const struct ptx_symbol *symbol) {
    return symbol->hidden && symbol->hidden->depth == symbol->depth;
}
