/* A kernel without launch bounds must take 1,024 threads, which leaves each 128 registers. But
 * NVIDIA's assembler gives a kernel the registers that it needs, and a block has 65,536. So a
 * kernel that carries 128 words of matrices round a loop cannot have over 512 threads there either.
 */
#include "codegen/matrix/matrix.h"
#include "codegen/passes.h"
#include "support/ir_build.h"

enum { MANY_WORDS = 128 };

static unsigned words_carried_into(LLVMBasicBlockRef block) {
    unsigned bits = 0;
    for (LLVMValueRef phi = LLVMGetFirstInstruction(block); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi)) {
        LLVMTypeRef type = LLVMTypeOf(phi);
        bool is_vector = LLVMGetTypeKind(type) == LLVMVectorTypeKind;
        LLVMTypeKind kind = LLVMGetTypeKind(is_vector ? LLVMGetElementType(type) : type);
        if (kind == LLVMIntegerTypeKind || kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind)
            bits += ir_type_bits(type);
    }
    return bits / 32;
}

static void bound_block_size(struct ir *ir, LLVMValueRef kernel) {
    static const char *const limits[] = {"nvvm.maxntid", "nvvm.reqntid", "amdgpu-num-vgpr"};
    for (size_t i = 0; i < ARRAY_COUNT(limits); i++)
        if (ir_string_attribute(ir, kernel, limits[i])) return;
    IR_EACH_BLOCK (block, kernel)
        if (words_carried_into(block) >= MANY_WORDS)
            ir_set_string_attribute(ir, kernel, "amdgpu-flat-work-group-size", "1,512");
}

void codegen_bound_matrix_blocks(struct ir *ir) {
    IR_EACH_FUNCTION (function, ir->module)
        if (ir_is_kernel(function) && matrix_has_products(ir, function))
            bound_block_size(ir, function);
}
