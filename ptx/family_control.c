/* Branches, calls and the ends of a thread. */
#include "ptx/call.h"
#include "ptx/operand.h"
#include "ptx/signature.h"
#include "ptx/variable.h"

/* What follows a terminator needs a block, though only a label can make it reachable. */
static LLVMValueRef go_on_unreachably(struct ir *ir) {
    LLVMPositionBuilderAtEnd(ir->builder, ir_new_block(ir));
    return NULL;
}

static LLVMValueRef lower_branch(struct ir *ir, const struct ptx_inst *inst) {
    LLVMBuildBr(ir->builder, LLVMValueAsBasicBlock(inst->src[0]));
    return go_on_unreachably(ir);
}

static bool check(struct ptx_function *function, const struct ptx_operand_pattern *pattern,
                  const struct ptx_operand *operand, struct ptx_span at) {
    struct ptx_error error = ptx_operand_check(function, pattern, operand);
    return !error.message ||
           ptx_fail(function->unit, at, "in the PTX instruction 'brx.idx': %s", error.message);
}

static LLVMValueRef lower_indexed_branch(struct ir *ir, const struct ptx_inst *inst) {
    struct ptx_function *function = inst->function;
    const struct ptx_operand_pattern index = {.type = ptx_type(U32)}, label = {.role = ROLE_LABEL};
    const struct ptx_operand *operands = function->statement->operands.items;
    struct ptx_symbol *list = function->statement->operands.count == 2
                                  ? ptx_find_symbol(function->unit, operands[1].at)
                                  : NULL;
    if (!list || !list->definition || list->definition->kind != STATEMENT_TARGETS) {
        ptx_fail(function->unit, function->statement->at,
                 "the PTX instruction 'brx.idx' takes an index and a .branchtargets list");
        return NULL;
    }
    ptx_operand_list targets = list->definition->operands;
    LIST_EACH (target, targets)
        if (!check(function, &label, target, operands[1].at)) return NULL;
    if (!check(function, &index, operands, operands->at)) return NULL;
    LLVMValueRef choice = ptx_operand_read(function, &index, operands), branch = NULL;
    for (size_t i = 0; i < targets.count; i++) {
        LLVMBasicBlockRef block =
            LLVMValueAsBasicBlock(ptx_operand_read(function, &label, &targets.items[i]));
        if (branch)
            LLVMAddCase(branch, ir_u32(ir, i), block);
        else
            branch = LLVMBuildSwitch(ir->builder, choice, block, targets.count);
    }
    return go_on_unreachably(ir);
}

static LLVMValueRef lower_return(struct ir *ir, const struct ptx_inst *inst) {
    ptx_return(inst->function);
    return go_on_unreachably(ir);
}

static LLVMValueRef stop(struct ir *ir, const char *function) {
    ir_call(ir, function, ir->void_type, NULL, 0);
    LLVMBuildUnreachable(ir->builder);
    return go_on_unreachably(ir);
}

static LLVMValueRef lower_exit(struct ir *ir, const struct ptx_inst *inst) {
    return ir_is_kernel(inst->function->value) ? lower_return(ir, inst)
                                               : stop(ir, "__carmine_exit");
}

static LLVMValueRef lower_trap(struct ir *ir, const struct ptx_inst *inst) {
    (void)inst;
    return stop(ir, "__carmine_trap");
}

static const struct ptx_form forms[] = {
    {"bra{.uni} a:label", .lower = lower_branch},
    {"brx.idx{.uni} ...", .lower = lower_indexed_branch},
    {"call{.uni} ...", .lower = ptx_lower_call},
    {"ret{.uni}", .lower = lower_return},
    {"exit", .lower = lower_exit},
    {"trap", .lower = lower_trap},
    {"brkpt", .lower = lower_trap}, /* as on NVIDIA when no debugger is attached */
    {"nanosleep.u32 a", .library = "nanosleep"},
    {"pmevent{.mask} a:u32", .lower = ptx_lower_hint},
    /* A kernel starts only once the one before it in its stream has finished. */
    {"griddepcontrol(.launch_dependents|.wait)", .lower = ptx_lower_hint, .min_sm = 90},
};
PTX_FAMILY(control, "Control flow", forms);
