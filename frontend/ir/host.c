/* Takes the device's code out of what Clang emits for the host. */
#include "frontend/ir/sides.h"
#include "frontend/tokens/dependence.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

/* The function around a lambda, if nothing says that either is for the device. */
static const struct function *host_function_around(struct unit *unit, LLVMValueRef inst) {
    const struct rewrite *rewrite = unit->rewrite;
    const struct token *token = sides_token(unit, inst);
    const struct function *around = token ? outline_function_at(rewrite->functions, token) : NULL;
    if (!around) return NULL;
    for (const struct token *t = around->first; t < token; t++)
        if (t->kind == TOKEN_DEVICE || t->kind == TOKEN_CONSTEXPR) return NULL;
    return sides_declares_for_device(unit, source_spelling(rewrite->source, around->name)) ? NULL
                                                                                           : around;
}

/* The declaration that holds `inst`, if the user wrote that for the host alone. */
static const struct function *host_code_at(struct unit *unit, LLVMValueRef inst) {
    LLVMValueRef function = ir_function_of(inst);
    enum side side = sides_of(unit, function);
    const struct function *declared = NULL;
    if (side == SIDE_HOST) declared = sides_declaration(unit, function);
    if (side == SIDE_INFERRED && ir_name_starts(function, "_ZZ"))
        declared = host_function_around(unit, inst);
    if (!declared || declared->traits & FUNCTION_UNCHECKED || declared->name->flags & IN_LIBRARY)
        return NULL;
    return declared;
}

static void show_callers(struct unit *unit, LLVMValueRef function) {
    enum { LONGEST_CHAIN = 8 };
    for (int depth = 0; depth < LONGEST_CHAIN; depth++) {
        LLVMValueRef call = NULL;
        IR_EACH_USE (use, function)
            if (LLVMIsAInstruction(LLVMGetUser(use)) &&
                ir_function_of(LLVMGetUser(use)) != function)
                call = LLVMGetUser(use);
        if (!call || !LLVMGetSubprogram(ir_function_of(call))) return;
        diag_note(unit->job->diag, sides_location(unit, call), "'%s' is called from '%s' here",
                  sides_name(unit, function), sides_name(unit, ir_function_of(call)));
        function = ir_function_of(call);
    }
}

/* Clang places such a call where the argument is left out. */
static bool is_default_argument(struct unit *unit, LLVMValueRef call, LLVMValueRef callee) {
    const struct source *source = unit->rewrite->source;
    const struct token *place = sides_token(unit, call);
    if (!place || sides_names_free_function(unit, source_spelling(source, place), callee))
        return false;
    LIST_EACH (function, unit->rewrite->functions) {
        if (!source_same_spelling(source, function->name, place)) continue;
        const struct token *end = token_skip(function->parameters);
        for (const struct token *t = token_find(function->parameters + 1, "="); t < end; t++)
            if (sides_names_free_function(unit, source_spelling(source, t), callee)) return true;
    }
    return false;
}

/* nvcc checks no default argument, and a host template only before it is instantiated, so what that
 * misses must build. */
static bool is_error_to_nvcc(struct unit *unit, const struct function *declared, LLVMValueRef inst,
                             LLVMValueRef global) {
    bool is_variable = LLVMIsAGlobalVariable(global);
    if (is_variable && unit_marks(unit, global) & MARKED_SHARED)
        return ir_name_starts(global, "_ZZ"); /* the function declares it */
    if (!is_variable && is_default_argument(unit, inst, global)) return false;
    if (!dependence_is_template(declared)) return !is_variable || variables_is_built_in(global);
    const struct source *source = unit->rewrite->source;
    struct token *call = is_variable ? NULL : sides_token(unit, inst);
    const struct token *name = call ? dependence_fixed_callee(source, declared, call) : NULL;
    return name && sides_names_free_function(unit, source_spelling(source, name), global);
}

static void report(struct unit *unit, LLVMValueRef inst, const char *deed, LLVMValueRef global) {
    const struct function *declared = host_code_at(unit, inst);
    if (!declared) return;
    const char *text =
        arena_format(unit->job->arena, "the __host__ function '%s' cannot %s '%s'",
                     sides_name(unit, ir_function_of(inst)), deed, sides_name(unit, global));
    if (is_error_to_nvcc(unit, declared, inst, global))
        diag_error(unit->job->diag, sides_location(unit, inst), "%s", text);
    else if (!unit->job->quiet)
        diag_warning(unit->job->diag, sides_location(unit, inst), "%s", text);
    else
        return;
    show_callers(unit, ir_function_of(inst));
}

/* `callee` is the function or an alias of it, as a constructor has. */
static void check_calls(struct unit *unit, LLVMValueRef callee) {
    value_list users = ir_users(&unit->ir, callee);
    for (size_t i = users.count; i--;) {
        LLVMValueRef user = users.items[i];
        if (LLVMIsAGlobalAlias(user)) check_calls(unit, user);
        bool is_call = LLVMIsACallInst(user) || LLVMIsAInvokeInst(user);
        if (is_call && LLVMGetCalledValue(user) == callee)
            report(unit, user, "call the __device__ function", callee);
    }
}

static bool is_devices_alone(struct unit *unit, LLVMValueRef variable) {
    return unit_marks(unit, variable) & MARKED_SHARED || variables_is_built_in(variable);
}

static void check_variable_uses(struct unit *unit, LLVMValueRef variable, LLVMValueRef address) {
    value_list users = ir_users(&unit->ir, address);
    LIST_EACH (user, users) {
        bool is_part = LLVMIsAConstantExpr(*user) || LLVMIsAGetElementPtrInst(*user);
        if (is_part && LLVMGetOperand(*user, 0) == address)
            check_variable_uses(unit, variable, *user);
        bool is_access = LLVMIsALoadInst(*user) ||
                         (LLVMIsAStoreInst(*user) && LLVMGetOperand(*user, 1) == address);
        if (is_access) report(unit, *user, "use the device variable", variable);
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
    LLVMValueRef name = unit_string(unit, sides_name(unit, old));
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
    if (!is_devices_alone(unit, variable) &&
        (!marks || marks & MARKED_MANAGED || LLVMIsDeclaration(variable)))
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
    sides_index(unit);
    value_list device_functions = {0};
    IR_EACH_FUNCTION (function, ir->module)
        if (unit_marks(unit, function) == MARKED_DEVICE && sides_of(unit, function) == SIDE_DEVICE)
            LIST_PUSH(ir->arena, device_functions, function);
    LIST_EACH (function, device_functions) check_calls(unit, *function);
    IR_EACH_GLOBAL (variable, ir->module) define_stand_in(unit, variable);
    if (ir->diag->errors) return false;

    LIST_EACH (function, device_functions) replace_by_failure(unit, *function);
    if (unit->job->host_is_gcc) argument_order_follow_gcc(unit);
    if (!registration_finish(unit) || (unit->job->openmp && !openmp_link(unit))) return false;
    /* An assembler has one line table, which the compiler of the text may want for itself. */
    if (!unit->job->host_debug || unit->job->cxx_text) LLVMStripModuleDebugInfo(ir->module);
    ir_run_passes(ir, "globaldce");
    return true;
}
