/* Matrix products go to MFMA or WMMA once the optimiser has unrolled the loops around them. */
#include "codegen/edit.h"
#include "codegen/matrix/matrix.h"
#include "codegen/passes.h"
#include "support/matrix.h"

static void use_unit(struct ir *ir, LLVMValueRef function) {
    /* Under the scheduler of the progress pass, the lanes of a warp go round a loop apart. */
    bool loops_keep_step = !ir_string_attribute(ir, function, SCHEDULER_ATTRIBUTE);
    matrix_region nowhere = {0};
    matrix_region region =
        matrix_copy_for_full_wavefronts(ir, function, loops_keep_step && ir_is_kernel(function));
    if (ir->gpu->features & GPU_WMMA)
        IR_EACH_BLOCK (block, function) pointer_map_set(ir->arena, &region, block, 1);
    IR_EACH_BLOCK (block, function)
        if (pointer_map_get(&region, block)) matrix_pair_products(ir, block);
    ir_run_function_passes(ir, function, "loop-simplify,lcssa");
    matrix_keep_layouts(ir, function, loops_keep_step ? &region : &nowhere);
}

static LLVMValueRef drop_twin(struct ir *ir, LLVMValueRef inst) {
    (void)ir;
    return ir_is_call_to(inst, MATRIX_TWIN) ? LLVMGetOperand(inst, 0) : NULL;
}

void codegen_use_matrix_unit(struct ir *ir) {
    LLVMValueRef product = LLVMGetNamedFunction(ir->module, MATRIX_UNIT_PRODUCT);
    if (!product && !LLVMGetNamedFunction(ir->module, MATRIX_TWIN)) return;
    value_list functions = {0}, calls = product ? ir_users(ir, product) : (value_list){0};
    LIST_EACH (call, calls)
        if (!edit_contains(functions, ir_function_of(*call)))
            LIST_PUSH(ir->arena, functions, ir_function_of(*call));
    LIST_EACH (function, functions) use_unit(ir, *function);
    ir_rewrite(ir, drop_twin);
    if (product) ir_rename(product, UNIT_FALLBACK);

    ir_run_passes(ir, "function(adce)");
    codegen_link_library(ir);
    codegen_set_attributes(ir);
    ir_run_passes(ir, "always-inline,globaldce,function(sroa,early-cse,sccp,simplifycfg,"
                      "instcombine<no-verify-fixpoint>,adce,loop-mssa(licm),early-cse)");
}
