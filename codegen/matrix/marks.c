/* Records which functions reach a matrix product, as inlining leaves no trace of those that the
 * library computes. */
#include "codegen/edit.h"
#include "codegen/matrix/matrix.h"
#include "codegen/passes.h"
#include "support/matrix.h"

#define HAS_PRODUCTS "carmine-matrix-products"

void codegen_mark_products(struct ir *ir) {
    static const char *const names[] = {MATRIX_PRODUCT, MATRIX_UNIT_PRODUCT};
    value_list products = {0};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        LLVMValueRef product = LLVMGetNamedFunction(ir->module, names[i]);
        if (product) LIST_PUSH(ir->arena, products, product);
    }
    value_list functions = edit_with_callers(ir, products);
    LIST_EACH (function, functions) ir_set_string_attribute(ir, *function, HAS_PRODUCTS, "");
}

bool matrix_has_products(struct ir *ir, LLVMValueRef function) {
    return ir_string_attribute(ir, function, HAS_PRODUCTS);
}
