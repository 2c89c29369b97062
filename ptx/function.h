/* Lowering the statements of one LLVM function. Registers are allocas, which LLVM's optimiser turns
 * into values. An error becomes an ir_refuse where it stands, and lowering goes on. */
#pragma once

#include "ptx/names.h"
#include "ptx/source.h"

/* What the functions of one module share. */
struct ptx_unit {
    struct ir *ir;
    unsigned warp_size;
    struct table mnemonics; /* the matcher's index of forms */
    struct ptx_names names;
    struct table warnings; /* those already given */
    struct ptx_error error;
};

struct ptx_unit ptx_unit_start(struct ir *ir);
/* Keeps the first error in `unit->error`. Returns false. */
bool ptx_fail(struct ptx_unit *unit, struct ptx_span at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

struct ptx_function {
    struct ptx_unit *unit;
    LLVMValueRef value;
    const struct ptx_source *source;
    const struct ptx_statement *statement; /* the one being lowered */
    LLVMMetadataRef debug_scope;           /* where each statement gets a location of its own */

    bool is_inline;
    LIST(struct ptx_symbol) asm_operands;
    LIST(struct ptx_symbol *) results;

    /* The function's own scope, then one for each opening brace, in order. */
    LIST(struct ptx_scope *) scopes;
    struct ptx_scope *surveyed;
    size_t next_scope;
    unsigned outer_depth;

    /* Stands for the later errors of its text, which often only follow from it. */
    const char *first_error;
};

/* Finds scopes and labels, since a branch may go forward. Every statement of the function passes
 * here, in order, before ptx_function_begin. */
void ptx_function_survey(struct ptx_function *function, ptx_statement_list statements);
void ptx_function_begin(struct ptx_function *function);
/* Takes the builder at the end of a block without a terminator, and leaves it at such an end. */
void ptx_function_lower(struct ptx_function *function, ptx_statement_list statements);
void ptx_function_end(struct ptx_function *function);

/* Plants `unit->error`, if there is one, and clears it. */
void ptx_function_refuse(struct ptx_function *function);
void ptx_function_warn(struct ptx_function *function, struct ptx_span at, const char *message);
