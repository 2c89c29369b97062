/* Walks what device code reaches, and deals with each use of the host's in it. In code that is only
 * for the device that is an error, as under nvcc. Code for both sides may hold one on a path that
 * the device never takes, so there it becomes a trap. Everything else is then dropped. */
#include "frontend/ir/sides.h"

#include <llvm-c/Comdat.h>
#include <string.h>

struct visit {
    LLVMValueRef function;
    LLVMValueRef use; /* the instruction that first reached it; NULL for a root */
    size_t user;      /* the visit that holds `use` */
};

struct walk {
    struct unit *unit;
    LIST(struct visit) visits;
    size_t current;
    struct table seen, reported;
    LLVMValueRef host_stand_in;
};

enum gravity {
    TRAPS_IF_TWO_SIDED,
    WARNS_IF_TWO_SIDED,
    ALWAYS_AN_ERROR, /* in the user's own code */
    UNSUPPORTED,     /* an error wherever a kernel still reaches it after optimisation */
};

/* What Clang calls for C++ that the device cannot run. */
static const struct forbidden {
    const char *callee, *message;
    enum gravity gravity;
} forbidden_table[] = {
    {"__cxa_allocate_exception", "device code cannot throw an exception", ALWAYS_AN_ERROR},
    {"__cxa_rethrow", "device code cannot throw an exception", ALWAYS_AN_ERROR},
    {"__cxa_throw", NULL, TRAPS_IF_TWO_SIDED},
    {"__dynamic_cast", "device code cannot use dynamic_cast", ALWAYS_AN_ERROR},
    {"__cxa_atexit", "a static variable in device code cannot have a destructor", ALWAYS_AN_ERROR},
    {"__ASM__hipstdpar_unsupported", "this asm has a constraint that PTX lacks", ALWAYS_AN_ERROR},
    {"__hipPushCallConfiguration", "launching a kernel from device code needs -rdc=true",
     UNSUPPORTED},
};

static bool is_first_sight(struct walk *walk, struct table *table, const void *pointer) {
    struct bytes key = {(const char *)&pointer, sizeof pointer};
    return !(*table_at(walk->unit->job->arena, table, key))++;
}

static void reach(struct walk *walk, LLVMValueRef function, LLVMValueRef use) {
    if (!LLVMIsDeclaration(function) && is_first_sight(walk, &walk->seen, function))
        LIST_PUSH(walk->unit->job->arena, walk->visits,
                  (struct visit){function, use, walk->current});
}

static void show_chain(struct walk *walk) {
    struct unit *unit = walk->unit;
    for (struct visit *v = &walk->visits.items[walk->current]; v->use;) {
        struct visit *user = &walk->visits.items[v->user];
        diag_note(unit->job->diag, sides_location(unit, v->use), "'%s' is called from %s'%s' here",
                  sides_name(unit, v->function), ir_is_kernel(user->function) ? "the kernel " : "",
                  sides_name(unit, user->function));
        v = user;
    }
}

/* An implicit constructor or the like is for the side of whatever calls it. */
static bool is_for_device_alone(struct walk *walk) {
    const struct visit *visit = &walk->visits.items[walk->current];
    while (visit->use && sides_of(walk->unit, visit->function) == SIDE_INFERRED &&
           !ir_name_starts(visit->function, "_ZZ") &&
           !sides_declaration(walk->unit, visit->function))
        visit = &walk->visits.items[visit->user];
    return sides_of(walk->unit, visit->function) == SIDE_DEVICE;
}

