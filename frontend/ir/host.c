/* Takes the device's code out of what Clang emits for the host. */
#include "frontend/ir/sides.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

static LLVMValueRef function_of(LLVMValueRef inst) {
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(inst));
}

/* The token of `inst`, if that is in a function that the user wrote for the host alone. */
static struct token *in_host_code(struct unit *unit, LLVMValueRef inst) {
    LLVMValueRef function = function_of(inst);
    if (sides_of(unit, function) != SIDE_HOST) return NULL;
    const struct function *declared = sides_declaration(unit, function);
    if (!declared || declared->traits & FUNCTION_UNCHECKED || declared->name->flags & IN_LIBRARY)
        return NULL;
    return sides_token(unit, inst);
}

static void show_callers(struct unit *unit, LLVMValueRef function) {
    enum { LONGEST_CHAIN = 8 };
    for (int depth = 0; depth < LONGEST_CHAIN; depth++) {
        LLVMValueRef call = NULL;
        IR_EACH_USE (use, function)
            if (LLVMIsAInstruction(LLVMGetUser(use)) && function_of(LLVMGetUser(use)) != function)
                call = LLVMGetUser(use);
        if (!call || !LLVMGetSubprogram(function_of(call))) return;
        diag_note(unit->job->diag, sides_location(unit, call), "'%s' is called from '%s' here",
                  sides_name(unit, function), sides_name(unit, function_of(call)));
        function = function_of(call);
    }
}

/* `callee` is the function or an alias of it, as a constructor has. */
static void check_calls(struct unit *unit, LLVMValueRef callee) {
    value_list users = ir_users(&unit->ir, callee);
    for (size_t i = users.count; i--;) {
        LLVMValueRef user = users.items[i];
        if (LLVMIsAGlobalAlias(user)) check_calls(unit, user);
        bool is_call = LLVMIsACallInst(user) || LLVMIsAInvokeInst(user);
        if (!is_call || LLVMGetCalledValue(user) != callee || !in_host_code(unit, user)) continue;
        diag_error(unit->job->diag, sides_location(unit, user),
                   "the __host__ function '%s' cannot call the __device__ function '%s'",
                   sides_name(unit, function_of(user)), sides_name(unit, callee));
        show_callers(unit, function_of(user));
    }
}

static void check_variable_uses(struct unit *unit, LLVMValueRef variable, LLVMValueRef address) {
    value_list users = ir_users(&unit->ir, address);
    LIST_EACH (user, users) {
        bool is_part = LLVMIsAConstantExpr(*user) || LLVMIsAGetElementPtrInst(*user);
        if (is_part && LLVMGetOperand(*user, 0) == address)
            check_variable_uses(unit, variable, *user);
        bool is_access = LLVMIsALoadInst(*user) ||
                         (LLVMIsAStoreInst(*user) && LLVMGetOperand(*user, 1) == address);
        if (!is_access || !in_host_code(unit, *user)) continue;
        const char *text = arena_format(
            unit->job->arena, "the __host__ function '%s' cannot use the device variable '%s'",
            sides_name(unit, function_of(*user)), sides_name(unit, variable));
        if (variables_is_built_in(variable))
            diag_error(unit->job->diag, sides_location(unit, *user), "%s", text);
        else if (!unit->job->quiet)
            diag_warning(unit->job->diag, sides_location(unit, *user), "%s", text);
    }
}

/* The symbol stays, since a vtable or two-sided code may name it. */
static void replace_by_failure(struct unit *unit, LLVMValueRef old) {
    struct ir *ir = &unit->ir;
    LLVMValueRef new = LLVMAddFunction(ir->module, "", LLVMGlobalGetValueType(old));
    LLVMLinkage linkage = LLVMGetLinkage(old);
    if (LLVMIsDeclaration(old) || linkage == LLVMAvailableExternallyLinkage)
        linkage = LLVMInternalLinkage;
    LLVMSetLinkage(new, linkage == LLVMExternalLinkage ? LLVMWeakAnyLinkage : linkage);
    LLVMSetVisibility(new, linkage == LLVMInternalLinkage ? LLVMDefaultVisibility
                                                          : LLVMGetVisibility(old));
    LLVMSetComdat(new, LLVMGetComdat(old));
    LLVMPositionBuilderAtEnd(ir->builder, LLVMAppendBasicBlockInContext(ir->context, new, ""));
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
    LLVMValueRef text = unit_string(unit, "the host has called the __device__ function %s\n");
    LLVMValueRef name = unit_string(unit, ir_name(old));
    LLVMTypeRef parameters[] = {ir->i32, ir->ptr};
    LLVMTypeRef type = LLVMFunctionType(ir->i32, parameters, ARRAY_COUNT(parameters), true);
    LLVMValueRef print = LLVMGetOrInsertFunction(ir->module, "dprintf", strlen("dprintf"), type);
    LLVMBuildCall2(ir->builder, type, print, IR_VALUES(ir_u32(ir, 2), text, name), "");
    ir_intrinsic(ir, "llvm.trap", NULL, NULL, 0);
    LLVMBuildUnreachable(ir->builder);
    unit_replace(unit, old, new);
}

/* The host has only a stand-in for a device variable, whose address is its name to the runtime. */
static void define_stand_in(struct unit *unit, LLVMValueRef variable) {
    unsigned marks = unit_marks(unit, variable);
    bool is_devices_alone = marks & MARKED_SHARED || variables_is_built_in(variable);
    if (!is_devices_alone && (!marks || marks & MARKED_MANAGED || LLVMIsDeclaration(variable)))
        return;
    check_variable_uses(unit, variable, variable);
    LLVMTypeRef type = LLVMGlobalGetValueType(variable);
    if (!LLVMTypeIsSized(type)) return;
    if (LLVMIsDeclaration(variable)) LLVMSetLinkage(variable, LLVMInternalLinkage);
    if (LLVMIsDeclaration(variable) || LLVMIsUndef(LLVMGetInitializer(variable)))
        LLVMSetInitializer(variable, LLVMConstNull(type));
}

bool host_finish(struct unit *unit) {
    struct ir *ir = &unit->ir;
    unit_take_marks(unit);
    value_list device_functions = {0};
    IR_EACH_FUNCTION (function, ir->module)
        if (unit_marks(unit, function) == MARKED_DEVICE && sides_of(unit, function) == SIDE_DEVICE)
            LIST_PUSH(ir->arena, device_functions, function);
    LIST_EACH (function, device_functions) check_calls(unit, *function);
    IR_EACH_GLOBAL (variable, ir->module) define_stand_in(unit, variable);
    if (ir->diag->errors) return false;

    LIST_EACH (function, device_functions) replace_by_failure(unit, *function);
    if (!registration_finish(unit) || (unit->job->openmp && !openmp_link(unit))) return false;
    if (!unit->job->host_debug) LLVMStripModuleDebugInfo(ir->module);
    ir_run_passes(ir, "globaldce");
    return true;
}
