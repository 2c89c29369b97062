/* Under --check-alignment, traps before each access that NVIDIA's GPUs would fault on as
 * misaligned. AMD's allow it, and the back end joins narrow accesses into wide ones that are less
 * aligned, so only the IR still tells the two apart. support/alignment_abi.h has the trap. */
#include "codegen/passes.h"
#include "support/alignment_abi.h"
#include "support/ir_build.h"

#include <string.h>

enum { WIDEST_ACCESS = 16 };

static LLVMValueRef base_of(LLVMValueRef pointer) {
    while (LLVMIsAGetElementPtrInst(pointer)) pointer = LLVMGetOperand(pointer, 0);
    return pointer;
}

/* Taking a local variable's address would keep it out of registers, and the runtime itself aligns
 * a kernel's arguments. */
static bool is_checked(LLVMValueRef pointer, enum address_space space) {
    if (space == SPACE_CONSTANT)
        return !LLVMIsACallInst(base_of(pointer)) && !LLVMIsAArgument(base_of(pointer));
    return space == SPACE_GENERIC || space == SPACE_GLOBAL || space == SPACE_SHARED;
}

/* The branch is inside the asm, so that the passes before can trust the blocks that they saw. */
static void trap_if_any(struct ir *ir, LLVMValueRef condition, LLVMValueRef address,
                        uint32_t description) {
    const char *text =
        arena_format(ir->arena, "s_cmp_eq_u64 $0, 0\ns_cbranch_scc1 1\ns_trap %d", ALIGNMENT_TRAP);
    LLVMValueRef lanes = ir_intrinsic(ir, "llvm.amdgcn.ballot", ir->i64, IR_VALUES(condition));
    struct assembly trap = {text, "s,{v[0:1]},{v2},~{scc}", .is_volatile = true};
    ir_assembly(ir, trap, ir->void_type, IR_VALUES(lanes, address, ir_u32(ir, description)));
}

/* NVIDIA's compiler splits an access into the widest pieces that its alignment allows. */
static void check(struct ir *ir, LLVMValueRef pointer, uint64_t size, uint64_t alignment,
                  bool writes) {
    const enum address_space space = LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
    uint32_t needed = WIDEST_ACCESS;
    while (needed > alignment || needed > size) needed /= 2;
    if (needed < 2 || !is_checked(pointer, space)) return;
    LLVMValueRef address = LLVMBuildPtrToInt(ir->builder, pointer, ir->i64, "");
    LLVMValueRef excess = ir_and(ir, ir_resize(ir, address, ir->i32), ir_u32(ir, needed - 1));
    trap_if_any(ir, ir_ne(ir, excess, ir_u32(ir, 0)), address,
                needed | (writes ? ALIGNMENT_WRITES : 0) |
                    (space == SPACE_SHARED ? ALIGNMENT_IN_SHARED : 0));
}

static void check_value(struct ir *ir, LLVMValueRef inst, LLVMValueRef pointer,
                        LLVMValueRef value) {
    const uint64_t size =
        LLVMStoreSizeOfType(LLVMGetModuleDataLayout(ir->module), LLVMTypeOf(value));
    check(ir, pointer, size, LLVMGetAlignment(inst), value != inst);
}

/* A copy or fill of a constant length, such as a structure's. */
static void check_bulk(struct ir *ir, LLVMValueRef call) {
    LLVMValueRef length = LLVMGetOperand(call, 2);
    for (unsigned i = 0; i < 2 && LLVMIsAConstantInt(length); i++) {
        LLVMAttributeRef alignment =
            LLVMGetCallSiteEnumAttribute(call, i + 1, ir_attribute_kind("align"));
        if (alignment)
            check(ir, LLVMGetOperand(call, i), LLVMConstIntGetZExtValue(length),
                  LLVMGetEnumAttributeValue(alignment), i == 0);
    }
}

static LLVMValueRef check_instruction(struct ir *ir, LLVMValueRef inst) {
    if (LLVMIsALoadInst(inst))
        check_value(ir, inst, LLVMGetOperand(inst, 0), inst);
    else if (LLVMIsAStoreInst(inst))
        check_value(ir, inst, LLVMGetOperand(inst, 1), LLVMGetOperand(inst, 0));
    else if (LLVMIsAMemIntrinsic(inst))
        check_bulk(ir, inst);
    return NULL;
}

void codegen_check_alignment(struct ir *ir) {
    if (!ir_module_flag(ir->module, CODEGEN_FLAG_CHECK_ALIGNMENT)) return;
    /* The fields of a float4 have become four accesses, of which only the first is aligned. */
    ir_run_passes(ir, "function(load-store-vectorizer)");
    ir_rewrite(ir, check_instruction);
}
