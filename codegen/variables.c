/* Puts each global variable where AMDGPU wants it. */
#include "codegen/edit.h"
#include "codegen/passes.h"
#include "codegen/target.h"
#include "support/device_abi.h"
#include "support/nested_abi.h"
#include "support/portable.h"

/* That of the widest LDS access. On NVIDIA too, `extern __shared__` arrays start at one address
 * that has it. */
enum { SHARED_ALIGNMENT = 16 };

static void settle_static_shared(struct ir *ir, LLVMValueRef variable) {
    LLVMTypeRef type = LLVMGlobalGetValueType(variable);
    LLVMSetInitializer(variable, LLVMGetUndef(type));
    /* The back end raises it anyway, but too late for the optimiser to join accesses. */
    if (LLVMABISizeOfType(LLVMGetModuleDataLayout(ir->module), type) >= SHARED_ALIGNMENT &&
        LLVMGetAlignment(variable) < SHARED_ALIGNMENT)
        LLVMSetAlignment(variable, SHARED_ALIGNMENT);
}

static void merge_dynamic_shared(struct ir *ir, LLVMValueRef array, LLVMValueRef *merged) {
    if (!*merged) {
        *merged = LLVMAddGlobalInAddressSpace(ir->module, LLVMArrayType2(ir->i8, 0),
                                              "__carmine_dynamic_shared", SPACE_SHARED);
        LLVMSetAlignment(*merged, SHARED_ALIGNMENT);
    }
    if (LLVMGetAlignment(array) > LLVMGetAlignment(*merged))
        LLVMSetAlignment(*merged, LLVMGetAlignment(array));
    LLVMReplaceAllUsesWith(array, *merged);
    LLVMDeleteGlobal(array);
}

/* String literals, vtables and the like come in the generic space. */
static void give_address_space(struct ir *ir, LLVMValueRef global) {
    enum address_space space = LLVMIsGlobalConstant(global) ? SPACE_CONSTANT : SPACE_GLOBAL;
    edit_replace_global(ir, global, LLVMGetInitializer(global), space);
}

static bool counts_at_barriers(struct ir *ir) {
    return LLVMGetNamedFunction(ir->module, "__carmine_barrier_popc") ||
           LLVMGetNamedFunction(ir->module, "__carmine_barrier_and") ||
           LLVMGetNamedFunction(ir->module, "__carmine_barrier_or");
}

void codegen_place_variables(struct ir *ir) {
    value_list globals = {0};
    IR_EACH_GLOBAL (global, ir->module) LIST_PUSH(ir->arena, globals, global);
    LLVMValueRef dynamic_shared = NULL;
    LIST_EACH (each, globals) {
        LLVMValueRef global = *each;
        LLVMSetSection(global, "");
        /* The host may write it, so it must not lie in a read-only segment. */
        if (LLVMIsExternallyInitialized(global)) LLVMSetGlobalConstant(global, false);
        unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(global));
        if (space == SPACE_GENERIC)
            give_address_space(ir, global);
        else if (space == SPACE_SHARED && LLVMIsDeclaration(global))
            merge_dynamic_shared(ir, global, &dynamic_shared);
        else if (space == SPACE_SHARED)
            settle_static_shared(ir, global);
    }
    if (dynamic_shared && counts_at_barriers(ir))
        ir_set_module_flag(ir, CODEGEN_FLAG_BORROWS_WORD, true);
}

static uint32_t features_of(struct ir *ir) {
    uint32_t features = 0;
    if (ir_module_flag(ir->module, CODEGEN_FLAG_BORROWS_WORD))
        features |= DEVICE_FEATURE_BORROWS_WORD;
    IR_EACH_FUNCTION (function, ir->module)
        if (ir_name_starts(function, NESTED_FUNCTION_PREFIX)) features |= DEVICE_FEATURE_NESTED;
    return features;
}

void codegen_describe_module(struct ir *ir) {
    struct device_module description = {
        .abi_version = DEVICE_ABI_VERSION,
        .arch = ir_module_flag(ir->module, PORTABLE_FLAG_ARCH),
        .warp_size = target_warp_size(ir),
        .features = features_of(ir),
    };
    LLVMValueRef bytes = LLVMConstStringInContext2(ir->context, (const char *)&description,
                                                   sizeof description, true);
    LLVMValueRef symbol = LLVMAddGlobalInAddressSpace(ir->module, LLVMTypeOf(bytes),
                                                      DEVICE_MODULE_SYMBOL, SPACE_CONSTANT);
    LLVMSetInitializer(symbol, bytes);
    LLVMSetGlobalConstant(symbol, true);
    LLVMSetAlignment(symbol, _Alignof(struct device_module));
    LLVMSetVisibility(symbol, LLVMProtectedVisibility);
}
