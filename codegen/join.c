#include "codegen/join.h"

#include "support/portable.h"

#include <llvm-c/Linker.h>

bool join_is_entry_point(LLVMValueRef global) {
    if (LLVMIsDeclaration(global)) return false;
    return LLVMIsAFunction(global) ? ir_is_kernel(global) : LLVMIsExternallyInitialized(global);
}

/* The linker drops what is discardable and unused, but only the host uses an entry point. */
static void pin(LLVMValueRef global) {
    if (!join_is_entry_point(global)) return;
    switch (LLVMGetLinkage(global)) {
    case LLVMLinkOnceODRLinkage: LLVMSetLinkage(global, LLVMWeakODRLinkage); break;
    case LLVMLinkOnceAnyLinkage: LLVMSetLinkage(global, LLVMWeakAnyLinkage); break;
    case LLVMInternalLinkage:
    case LLVMPrivateLinkage: LLVMSetLinkage(global, LLVMExternalLinkage); break;
    default: break;
    }
}

/* The module's limit would otherwise reach the kernels of the others. 0 means none. */
static void keep_register_limit(struct ir *ir, LLVMValueRef function) {
    if (!ir_is_kernel(function) || ir_string_attribute(ir, function, PORTABLE_REGISTER_LIMIT))
        return;
    unsigned limit = ir_module_flag(ir->module, PORTABLE_FLAG_MAX_REGISTERS);
    ir_set_string_attribute(ir, function, PORTABLE_REGISTER_LIMIT,
                            arena_format(ir->arena, "%u", limit));
}

static bool is_float(struct ir *ir, LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    return (LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type) ==
           ir->f32;
}

static bool has_floats(struct ir *ir, LLVMModuleRef module) {
    IR_EACH_FUNCTION (function, module)
        IR_EACH_BLOCK (block, function)
            IR_EACH_INSTRUCTION (inst, block)
                if (is_float(ir, inst)) return true;
    return false;
}

/* A kernel has one mode for all the code that it calls. Keeping subnormals costs no time and loses
 * no digits, so that mode wins. */
static void settle_flushing(struct ir *ir, struct join *join) {
    bool flushes = ir_module_flag(ir->module, PORTABLE_FLAG_FLUSH_DENORMALS);
    if (flushes == ir_module_flag(join->program, PORTABLE_FLAG_FLUSH_DENORMALS)) return;
    LLVMModuleRef flushing = flushes ? ir->module : join->program;
    if (!has_floats(ir, flushes ? join->program : ir->module)) return;
    ir_change_module_flag(ir, flushing, PORTABLE_FLAG_FLUSH_DENORMALS, 0);
    if (join->has_mixed_flushing || !has_floats(ir, flushing)) return;
    join->has_mixed_flushing = true;
    diag_warning(ir->diag, NOWHERE,
                 "only some of the linked files have -ftz=true, so all keep subnormals");
}

bool join_add(struct ir *ir, struct join *join) {
    LLVMModuleRef module = ir->module;
    IR_EACH_FUNCTION (function, module) {
        pin(function);
        keep_register_limit(ir, function);
    }
    IR_EACH_GLOBAL (global, module) pin(global);
    if (join->program) {
        if (ir_module_flag(join->program, PORTABLE_FLAG_NATIVE_WARP) !=
            ir_module_flag(module, PORTABLE_FLAG_NATIVE_WARP))
            return diag_error(ir->diag, NOWHERE,
                              "cannot link device code with different --warp-size");
        settle_flushing(ir, join);
    }
    ir->module = NULL;
    if (join->program) return !LLVMLinkModules2(join->program, module);
    join->program = module;
    return true;
}
