/* NVPTX's stack is reached through generic pointers; AMDGPU's is address space 5. */
#include "codegen/passes.h"

#include <string.h>

static LLVMValueRef to_generic(struct ir *ir, LLVMValueRef pointer) {
    return LLVMBuildAddrSpaceCast(ir->builder, pointer, ir->ptr, "");
}

/* These take a pointer to the stack, and are overloaded on its type. */
static const char *const stack_intrinsics[] = {"llvm.lifetime.start", "llvm.lifetime.end",
                                               "llvm.stackrestore"};

static LLVMValueRef move_intrinsic(struct ir *ir, LLVMValueRef call, const char *callee) {
    LLVMTypeRef local = ir_pointer_type(ir, SPACE_LOCAL);
    if (strcmp(callee, "llvm.stacksave.p0") == 0)
        return to_generic(ir, ir_intrinsic(ir, "llvm.stacksave", local, NULL, 0));
    for (size_t i = 0; i < ARRAY_COUNT(stack_intrinsics); i++) {
        if (strncmp(callee, stack_intrinsics[i], strlen(stack_intrinsics[i])) != 0) continue;
        LLVMValueRef pointer = LLVMGetOperand(call, 0);
        pointer = LLVMIsAAddrSpaceCastInst(pointer)
                      ? LLVMGetOperand(pointer, 0)
                      : LLVMBuildPointerCast(ir->builder, pointer, local, "");
        return ir_intrinsic(ir, stack_intrinsics[i], local, IR_VALUES(pointer));
    }
    return NULL;
}

static LLVMValueRef move_alloca(struct ir *ir, LLVMValueRef inst) {
    if (!LLVMIsAAllocaInst(inst) || LLVMTypeOf(inst) != ir->ptr) return NULL;
    LLVMValueRef variable =
        LLVMBuildArrayAlloca(ir->builder, LLVMGetAllocatedType(inst), LLVMGetOperand(inst, 0), "");
    LLVMSetAlignment(variable, LLVMGetAlignment(inst));
    return to_generic(ir, variable);
}

static LLVMValueRef move_call(struct ir *ir, LLVMValueRef inst) {
    LLVMValueRef callee = ir_callee(inst);
    return callee && LLVMGetIntrinsicID(callee) ? move_intrinsic(ir, inst, ir_name(callee)) : NULL;
}

void codegen_move_stack(struct ir *ir) {
    ir_rewrite(ir, move_alloca);
    ir_rewrite(ir, move_call);
}
