/* Cuts a module down to one kernel, so that the runtime can compile only what a program launches.
 * That is sound only for a kernel that shares no state and no code addresses with the rest. */
#include "codegen/edit.h"
#include "codegen/passes.h"

#include <llvm-c/Comdat.h>

static void make_discardable(LLVMValueRef global) {
    if (LLVMIsDeclaration(global)) return;
    LLVMSetComdat(global, NULL);
    LLVMSetLinkage(global, LLVMInternalLinkage);
}

/* The host may write __constant__ memory, whatever its type says. */
static bool can_be_copied(LLVMValueRef variable) {
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(variable));
    return space == SPACE_SHARED ||
           (LLVMIsGlobalConstant(variable) &&
            !(space == SPACE_CONSTANT && LLVMIsExternallyInitialized(variable)));
}

static bool deals_in_code_addresses(LLVMValueRef function) {
    IR_EACH_USE (use, function)
        if (ir_callee(LLVMGetUser(use)) != function) return true;
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (inst, block)
            if (LLVMIsACallInst(inst) && !LLVMIsAFunction(LLVMGetCalledValue(inst)) &&
                !LLVMIsAInlineAsm(LLVMGetCalledValue(inst)))
                return true;
    return false;
}

static bool refuse(struct ir *ir, LLVMValueRef tie, const char *kernel) {
    return diag_error(ir->diag, NOWHERE, "'%s' ties the kernel '%s' to its module", ir_name(tie),
                      kernel);
}

bool codegen_isolate_kernel(struct ir *ir, const char *name) {
    LLVMValueRef kernel = LLVMGetNamedFunction(ir->module, name);
    if (!kernel || LLVMIsDeclaration(kernel) || !ir_is_kernel(kernel))
        return diag_error(ir->diag, NOWHERE, "there is no kernel '%s'", name);
    edit_drop_symbol_lists(ir);
    IR_EACH_FUNCTION (function, ir->module) make_discardable(function);
    IR_EACH_GLOBAL (variable, ir->module) make_discardable(variable);
    LLVMSetLinkage(kernel, LLVMExternalLinkage);
    ir_run_passes(ir, "globaldce");
    IR_EACH_GLOBAL (variable, ir->module)
        if (!can_be_copied(variable)) return refuse(ir, variable, name);
    return true;
}

bool codegen_check_isolation(struct ir *ir, const char *name) {
    IR_EACH_FUNCTION (function, ir->module)
        if (deals_in_code_addresses(function)) return refuse(ir, function, name);
    return true;
}
