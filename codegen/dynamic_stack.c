/* alloca of a size or in a place that is not fixed. LLVM 22 scales its address by the wave size on
 * some GPUs and its size on the others, so each thread counts its own stack's top here. The wave's
 * stack pointer only rises to the highest of those, and falls when the function returns. */
#include "codegen/edit.h"
#include "codegen/passes.h"
#include "support/ir_build.h"

enum { STACK_ALIGNMENT = 16 };

static bool moves_stack(LLVMValueRef inst) {
    if (!LLVMIsAAllocaInst(inst))
        return ir_is_call_to(inst, "llvm.stacksave.p5") ||
               ir_is_call_to(inst, "llvm.stackrestore.p5");
    return !LLVMIsAConstantInt(LLVMGetOperand(inst, 0)) ||
           LLVMGetInstructionParent(inst) != LLVMGetEntryBasicBlock(ir_function_of(inst));
}

/* The stack pointer counts a thread's bytes, or those of the whole wave. */
static LLVMValueRef pointer_shift(struct ir *ir) {
    return ir_u32(ir, ir->gpu->features & GPU_FLAT_SCRATCH ? 0 : __builtin_ctz(ir->gpu->wave_size));
}

/* An empty alloca gives the stack pointer as it is, and has LLVM restore it on return. */
static LLVMValueRef end_of_frame(struct ir *ir) {
    struct assembly identity = {"", "=s,0", .is_volatile = true};
    LLVMValueRef nothing = ir_assembly(ir, identity, ir->i32, IR_VALUES(ir_u32(ir, 0)));
    LLVMValueRef pointer = LLVMBuildArrayAlloca(ir->builder, ir->i8, nothing, "");
    return ir_lshr(ir, LLVMBuildPtrToInt(ir->builder, pointer, ir->i32, ""), pointer_shift(ir));
}

static LLVMValueRef round_up(struct ir *ir, LLVMValueRef x, uint32_t alignment) {
    return ir_and(ir, ir_add(ir, x, ir_u32(ir, alignment - 1)), ir_u32(ir, -alignment));
}

static LLVMValueRef allocate(struct ir *ir, LLVMValueRef inst, LLVMValueRef top) {
    uint64_t each =
        LLVMABISizeOfType(LLVMGetModuleDataLayout(ir->module), LLVMGetAllocatedType(inst));
    LLVMValueRef size =
        ir_mul(ir, ir_resize(ir, LLVMGetOperand(inst, 0), ir->i32), ir_u32(ir, each));
    LLVMValueRef start =
        round_up(ir, LLVMBuildLoad2(ir->builder, ir->i32, top, ""), LLVMGetAlignment(inst));
    LLVMValueRef end = round_up(ir, ir_add(ir, start, size), STACK_ALIGNMENT);
    LLVMBuildStore(ir->builder, end, top);
    LLVMValueRef pointer = ir_shl(ir, end, pointer_shift(ir));
    LLVMValueRef highest = ir_intrinsic(ir, "llvm.amdgcn.wave.reduce.umax", ir->i32,
                                        IR_VALUES(pointer, ir_u32(ir, 0)));
    struct assembly raise = {"s_max_u32 s32, s32, $0", "s,~{scc},~{memory}", .is_volatile = true};
    ir_assembly(ir, raise, ir->void_type, IR_VALUES(highest));
    return start;
}

/* Only an alloca can have a lifetime. */
static void forget_lifetime(struct ir *ir, LLVMValueRef variable) {
    value_list users = ir_users(ir, variable);
    LIST_EACH (user, users)
        if (ir_is_call_to(*user, "llvm.lifetime.start.p5") ||
            ir_is_call_to(*user, "llvm.lifetime.end.p5"))
            LLVMInstructionEraseFromParent(*user);
}

static void replace(struct ir *ir, LLVMValueRef inst, LLVMValueRef top) {
    forget_lifetime(ir, inst);
    ir_position_before(ir, inst);
    if (LLVMTypeOf(inst) == ir->void_type) {
        LLVMBuildStore(ir->builder,
                       LLVMBuildPtrToInt(ir->builder, LLVMGetOperand(inst, 0), ir->i32, ""), top);
    } else {
        LLVMValueRef offset = LLVMIsAAllocaInst(inst)
                                  ? allocate(ir, inst, top)
                                  : LLVMBuildLoad2(ir->builder, ir->i32, top, "");
        LLVMReplaceAllUsesWith(inst, LLVMBuildIntToPtr(ir->builder, offset, LLVMTypeOf(inst), ""));
    }
    LLVMInstructionEraseFromParent(inst);
}

void codegen_lower_dynamic_stack(struct ir *ir) {
    IR_EACH_FUNCTION (function, ir->module) {
        value_list moves = {0};
        IR_EACH_BLOCK (block, function)
            IR_EACH_INSTRUCTION (inst, block)
                if (moves_stack(inst)) LIST_PUSH(ir->arena, moves, inst);
        if (!moves.count) continue;
        edit_position_at_entry(ir, function);
        LLVMValueRef top = LLVMBuildAlloca(ir->builder, ir->i32, "");
        LLVMBuildStore(ir->builder, end_of_frame(ir), top);
        LIST_EACH (inst, moves) replace(ir, *inst, top);
    }
}
