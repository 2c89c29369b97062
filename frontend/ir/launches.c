/* Launches in device code. Clang emits what it would for the host: a call that pushes the
 * configuration, and a branch around the call of the kernel. The two calls become one of the device
 * library, with the arguments laid out as the kernel takes them. */
#include "frontend/ir/unit.h"

#include <sys/param.h>

enum { GRID, BLOCK, SHARED_SIZE, STREAM, CONFIGURATION_COUNT };
enum { WORD = 8, WIDEST_SCALAR = 16 };

/* It is the last call before the two ways join: temporaries are destroyed after that. */
static LLVMValueRef kernel_call_of(LLVMValueRef push) {
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(push));
    if (!LLVMIsABranchInst(branch) || !LLVMIsConditional(branch)) return NULL;
    IR_EACH_USE (use, LLVMBasicBlockAsValue(LLVMGetSuccessor(branch, 0))) {
        LLVMValueRef inst = LLVMGetUser(use);
        if (inst == branch) continue;
        while (inst && (!LLVMIsACallInst(inst) || LLVMIsAIntrinsicInst(inst)))
            inst = LLVMGetPreviousInstruction(inst);
        return inst;
    }
    return NULL;
}

struct argument {
    LLVMValueRef value;
    bool is_in_memory;
    uint64_t size, alignment;
};

static LLVMAttributeRef attribute_of(LLVMValueRef call, unsigned index, const char *name) {
    return LLVMGetCallSiteEnumAttribute(call, index + 1, ir_attribute_kind(name));
}

static struct argument argument_of(struct ir *ir, LLVMValueRef call, unsigned index) {
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(ir->module);
    LLVMValueRef value = LLVMGetOperand(call, index);
    LLVMAttributeRef byval = attribute_of(call, index, "byval");
    LLVMAttributeRef align = byval ? attribute_of(call, index, "align") : NULL;
    LLVMTypeRef type = byval ? LLVMGetTypeAttributeValue(byval) : LLVMTypeOf(value);
    return (struct argument){value, byval != NULL, LLVMABISizeOfType(layout, type),
                             align ? LLVMGetEnumAttributeValue(align)
                                   : LLVMABIAlignmentOfType(layout, type)};
}

static void store_argument(struct ir *ir, struct argument argument, LLVMValueRef place) {
    LLVMValueRef value = argument.value;
    if (argument.is_in_memory) {
        LLVMBuildMemCpy(ir->builder, place, 1, value, 1, ir_u64(ir, argument.size));
        return;
    }
    if (LLVMTypeOf(value) == ir->i1) value = LLVMBuildZExt(ir->builder, value, ir->i8, "");
    LLVMSetAlignment(LLVMBuildStore(ir->builder, value, place), 1);
}

/* Returns the size, and stores them unless `buffer` is NULL. */
static uint64_t lay_out(struct ir *ir, LLVMValueRef call, LLVMValueRef buffer) {
    uint64_t end = 0;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        struct argument argument = argument_of(ir, call, i);
        uint64_t start = roundup(end, argument.alignment);
        end = start + argument.size;
        if (!buffer) continue;
        LLVMValueRef offset = ir_u64(ir, start);
        store_argument(ir, argument, LLVMBuildGEP2(ir->builder, ir->i8, buffer, &offset, 1, ""));
    }
    return end;
}

static void lower(struct ir *ir, LLVMValueRef push, LLVMValueRef call) {
    ir_position_before(ir, call);
    LLVMValueRef size = ir_u64(ir, roundup(lay_out(ir, call, NULL), WORD));
    LLVMValueRef buffer = ir_alloca(ir, LLVMArrayType2(ir->i8, LLVMConstIntGetZExtValue(size)));
    LLVMSetAlignment(buffer, WIDEST_SCALAR);
    LLVMBuildMemSet(ir->builder, buffer, LLVMConstNull(ir->i8), size, WIDEST_SCALAR);
    lay_out(ir, call, buffer);
    ir_call(ir, "__carmine_launch", ir->i32,
            IR_VALUES(LLVMGetCalledValue(call), LLVMGetOperand(push, GRID),
                      LLVMGetOperand(push, BLOCK), LLVMGetOperand(push, SHARED_SIZE),
                      LLVMGetOperand(push, STREAM), buffer, size));
    LLVMInstructionEraseFromParent(call);
    LLVMReplaceAllUsesWith(push, ir_u32(ir, 0));
    LLVMInstructionEraseFromParent(push);
}

void launches_lower(struct unit *unit) {
    LLVMValueRef function = LLVMGetNamedFunction(unit->ir.module, "__hipPushCallConfiguration");
    if (!function || !unit->job->rdc) return;
    value_list pushes = ir_users(&unit->ir, function);
    LIST_EACH (push, pushes) {
        if (ir_callee(*push) != function || LLVMGetNumArgOperands(*push) != CONFIGURATION_COUNT)
            continue;
        LLVMValueRef call = kernel_call_of(*push);
        if (call) lower(&unit->ir, *push, call);
    }
}
