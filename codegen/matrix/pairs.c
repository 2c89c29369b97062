/* The unit multiplies 16x16 matrices, so two m16n8 products that share their A fill it. */
#include "codegen/edit.h"
#include "codegen/matrix/matrix.h"
#include "support/ir_build.h"
#include "support/matrix.h"

enum { C, A, B, A_ELEMENT, B_ELEMENT, STEPS, OPERAND_COUNT };

static bool is_partner(LLVMValueRef product, LLVMValueRef other) {
    if (!ir_is_call_to(other, MATRIX_UNIT_PRODUCT)) return false;
    for (unsigned i = A; i < OPERAND_COUNT; i++)
        if (i != B && LLVMGetOperand(product, i) != LLVMGetOperand(other, i)) return false;
    return true;
}

static bool is_pure(LLVMValueRef inst) {
    if (LLVMIsACallInst(inst))
        return ir_is_call_to(inst, MATRIX_UNIT_PRODUCT) ||
               ir_is_call_to_any(inst, "__carmine_unit_");
    return LLVMIsABinaryOperator(inst) || LLVMIsACastInst(inst) ||
           LLVMIsAExtractElementInst(inst) || LLVMIsAInsertElementInst(inst) ||
           LLVMIsAShuffleVectorInst(inst);
}

static bool uses_any(LLVMValueRef inst, const struct pointer_map *values) {
    for (int i = 0; i < LLVMGetNumOperands(inst); i++)
        if (pointer_map_get(values, LLVMGetOperand(inst, i))) return true;
    return false;
}

/* Finds a later product to pair with, and moves what needs `product` before then to after it. */
static LLVMValueRef find_partner(struct ir *ir, LLVMValueRef product) {
    struct pointer_map dependent = {0};
    value_list moved = {0};
    pointer_map_set(ir->arena, &dependent, product, 1);
    LLVMValueRef inst = LLVMGetNextInstruction(product);
    for (; inst; inst = LLVMGetNextInstruction(inst)) {
        if (uses_any(inst, &dependent)) {
            if (!is_pure(inst)) return NULL;
            pointer_map_set(ir->arena, &dependent, inst, 1);
            LIST_PUSH(ir->arena, moved, inst);
        } else if (is_partner(product, inst)) {
            break;
        }
    }
    if (!inst) return NULL;
    ir_position_before(ir, LLVMGetNextInstruction(inst));
    LIST_EACH (each, moved) {
        LLVMInstructionRemoveFromParent(*each);
        LLVMInsertIntoBuilder(ir->builder, *each);
    }
    return inst;
}

/* `count` elements, from `first`, of two vectors laid end to end. */
static LLVMValueRef slice(struct ir *ir, LLVMValueRef low, LLVMValueRef high, unsigned first,
                          unsigned count) {
    LLVMValueRef indices[8];
    for (unsigned i = 0; i < count; i++) indices[i] = ir_u32(ir, first + i);
    return LLVMBuildShuffleVector(ir->builder, low, high, LLVMConstVector(indices, count), "");
}

/* Converts an operand of both products. Without a partner, half of it does not matter. */
static LLVMValueRef convert_both(struct ir *ir, const char *name, LLVMValueRef product,
                                 LLVMValueRef partner, unsigned operand) {
    LLVMValueRef low = LLVMGetOperand(product, operand);
    LLVMValueRef high = partner ? LLVMGetOperand(partner, operand) : LLVMGetPoison(LLVMTypeOf(low));
    LLVMValueRef both = slice(ir, low, high, 0, 2 * LLVMGetVectorSize(LLVMTypeOf(low)));
    return ir_call(ir, name, LLVMVectorType(ir->i32, 8), &both, 1);
}

static void multiply_on_unit(struct ir *ir, LLVMValueRef product, LLVMValueRef partner) {
    LLVMValueRef operands[OPERAND_COUNT];
    for (unsigned i = 0; i < OPERAND_COUNT; i++) operands[i] = LLVMGetOperand(product, i);
    ir_position_before(ir, partner ? partner : product);
    operands[C] = convert_both(ir, UNIT_ENTER, product, partner, C);
    LLVMTypeRef registers = LLVMTypeOf(operands[C]);
    operands[A] = ir_call(ir, UNIT_LEFT, registers, &operands[A], 1);
    operands[B] = convert_both(ir, UNIT_RIGHT, product, partner, B);
    LLVMValueRef sums = ir_call(ir, UNIT_MULTIPLY, registers, operands, OPERAND_COUNT);
    sums = ir_call(ir, UNIT_LEAVE, registers, &sums, 1);
    LLVMValueRef low = slice(ir, sums, sums, 0, 4);
    if (partner) edit_replace(partner, slice(ir, sums, sums, 4, 4));
    edit_replace(product, low);
}

void matrix_pair_products(struct ir *ir, LLVMBasicBlockRef block) {
    LLVMValueRef done = NULL; /* the last instruction before the first product that is left */
    for (LLVMValueRef inst;
         (inst = done ? LLVMGetNextInstruction(done) : LLVMGetFirstInstruction(block));) {
        if (ir_is_call_to(inst, MATRIX_UNIT_PRODUCT))
            multiply_on_unit(ir, inst, find_partner(ir, inst));
        else
            done = inst;
    }
}