/* Reports the offence as gravely as its place calls for, and puts a trap before it. */
static void offend(struct walk *walk, LLVMValueRef inst, enum gravity gravity,
                   const char *message) {
    struct unit *unit = walk->unit;
    struct ir *ir = &unit->ir;
    LLVMValueRef function = walk->visits.items[walk->current].function;
    const struct function *declared = sides_declaration(unit, function);
    struct token *token = message ? sides_token(unit, inst) : NULL;
    bool is_checked = token && !(declared && declared->traits & FUNCTION_UNCHECKED);
    bool is_users = is_checked && !(token->flags & IN_LIBRARY);
    bool is_error = (is_checked && token->flags & IN_DEVICE_CODE) ||
                    (is_users && (gravity == ALWAYS_AN_ERROR || is_for_device_alone(walk)));
    bool is_warning = is_users && gravity == WARNS_IF_TWO_SIDED && !unit->job->quiet;
    if ((is_error || is_warning) && is_first_sight(walk, &walk->reported, token)) {
        if (is_error)
            diag_error(ir->diag, sides_location(unit, inst), "%s", message);
        else
            diag_warning(ir->diag, sides_location(unit, inst), "%s; a thread that gets here traps",
                         message);
        show_chain(walk);
    }
    if (LLVMIsAPHINode(inst)) return;
    ir_position_before(ir, inst);
    if (gravity == UNSUPPORTED)
        ir_refuse(ir, diag_render(ir->arena, sides_location(unit, inst), "error", message));
    ir_intrinsic(ir, "llvm.trap", NULL, NULL, 0);
}

static const char *describe(struct walk *walk, const char *format, LLVMValueRef global) {
    struct unit *unit = walk->unit;
    LLVMValueRef function = walk->visits.items[walk->current].function;
    enum side side = sides_of(unit, function);
    const char *kind = ir_is_kernel(function) ? "the kernel"
                       : side == SIDE_DEVICE  ? "the __device__ function"
                       : side == SIDE_BOTH    ? "the __host__ __device__ function"
                                              : "in device code,";
    const char *what = arena_format(unit->job->arena, format, sides_name(unit, global));
    return arena_format(unit->job->arena, "%s '%s' cannot %s", kind, sides_name(unit, function),
                        what);
}

/* nvcc evaluates a call with constant arguments itself. */
static bool needs_relaxed_constexpr(struct walk *walk, LLVMValueRef call) {
    struct unit *unit = walk->unit;
    if (unit->job->relaxed_constexpr ||
        sides_of(unit, walk->visits.items[walk->current].function) != SIDE_DEVICE)
        return false;
    bool is_constant = true;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        is_constant &= LLVMIsConstant(LLVMGetOperand(call, i));
    struct token *token = is_constant ? NULL : sides_token(unit, call);
    return token && !(token->flags & IN_LIBRARY);
}

/* Returns false if the call must go. */
static bool check_call(struct walk *walk, LLVMValueRef call, LLVMValueRef callee) {
    if (LLVMGetIntrinsicID(callee)) return true;
    if (ir_is_kernel(callee)) return false; /* its configuration has been refused */
    for (size_t i = 0; LLVMIsDeclaration(callee) && i < ARRAY_COUNT(forbidden_table); i++) {
        if (strcmp(ir_name(callee), forbidden_table[i].callee) != 0) continue;
        offend(walk, call, forbidden_table[i].gravity, forbidden_table[i].message);
        return false;
    }
    enum side side = sides_of(walk->unit, callee);
    const char *offence = NULL;
    if (side == SIDE_HOST) offence = "call the __host__ function '%s'";
    if (side == SIDE_HOST_CONSTEXPR && needs_relaxed_constexpr(walk, call))
        offence = "call the constexpr __host__ function '%s' without --expt-relaxed-constexpr";
    if (offence)
        offend(walk, call, WARNS_IF_TWO_SIDED, describe(walk, offence, callee));
    else
        reach(walk, callee, call);
    return !offence;
}

/* What a pointer to a host function points to, as in a vtable with members of both sides. */
static LLVMValueRef host_stand_in(struct walk *walk) {
    struct ir *ir = &walk->unit->ir;
    if (walk->host_stand_in) return walk->host_stand_in;
    LLVMValueRef function = LLVMAddFunction(ir->module, "__carmine_host_function",
                                            LLVMFunctionType(ir->void_type, NULL, 0, false));
    LLVMPositionBuilderAtEnd(ir->builder, LLVMAppendBasicBlockInContext(ir->context, function, ""));
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
    ir_intrinsic(ir, "llvm.trap", NULL, NULL, 0);
    LLVMBuildUnreachable(ir->builder);
    return walk->host_stand_in = function;
}

