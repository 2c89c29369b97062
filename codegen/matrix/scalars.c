/* LLVM's SLP vectoriser puts a bundle where its last member stood. When a kernel scales and adds
 * the result of each product, that moves all the additions behind the last product, every result
 * stays live until then, and the register allocator takes minutes to spill them. */
#include "codegen/edit.h"
#include "codegen/matrix/matrix.h"
#include "codegen/passes.h"
#include "support/matrix.h"

void codegen_keep_sums_scalar(struct ir *ir) {
    static const char *const names[] = {MATRIX_PRODUCT, MATRIX_UNIT_PRODUCT};
    value_list products = {0};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        LLVMValueRef product = LLVMGetNamedFunction(ir->module, names[i]);
        if (product) LIST_PUSH(ir->arena, products, product);
    }
    value_list functions = edit_with_callers(ir, products);
    LIST_EACH (function, functions) ir_add_function_attribute(ir, *function, NO_VECTORS);
}

/* The back end must still join neighbouring loads and stores. With the products inlined,
 * only the attribute still tells which kernels have them. */
void codegen_allow_vectors(struct ir *ir) {
    IR_EACH_FUNCTION (function, ir->module) {
        if (ir_is_kernel(function) && ir_has_function_attribute(function, NO_VECTORS))
            matrix_bound_block_size(ir, function);
        ir_remove_function_attribute(function, NO_VECTORS);
    }
}
