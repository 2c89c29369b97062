/* Links what the program uses of the device library and of AMD's ocml, and settles the constants
 * through which they ask about the GPU. */
#include "codegen/edit.h"
#include "codegen/input.h"
#include "codegen/passes.h"
#include "codegen/target.h"
#include "support/portable.h"
#include "support/toolkit.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>

/* The linker reads a linkonce definition only when something uses it. */
static void make_optional(LLVMValueRef global) {
    if (!LLVMIsDeclaration(global) && LLVMGetLinkage(global) == LLVMExternalLinkage)
        LLVMSetLinkage(global, LLVMLinkOnceODRLinkage);
}

static void link_needed(struct ir *ir, const char *file) {
    const char *path = toolkit_path(ir->arena, file);
    struct bytes contents;
    if (!input_read(ir, path, &contents)) return;
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(contents.data, contents.size, path, false);
    LLVMModuleRef library;
    /* These calls report their failures through the context. */
    if (LLVMGetBitcodeModuleInContext2(ir->context, buffer, &library)) return;
    target_stamp(ir, library);
    bool is_debug = ir_module_flag(ir->module, PORTABLE_FLAG_DEBUG) == PORTABLE_DEBUG_FULL;
    IR_EACH_FUNCTION (function, library) {
        make_optional(function);
        /* -G runs no inliner, but operands that must be constant become so only by inlining. */
        if (is_debug && !LLVMIsDeclaration(function) &&
            !ir_has_function_attribute(function, "noinline"))
            ir_add_function_attribute(ir, function, "alwaysinline");
    }
    IR_EACH_GLOBAL (global, library) make_optional(global);
    LLVMLinkModules2(ir->module, library);
}

static bool uses_ocml(struct ir *ir) {
    IR_EACH_FUNCTION (function, ir->module)
        if (ir_name_starts(function, "__ocml_")) return true;
    return false;
}

static void define_constants(struct ir *ir) {
    const struct {
        const char *name;
        unsigned value;
    } constants[] = {
        {"__carmine_isa_version", ir->gpu->isa_version},
        {"__carmine_gpu_features", ir->gpu->features},
        {"__carmine_wave_size", ir->gpu->wave_size},
        {"__carmine_warp_size", target_warp_size(ir)},
        {"__carmine_borrows_word", ir_module_flag(ir->module, CODEGEN_FLAG_BORROWS_WORD)},
        {"__carmine_overflows", ir_module_flag(ir->module, CODEGEN_FLAG_OVERFLOWS)},
        {"__oclc_ABI_version", 500},
        {"__oclc_ISA_version", ir->gpu->isa_version},
        {"__oclc_correctly_rounded_sqrt32", true},
        {"__oclc_daz_opt", ir_module_flag(ir->module, PORTABLE_FLAG_FLUSH_DENORMALS)},
        {"__oclc_finite_only_opt", false},
        {"__oclc_unsafe_math_opt", false},
        {"__oclc_wavefrontsize64", ir->gpu->wave_size == 64},
    };
    for (size_t i = 0; i < ARRAY_COUNT(constants); i++) {
        LLVMValueRef global = LLVMGetNamedGlobal(ir->module, constants[i].name);
        if (!global) continue;
        LLVMTypeRef type = LLVMGlobalGetValueType(global);
        LLVMSetInitializer(global, LLVMConstInt(type, constants[i].value, false));
        LLVMSetGlobalConstant(global, true);
    }
}

void codegen_link_library(struct ir *ir) {
    link_needed(ir, TOOLKIT_DEVICE_LIBRARY);
    if (uses_ocml(ir)) link_needed(ir, TOOLKIT_OCML);
    define_constants(ir);
    codegen_internalize(ir);
}