/* Clang declares a device variable in the constant space, and variables_place has marked those. */
static bool is_host_variable(struct unit *unit, LLVMValueRef variable) {
    if (!LLVMIsDeclaration(variable) || unit_marks(unit, variable)) return false;
    return !ir_name_starts(variable, "_ZTV") && !(unit->job->clang_dialect && unit->job->rdc);
}

/* Reaches what the constant names. Returns a host variable among that, or NULL. */
static LLVMValueRef follow_constant(struct walk *walk, LLVMValueRef constant, LLVMValueRef use,
                                    value_list *host_functions) {
    if (LLVMIsAFunction(constant)) {
        if (sides_of(walk->unit, constant) == SIDE_HOST)
            LIST_PUSH(walk->unit->job->arena, *host_functions, constant);
        else
            reach(walk, constant, use);
        return NULL;
    }
    if (LLVMIsAGlobalVariable(constant)) {
        if (is_host_variable(walk->unit, constant)) return constant;
        if (!is_first_sight(walk, &walk->seen, constant)) return NULL;
    }
    LLVMValueRef found = NULL;
    for (int i = 0; i < LLVMGetNumOperands(constant); i++) {
        LLVMValueRef inner =
            follow_constant(walk, LLVMGetOperand(constant, i), use, host_functions);
        if (inner) found = inner;
    }
    return found;
}

/* The variable that `address` points into, or NULL. */
static LLVMValueRef variable_under(LLVMValueRef address) {
    while (LLVMIsAGetElementPtrInst(address) || LLVMIsAConstantExpr(address))
        address = LLVMGetOperand(address, 0);
    return LLVMIsAGlobalVariable(address);
}

/* Clang copies a const host array to the device, where nvcc has only its constant elements. */
static bool indexes_host_array(struct walk *walk, LLVMValueRef inst, LLVMValueRef variable) {
    struct unit *unit = walk->unit;
    const char *name = ir_name(variable);
    if (unit->job->clang_dialect || unit_marks(unit, variable) || LLVMIsDeclaration(variable) ||
        LLVMGetPointerAddressSpace(LLVMTypeOf(variable)) != SPACE_CONSTANT ||
        strncmp(name, "_ZL", 3) != 0 || !is_for_device_alone(walk))
        return false;
    const struct function *declared =
        sides_declaration(unit, walk->visits.items[walk->current].function);
    struct token *token = sides_token(unit, inst);
    return declared && !(declared->traits & FUNCTION_CONSTEXPR) && token &&
           !(token->flags & IN_LIBRARY);
}

/* Unlike alloca(), such an array has the stack saved for the end of its scope. */
static bool is_variable_length_array(LLVMValueRef allocation) {
    LLVMValueRef size = LLVMGetOperand(allocation, 0), inst = allocation;
    if (LLVMIsConstant(size)) return false;
    while (inst && !ir_is_call_to(inst, "llvm.stacksave.p0"))
        inst = LLVMGetPreviousInstruction(inst);
    return inst;
}

static void check_memory(struct walk *walk, LLVMValueRef inst) {
    LLVMValueRef variable;
    if (LLVMIsAAllocaInst(inst) && is_variable_length_array(inst))
        offend(walk, inst, ALWAYS_AN_ERROR, "an array in device code must have a constant size");
    else if (LLVMIsAStoreInst(inst) && (variable = variable_under(LLVMGetOperand(inst, 1))) &&
             unit_marks(walk->unit, variable) & MARKED_CONSTANT)
        offend(walk, inst, WARNS_IF_TWO_SIDED,
               describe(walk, "write the __constant__ variable '%s'", variable));
    else if (LLVMIsAGetElementPtrInst(inst) && (variable = variable_under(inst)) &&
             indexes_host_array(walk, inst, variable))
        offend(walk, inst, ALWAYS_AN_ERROR, describe(walk, "use the host variable '%s'", variable));
}

