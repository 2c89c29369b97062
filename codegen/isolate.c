/* Cuts a module down to one kernel, so that the runtime can compile only what a program launches.
 * That is sound only for a kernel that shares no state and no code addresses with the rest. A
 * variant may also use the variables that its module exports, since the loader binds it to them. */
#include "codegen/edit.h"
#include "codegen/join.h"
#include "codegen/passes.h"
#include "support/demangle.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/Linker.h>

#define VARIANT_ATTRIBUTE "carmine-variant"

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

/* Each says why, or gives NULL. */
static const char *function_tie(LLVMValueRef function) {
    IR_EACH_USE (use, function)
        if (ir_callee(LLVMGetUser(use)) != function)
            return ir_is_kernel(function) ? "it is launched from the device"
                                          : "its address is taken";
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (inst, block)
            if (LLVMIsACallInst(inst) && !LLVMIsAFunction(LLVMGetCalledValue(inst)) &&
                !LLVMIsAInlineAsm(LLVMGetCalledValue(inst)))
                return "it calls through a pointer";
    return NULL;
}

static const char *variable_tie(LLVMValueRef variable) {
    if (can_be_copied(variable)) return NULL;
    return LLVMIsExternallyInitialized(variable) || LLVMIsDeclaration(variable)
               ? "it is writable"
               : "it is static, and neither const nor named by host code";
}

static bool check(struct ir *ir, LLVMValueRef global, const char *kernel) {
    const char *why = LLVMIsAFunction(global) ? function_tie(global) : variable_tie(global);
    return !why || diag_error(ir->diag, NOWHERE, "'%s' ties the kernel '%s' to its module: %s",
                              demangle(ir->arena, ir_name(global)), kernel, why);
}

static LLVMValueRef find_kernel(struct ir *ir, const char *name) {
    LLVMValueRef kernel = LLVMGetNamedFunction(ir->module, name);
    if (kernel && !LLVMIsDeclaration(kernel) && ir_is_kernel(kernel)) return kernel;
    diag_error(ir->diag, NOWHERE, "there is no kernel '%s'", name);
    return NULL;
}

static void export_only(struct ir *ir, LLVMValueRef kernel) {
    edit_drop_symbol_lists(ir);
    IR_EACH_FUNCTION (function, ir->module) make_discardable(function);
    IR_EACH_GLOBAL (variable, ir->module) make_discardable(variable);
    LLVMSetLinkage(kernel, LLVMExternalLinkage);
}

bool codegen_isolate_kernel(struct ir *ir, const char *name) {
    LLVMValueRef kernel = find_kernel(ir, name);
    if (!kernel) return false;
    export_only(ir, kernel);
    /* The linker takes only what the kernel reaches, so the other bodies are never read. */
    LLVMModuleRef whole = ir->module;
    ir->module = LLVMModuleCreateWithNameInContext(name, ir->context);
    if (LLVMLinkModules2(ir->module, whole)) return false;
    IR_EACH_GLOBAL (variable, ir->module)
        if (!check(ir, variable, name)) return false;
    return true;
}

bool codegen_check_isolation(struct ir *ir, const char *name) {
    IR_EACH_FUNCTION (function, ir->module)
        if (!check(ir, function, name)) return false;
    return true;
}

bool codegen_choose_variant(struct ir *ir, const char *name) {
    LLVMValueRef kernel = find_kernel(ir, name);
    if (!kernel) return false;
    ir_set_string_attribute(ir, kernel, VARIANT_ATTRIBUTE, "");
    ir_set_module_flag(ir, CODEGEN_FLAG_OVERFLOWS, true);
    return true;
}

/* Afterwards the variables that are still exported are those to import. */
void codegen_isolate_variant(struct ir *ir) {
    if (!ir_module_flag(ir->module, CODEGEN_FLAG_OVERFLOWS)) return;
    LLVMValueRef kernel = LLVMGetFirstFunction(ir->module);
    while (!ir_string_attribute(ir, kernel, VARIANT_ATTRIBUTE))
        kernel = LLVMGetNextFunction(kernel);
    IR_EACH_GLOBAL (variable, ir->module)
        if (can_be_copied(variable))
            LLVMSetExternallyInitialized(variable, false);
        else if (join_is_entry_point(variable))
            LLVMSetInitializer(variable, LLVMConstNull(LLVMGlobalGetValueType(variable)));
    export_only(ir, kernel);
    ir_run_passes(ir, "globaldce");
    IR_EACH_GLOBAL (variable, ir->module)
        if (!LLVMIsDeclaration(variable) && !join_is_entry_point(variable))
            check(ir, variable, ir_name(kernel));
}

void codegen_import_variables(struct ir *ir) {
    if (!ir_module_flag(ir->module, CODEGEN_FLAG_OVERFLOWS)) return;
    value_list imports = {0};
    IR_EACH_GLOBAL (variable, ir->module)
        if (join_is_entry_point(variable)) LIST_PUSH(ir->arena, imports, variable);
    LIST_EACH (variable, imports) {
        LLVMSetVisibility(*variable, LLVMDefaultVisibility);
        edit_replace_global(ir, *variable, NULL, LLVMGetPointerAddressSpace(LLVMTypeOf(*variable)));
    }
}
