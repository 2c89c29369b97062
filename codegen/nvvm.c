/* NVPTX's intrinsics. Portable bitcode reads special registers through them; any other would be a
 * fatal error in the back end, so it is refused here, at the user's line. */
#include "codegen/passes.h"

#include <string.h>

#define NVVM "llvm.nvvm."
#define SPECIAL_REGISTER NVVM "read.ptx.sreg."

static LLVMValueRef read_special_register(struct ir *ir, LLVMTypeRef type, const char *name) {
    char *function = arena_format(ir->arena, "__carmine_sreg_%s", name);
    for (char *dot = function; (dot = strchr(dot, '.'));) *dot = '_';
    bool is_mask = strncmp(name, "lanemask", strlen("lanemask")) == 0;
    LLVMValueRef value = ir_call(ir, function, is_mask ? ir->i64 : type, NULL, 0);
    return LLVMBuildTruncOrBitCast(ir->builder, value, type, "");
}

static LLVMValueRef lower(struct ir *ir, LLVMValueRef inst) {
    LLVMValueRef callee = ir_callee(inst);
    const char *name = callee ? ir_name(callee) : "";
    if (strncmp(name, NVVM, strlen(NVVM)) != 0) return NULL;
    if (strncmp(name, SPECIAL_REGISTER, strlen(SPECIAL_REGISTER)) == 0)
        return read_special_register(ir, LLVMTypeOf(inst), name + strlen(SPECIAL_REGISTER));
    if (strcmp(name, NVVM "barrier.cta.sync.aligned.all") == 0)
        return ir_call(ir, "__carmine_barrier_sync", ir->void_type,
                       IR_VALUES(LLVMGetOperand(inst, 0), ir_u32(ir, 0)));

    const char *message = arena_format(
        ir->arena, "the NVPTX builtin behind '%s' is not supported; use its CUDA function", name);
    ir_refuse(ir, diag_render(ir->arena, ir_location(ir, inst), "error", message));
    return LLVMTypeOf(inst) == ir->void_type ? inst : LLVMConstNull(LLVMTypeOf(inst));
}

void codegen_lower_nvvm(struct ir *ir) { ir_rewrite(ir, lower); }
