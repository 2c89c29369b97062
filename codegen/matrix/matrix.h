/* The steps that move the products of support/matrix.h to the GPU's matrix unit. They speak of the
 * unit only through the device library. */
#pragma once

#include "codegen/progress/cfg.h"

#define UNIT_FALLBACK "__carmine_mma_fallback"
#define UNIT_LEFT "__carmine_unit_left"
#define UNIT_RIGHT "__carmine_unit_right"
#define UNIT_ENTER "__carmine_unit_enter"
#define UNIT_LEAVE "__carmine_unit_leave"
#define UNIT_MULTIPLY "__carmine_unit_multiply"

/* Blocks in which the unit may be used, each mapped to 1. */
typedef struct pointer_map matrix_region;

/* Copies code around products, and takes the copy when every lane of the wavefront reaches them.
 * Returns the copies. With `whole_loops`, a loop that keeps its lanes together is copied as one. */
matrix_region matrix_copy_for_full_wavefronts(struct ir *ir, LLVMValueRef function,
                                              bool whole_loops);

/* Replaces the block's products by calls of the unit, two at a time where they share their A. */
void matrix_pair_products(struct ir *ir, LLVMBasicBlockRef block);

/* Removes conversions that undo each other, also around the loops of `region`. The function must
 * have simplified loops in closed SSA form. */
void matrix_keep_layouts(struct ir *ir, LLVMValueRef function, const matrix_region *region);

/* Whether the function reached a product before it was optimised. */
bool matrix_has_products(struct ir *ir, LLVMValueRef function);