static void check_instruction(struct walk *walk, LLVMValueRef inst, value_list *host_functions) {
    LLVMValueRef callee = ir_callee(inst);
    if (callee && !check_call(walk, inst, callee)) {
        if (LLVMGetFirstUse(inst)) LLVMReplaceAllUsesWith(inst, LLVMConstNull(LLVMTypeOf(inst)));
        LLVMInstructionEraseFromParent(inst);
        return;
    }
    check_memory(walk, inst);
    for (int i = 0; i < LLVMGetNumOperands(inst) - (callee != NULL); i++) {
        LLVMValueRef operand = LLVMGetOperand(inst, i);
        if (!LLVMIsAConstant(operand)) continue;
        if (LLVMIsAFunction(operand) && sides_of(walk->unit, operand) == SIDE_HOST &&
            is_for_device_alone(walk))
            offend(walk, inst, ALWAYS_AN_ERROR,
                   describe(walk, "use the __host__ function '%s'", operand));
        LLVMValueRef variable = follow_constant(walk, operand, inst, host_functions);
        if (!variable) continue;
        offend(walk, inst, ALWAYS_AN_ERROR, describe(walk, "use the host variable '%s'", variable));
        LLVMSetOperand(inst, i, LLVMGetPoison(LLVMTypeOf(operand)));
    }
}

static bool is_exported(LLVMValueRef global) {
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return !LLVMIsDeclaration(global) &&
           (linkage == LLVMExternalLinkage || linkage == LLVMWeakODRLinkage ||
            linkage == LLVMWeakAnyLinkage);
}

static void visit_pending(struct walk *walk, value_list *host_functions) {
    for (; walk->current < walk->visits.count; walk->current++) {
        value_list instructions =
            ir_instructions(&walk->unit->ir, walk->visits.items[walk->current].function);
        LIST_EACH (inst, instructions) check_instruction(walk, *inst, host_functions);
    }
}

static void hide(LLVMValueRef global) {
    LLVMSetComdat(global, NULL);
    LLVMSetLinkage(global, LLVMInternalLinkage);
}

bool reach_check(struct unit *unit) {
    struct walk walk = {.unit = unit};
    value_list host_functions = {0};
    /* Kernels first, so that a chain of calls starts at one where it can. */
    IR_EACH_FUNCTION (function, unit->ir.module)
        if (ir_is_kernel(function)) reach(&walk, function, NULL);
    visit_pending(&walk, &host_functions);
    IR_EACH_FUNCTION (function, unit->ir.module)
        if (is_exported(function) &&
            (unit->job->default_device || unit_marks(unit, function) & MARKED_DEVICE))
            reach(&walk, function, NULL);
    IR_EACH_GLOBAL (variable, unit->ir.module) {
        if (!is_exported(variable) || !unit_marks(unit, variable)) continue;
        LLVMValueRef host = follow_constant(&walk, variable, NULL, &host_functions);
        if (host)
            diag_error(unit->job->diag, (struct location){.file = unit->job->input},
                       "the device variable '%s' cannot point to the host variable '%s'",
                       sides_name(unit, variable), sides_name(unit, host));
    }
    visit_pending(&walk, &host_functions);

    LIST_EACH (function, host_functions) LLVMReplaceAllUsesWith(*function, host_stand_in(&walk));
    IR_EACH_FUNCTION (function, unit->ir.module)
        if (!LLVMIsDeclaration(function) && is_first_sight(&walk, &walk.seen, function))
            hide(function);
    IR_EACH_GLOBAL (variable, unit->ir.module)
        if (!LLVMIsDeclaration(variable) && is_first_sight(&walk, &walk.seen, variable))
            hide(variable);
    ir_run_passes(&unit->ir, "globaldce");
    return unit->job->diag->errors == 0;
}
