#include "codegen/target.h"

#include "support/portable.h"

#include <llvm-c/Support.h>
#include <string.h>

static void start_llvm(void) {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();
    LLVMInitializeAMDGPUAsmParser();
    static const char *const options[] = {
        "carmine-codegen",
        "-expand-variadics-override=lowering",
        /* Where the GPU can, a wave starts with the arguments in its registers. */
        "-amdgpu-kernarg-preload-count=16",
        /* It would undo the late constants of tune/addresses.c. */
        "-amdgpu-enable-uniform-intrinsic-combine=false",
        /* For tune/unrolling.c. The second is the default, which then holds for every loop. */
        "-pragma-unroll-threshold=0",
        "-unroll-partial-threshold=150",
    };
    LLVMParseCommandLineOptions(ARRAY_COUNT(options), options, NULL);
}

/* Returns LLVM's feature string, or NULL after an error. */
static const char *features_of(struct ir *ir, const char *target_id) {
    /* With dot10, LLVM turns two fused multiply-adds of halves into a dot product, which flushes
     * subnormals and rounds otherwise. The library's own dot products do not need it. */
    const char *features =
        arena_format(ir->arena, "+wavefrontsize%u,-dot10-insts", ir->gpu->wave_size);
    for (const char *part = strchr(target_id, ':'); part; part = strchr(part, ':')) {
        int length = (int)strcspn(++part, ":") - 1;
        if (length < 1 || !strchr("+-", part[length])) {
            diag_error(ir->diag, NOWHERE, "a feature in '%s' lacks its + or -", target_id);
            return NULL;
        }
        features = arena_format(ir->arena, "%s,%c%.*s", features, part[length], length, part);
    }
    return features;
}

bool target_select(struct ir *ir, const char *target_id) {
    ir->gpu = gpu_find(target_id);
    if (!ir->gpu) return diag_error(ir->diag, NOWHERE, "unknown GPU '%s'", target_id);
    const char *features = features_of(ir, target_id);
    if (!features) return false;

    start_llvm();
    LLVMTargetRef target;
    char *problem;
    if (LLVMGetTargetFromTriple(TARGET_TRIPLE, &target, &problem))
        return diag_error(ir->diag, NOWHERE, "this LLVM has no AMDGPU back end: %s", problem);
    ir->machine =
        LLVMCreateTargetMachine(target, TARGET_TRIPLE, ir->gpu->name, features,
                                LLVMCodeGenLevelAggressive, LLVMRelocPIC, LLVMCodeModelDefault);
    LLVMSetTargetMachineAsmVerbosity(ir->machine, true);
    return true;
}

void target_stamp(struct ir *ir, LLVMModuleRef module) {
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(ir->machine);
    LLVMSetTarget(module, TARGET_TRIPLE);
    LLVMSetModuleDataLayout(module, layout);
    LLVMDisposeTargetData(layout);
}

unsigned target_warp_size(struct ir *ir) {
    return ir_module_flag(ir->module, PORTABLE_FLAG_NATIVE_WARP) ? ir->gpu->wave_size : 32;
}
