/* PTX's exit ends one thread, where s_endpgm ends the whole wave. So it becomes a return from the
 * kernel, into which every function on the way is inlined. */
#include "codegen/edit.h"
#include "codegen/passes.h"

#define EXIT "__carmine_exit"

static void lower_exit(struct ir *ir, LLVMValueRef call) {
    LLVMValueRef function = ir_function_of(call);
    if (!ir_is_kernel(function)) {
        ir_position_before(ir, call);
        ir_refuse(ir, diag_render(ir->arena, ir_location(ir, call), "error",
                                  "'exit' is not supported in a function that is recursive or "
                                  "called through a pointer"));
    } else {
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(edit_split_before(ir, call));
        ir_position_before(ir, branch);
        LLVMBuildRetVoid(ir->builder);
        LLVMInstructionEraseFromParent(branch);
        ir_remove_function_attribute(function, "noreturn");
    }
    LLVMInstructionEraseFromParent(call);
}

void codegen_lower_exits(struct ir *ir) {
    LLVMValueRef exit = LLVMGetNamedFunction(ir->module, EXIT);
    if (!exit) return;
    edit_inline(ir, edit_with_callers(ir, (value_list){&exit, 1, 1}));
    exit = LLVMGetNamedFunction(ir->module, EXIT);
    if (!exit) return;
    value_list calls = ir_users(ir, exit);
    LIST_EACH (call, calls) lower_exit(ir, *call);
    LLVMDeleteFunction(exit);
}
