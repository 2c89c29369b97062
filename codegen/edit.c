#include "codegen/edit.h"

#include "support/ir_build.h"

void edit_take_name(struct ir *ir, LLVMValueRef heir, LLVMValueRef value) {
    const char *name = arena_format(ir->arena, "%s", ir_name(value));
    ir_rename(value, "");
    ir_rename(heir, name);
}

void edit_replace_global(struct ir *ir, LLVMValueRef global, LLVMValueRef initializer,
                         enum address_space space) {
    LLVMTypeRef type = initializer ? LLVMTypeOf(initializer) : LLVMGlobalGetValueType(global);
    LLVMValueRef heir = LLVMAddGlobalInAddressSpace(ir->module, type, "", space);
    edit_take_name(ir, heir, global);
    LLVMSetInitializer(heir, initializer);
    LLVMSetLinkage(heir, LLVMGetLinkage(global));
    LLVMSetVisibility(heir, LLVMGetVisibility(global));
    LLVMSetUnnamedAddress(heir, LLVMGetUnnamedAddress(global));
    LLVMSetGlobalConstant(heir, LLVMIsGlobalConstant(global));
    LLVMSetExternallyInitialized(heir, LLVMIsExternallyInitialized(global));
    LLVMSetAlignment(heir, LLVMGetAlignment(global));
    LLVMReplaceAllUsesWith(global, LLVMConstPointerCast(heir, LLVMTypeOf(global)));
    LLVMDeleteGlobal(global);
}

void edit_redirect(LLVMBasicBlockRef block, LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++)
        if (LLVMGetSuccessor(terminator, i) == from) LLVMSetSuccessor(terminator, i, to);
}

LLVMBasicBlockRef edit_split_before(struct ir *ir, LLVMValueRef inst) {
    ir_split_before(ir, inst);
    LLVMBuildBr(ir->builder, LLVMGetInstructionParent(inst));
    return LLVMGetInsertBlock(ir->builder);
}

static void copy_instructions(struct ir *ir, LLVMBasicBlockRef block, struct pointer_map *copies) {
    LLVMPositionBuilderAtEnd(ir->builder, (LLVMBasicBlockRef)pointer_map_get(copies, block));
    IR_EACH_INSTRUCTION (inst, block) {
        LLVMValueRef copy = LLVMInstructionClone(inst);
        LLVMInsertIntoBuilder(ir->builder, copy);
        pointer_map_set(ir->arena, copies, inst, (uintptr_t)copy);
        for (int i = 0; i < LLVMGetNumOperands(copy); i++) {
            LLVMValueRef operand = (LLVMValueRef)pointer_map_get(copies, LLVMGetOperand(copy, i));
            if (operand) LLVMSetOperand(copy, i, operand);
        }
    }
}

struct pointer_map edit_copy_blocks(struct ir *ir, block_refs blocks) {
    struct pointer_map copies = {0};
    LIST_EACH (block, blocks)
        pointer_map_set(ir->arena, &copies, *block,
                        (uintptr_t)LLVMInsertBasicBlockInContext(ir->context, *blocks.items, ""));
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
    LIST_EACH (block, blocks) copy_instructions(ir, *block, &copies);
    return copies;
}

void edit_position_at_entry(struct ir *ir, LLVMValueRef function) {
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
    LLVMPositionBuilder(ir->builder, entry, LLVMGetFirstInstruction(entry));
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
}

LLVMValueRef edit_opaque_zero(struct ir *ir, const char *constraints) {
    struct assembly identity = {.text = "", .constraints = constraints};
    return ir_assembly(ir, identity, ir->i32, IR_VALUES(ir_u32(ir, 0)));
}

uint64_t edit_member_count(LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind) return LLVMCountStructElementTypes(type);
    return LLVMGetTypeKind(type) == LLVMArrayTypeKind ? LLVMGetArrayLength2(type) : 0;
}

LLVMTypeRef edit_member_type(LLVMTypeRef type, uint64_t index) {
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(type, index)
                                                       : LLVMGetElementType(type);
}

void edit_replace(LLVMValueRef inst, LLVMValueRef heir) {
    LLVMReplaceAllUsesWith(inst, heir);
    LLVMInstructionEraseFromParent(inst);
}

unsigned edit_address_operand(LLVMValueRef access) { return LLVMIsAStoreInst(access) ? 1 : 0; }

LLVMValueRef edit_address_of(LLVMValueRef access) {
    return LLVMGetOperand(access, edit_address_operand(access));
}

bool edit_is_operation(LLVMValueRef value, LLVMOpcode opcode) {
    return LLVMIsAInstruction(value) && LLVMGetInstructionOpcode(value) == opcode;
}

bool edit_contains(value_list values, LLVMValueRef value) {
    LIST_EACH (each, values)
        if (*each == value) return true;
    return false;
}

value_list edit_with_callers(struct ir *ir, value_list callees) {
    value_list found = {0};
    LIST_EACH (callee, callees) LIST_PUSH(ir->arena, found, *callee);
    for (size_t next = 0; next < found.count; next++) {
        LLVMValueRef callee = found.items[next];
        IR_EACH_USE (use, callee) {
            if (ir_callee(LLVMGetUser(use)) != callee) continue;
            LLVMValueRef caller = ir_function_of(LLVMGetUser(use));
            if (!edit_contains(found, caller)) LIST_PUSH(ir->arena, found, caller);
        }
    }
    return found;
}

void edit_inline(struct ir *ir, value_list functions) {
    bool any = false;
    LIST_EACH (function, functions) {
        if (LLVMIsDeclaration(*function) || ir_is_kernel(*function)) continue;
        ir_remove_function_attribute(*function, "noinline");
        ir_add_function_attribute(ir, *function, "alwaysinline");
        any = true;
    }
    if (any) ir_run_passes(ir, "always-inline,function(sroa,instsimplify),globaldce");
}

void edit_drop_symbol_lists(struct ir *ir) {
    static const char *const names[] = {"llvm.used", "llvm.compiler.used",
                                        "llvm.global.annotations"};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        LLVMValueRef list = LLVMGetNamedGlobal(ir->module, names[i]);
        if (list) LLVMDeleteGlobal(list);
    }
}
