/* LLVM's SLP vectoriser puts a bundle where its last member stood. When a kernel scales and adds
 * the result of each product, that moves all the additions behind the last product, every result
 * stays live until then, and the register allocator takes minutes to spill them. */
#include "codegen/matrix/matrix.h"
#include "codegen/passes.h"

void codegen_keep_sums_scalar(struct ir *ir) {
    IR_EACH_FUNCTION (function, ir->module)
        if (matrix_has_products(ir, function)) ir_add_function_attribute(ir, function, NO_VECTORS);
}

/* The back end must still join neighbouring loads and stores. */
void codegen_allow_vectors(struct ir *ir) {
    IR_EACH_FUNCTION (function, ir->module) ir_remove_function_attribute(function, NO_VECTORS);
}
