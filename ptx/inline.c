/* Inline asm. A function's statements are one PTX text. Each operand is a register of its C++ type
 * that starts with the expression's value, so an input may be written and `=` acts as `+`. */
#include "ptx/carry.h"
#include "ptx/operand.h"
#include "ptx/ptx.h"
#include "ptx/sharing.h"
#include "ptx/variable.h"

/* Every instruction has its results in its first operand. */
static void give_storage_to_results(struct ptx_function *function,
                                    const struct ptx_operand *operand) {
    if (operand->kind == OPERAND_ADDRESS) return;
    LIST_EACH (item, operand->items) give_storage_to_results(function, item);
    struct ptx_symbol *symbol =
        operand->kind == OPERAND_NAME ? ptx_meaning_of(function, operand->at).symbol : NULL;
    if (!symbol || !symbol->value) return;
    LLVMBuildStore(function->unit->ir->builder, symbol->value,
                   ptx_symbol_address(function->unit, symbol));
    symbol->value = NULL;
}

static LLVMValueRef first_value(struct ir *ir, const struct ptx_asm *statement,
                                const struct ptx_asm_operand *operand) {
    if (operand->argument < 0) return LLVMGetUndef(operand->type);
    return ptx_reinterpret(ir, LLVMGetOperand(statement->source.call, operand->argument),
                           operand->type);
}

static void lower_text(struct ptx_function *function, const struct ptx_asm *statement,
                       LLVMValueRef *outputs) {
    struct ir *ir = function->unit->ir;
    function->asm_operands.count = 0;
    LIST_EACH (operand, statement->operands) {
        struct ptx_symbol symbol = {.kind = SYMBOL_REGISTER,
                                    .type = operand->type,
                                    .value = first_value(ir, statement, operand)};
        LIST_PUSH(ir->arena, function->asm_operands, symbol);
    }
    LIST_EACH (inner, statement->statements)
        if (inner->operands.count) give_storage_to_results(function, inner->operands.items);
    ptx_function_lower(function, statement->statements);
    for (size_t i = 0; i < statement->output_count; i++) {
        const struct ptx_symbol *output = &function->asm_operands.items[i];
        outputs[i] = output->value ? output->value
                                   : LLVMBuildLoad2(ir->builder, output->type, output->address, "");
    }
}

/* An empty AMDGPU asm, through which `value`, if any, passes in a vector register. */
static LLVMValueRef emit_barrier(struct ir *ir, LLVMValueRef value, bool is_volatile) {
    LLVMTypeRef type = !value
                           ? ir->void_type
                           : ir_int_type(ir, (ptx_width_of(ir, LLVMTypeOf(value)) + 31) / 32 * 32);
    LLVMValueRef argument = value ? ptx_reinterpret(ir, value, type) : NULL;
    struct assembly barrier = {"", value ? "=v,0" : "~{memory}", is_volatile};
    LLVMValueRef result = ir_assembly(ir, barrier, type, &argument, value != NULL);
    return value ? ptx_reinterpret(ir, result, LLVMTypeOf(value)) : NULL;
}

/* An asm without statements is there to hide values and memory from the optimiser. */
static void lower_empty(struct ir *ir, const struct ptx_asm *statement, LLVMValueRef *outputs) {
    LLVMValueRef call = statement->source.call;
    bool is_volatile = LLVMGetInlineAsmHasSideEffects(LLVMGetCalledValue(call));
    size_t output = 0;
    LIST_EACH (operand, statement->operands) {
        LLVMValueRef value = first_value(ir, statement, operand);
        unsigned bits = ptx_width_of(ir, operand->type);
        if (bits && bits <= 128 && (operand->is_output || !LLVMIsAConstant(value)))
            value = emit_barrier(ir, value, is_volatile);
        if (operand->is_output) outputs[output++] = value;
    }
    if (is_volatile) emit_barrier(ir, NULL, true);
}

static void lower_asm(struct ptx_function *function, const struct ptx_asm *statement) {
    struct ir *ir = function->unit->ir;
    LLVMValueRef call = statement->source.call;
    LLVMValueRef *outputs = arena_alloc(ir->arena, statement->output_count * sizeof(LLVMValueRef));
    function->source = &statement->source;
    ir_split_before(ir, call);
    function->unit->error = statement->error;
    ptx_function_refuse(function);
    if (statement->statements.count)
        lower_text(function, statement, outputs);
    else
        lower_empty(ir, statement, outputs);
    if (statement->output_count) {
        LLVMValueRef result =
            statement->output_count > 1 ? LLVMGetPoison(LLVMTypeOf(call)) : outputs[0];
        for (size_t i = 0; statement->output_count > 1 && i < statement->output_count; i++)
            result = LLVMBuildInsertValue(ir->builder, result, outputs[i], i, "");
        LLVMReplaceAllUsesWith(call, result);
    }
    LLVMBuildBr(ir->builder, LLVMGetInstructionParent(call));
    LLVMInstructionEraseFromParent(call);
}

static void lower_function(struct ptx_unit *unit, const struct ptx_asm_function *source) {
    struct ptx_function function = {.unit = unit, .value = source->value, .is_inline = true};
    /* A branch to a later asm skips C++ code, yet on NVIDIA finds the variables in registers. So
     * they become values first, and memory again once the branch has broken their dominance. */
    if (source->branches_between_asms) {
        ir_remove_function_attribute(source->value, "optnone");
        ir_run_function_passes(unit->ir, source->value, "mem2reg");
    }
    LIST_EACH (statement, source->asms) ptx_function_survey(&function, statement->statements);
    ptx_function_begin(&function);
    bool has_lost_text = false;
    LIST_EACH (statement, source->asms) {
        /* An asm that did not parse may have declared what later ones use. */
        if (!has_lost_text || statement->error.message) function.first_error = NULL;
        has_lost_text |= statement->error.message != NULL;
        lower_asm(&function, statement);
    }
    ptx_function_end(&function);
    if (source->branches_between_asms) ir_run_function_passes(unit->ir, source->value, "reg2mem");
}

void ptx_lower_inline(struct ir *ir) {
    struct ptx_unit unit = ptx_unit_start(ir);
    LLVMSetModuleInlineAsm2(ir->module, "", 0); /* to nvcc, asm at file scope is the host's */
    ptx_asm_function_list functions = ptx_gather_asms(&unit);
    LIST_EACH (function, functions) lower_function(&unit, function);
    ptx_inline_for_carry(ir);
    ptx_localise_carry(ir);
}
