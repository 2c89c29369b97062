/* What mma and wmma share: fragments as lists of values, and the product of m16n8 tiles, whose
 * layout support/matrix.h describes. */
#pragma once

#include "ptx/form.h"

enum { PTX_MOST_FRAGMENT = 16 };

struct ptx_fragment {
    LLVMValueRef values[PTX_MOST_FRAGMENT];
    unsigned count;
};

struct ptx_shape {
    unsigned m, n, k;
};

/* From the modifier such as .m16n8k16. */
struct ptx_shape ptx_matrix_shape(const struct ptx_inst *inst);
/* Waits for the whole warp, as .sync says. */
void ptx_matrix_meet(struct ir *ir);

/* The GPU_MFMA or GPU_WMMA that products may use; 0 for none. */
unsigned ptx_matrix_unit(struct ir *ir);
/* Calls one of the markers of support/matrix.h, whose result is like its first argument. */
LLVMValueRef ptx_call_matrix_marker(struct ir *ir, const char *name, LLVMValueRef *arguments,
                                    size_t count);

/* The registers of a vector operand, as words or, for f64, as doubles. */
struct ptx_fragment ptx_split_registers(struct ir *ir, LLVMValueRef operand);
/* The accumulators in a vector operand of `type`: words, with each f16 as a float's, or doubles. */
struct ptx_fragment ptx_split_accumulators(struct ir *ir, LLVMValueRef operand,
                                           const struct ptx_type *type);
LLVMValueRef ptx_join_accumulators(struct ir *ir, struct ptx_fragment sums,
                                   const struct ptx_type *type);

/* One tile. A has two registers a step or, when there are only two sums, one. B has one. */
struct ptx_tile {
    const struct ptx_type *a_type, *b_type;
    const LLVMValueRef *a, *b;
    LLVMValueRef *sums;
    unsigned steps, sum_count;
    bool in_halves; /* the sums were f16, and will be again */
};

/* Adds the product to `tile.sums`, by the statement's modifiers. */
void ptx_multiply_tile(struct ir *ir, const struct ptx_inst *inst, struct ptx_tile tile);
