/* Makes all functions agree on the GPU and the floating-point mode, or they would not inline. */
#include "codegen/passes.h"
#include "support/portable.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

static const char *const foreign_attributes[] = {
    "target-cpu", "target-features", "frame-pointer", "denormal-fp-math", "no-builtins",
};

void codegen_set_attributes(struct ir *ir) {
    bool flush = ir_module_flag(ir->module, PORTABLE_FLAG_FLUSH_DENORMALS);
    IR_EACH_FUNCTION (function, ir->module) {
        for (size_t i = 0; i < ARRAY_COUNT(foreign_attributes); i++)
            LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                             foreign_attributes[i], strlen(foreign_attributes[i]));
        if (LLVMIsDeclaration(function)) continue;
        ir_remove_function_attribute(function, "optnone");
        ir_add_function_attribute(ir, function, "nounwind");
        /* As on NVIDIA, fmaxf then ignores any NaN, with no instruction to quieten it first. */
        ir_set_string_attribute(ir, function, "amdgpu-ieee", "false");
        ir_set_string_attribute(ir, function, "denormal-fp-math-f32",
                                flush ? "preserve-sign,preserve-sign" : "ieee,ieee");
    }
    if (ir_module_flag(ir->module, "amdhsa_code_object_version")) return;
    const char *key = "amdhsa_code_object_version";
    LLVMAddModuleFlag(ir->module, LLVMModuleFlagBehaviorError, key, strlen(key),
                      LLVMValueAsMetadata(ir_u32(ir, 500)));
}

/* The AMDGPU back end cannot say where variables live, so -G too keeps only lines. */
void codegen_trim_debug_information(struct ir *ir) {
    switch (ir_module_flag(ir->module, PORTABLE_FLAG_DEBUG)) {
    case PORTABLE_DEBUG_NONE: LLVMStripModuleDebugInfo(ir->module); break;
    case PORTABLE_DEBUG_FULL: ir_run_passes(ir, "strip-nonlinetable-debuginfo"); break;
    default: break;
    }
}
