#include "codegen/input.h"

#include "codegen/armour.h"
#include "support/portable.h"

#include <errno.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Linker.h>
#include <string.h>

bool input_read(struct ir *ir, const char *path, struct bytes *contents) {
    if (!file_read(ir->arena, path, contents))
        return diag_error(ir->diag, NOWHERE, "cannot read '%s': %s", path, strerror(errno));
    return armour_unwrap(ir->arena, contents) ||
           diag_error(ir->diag, (struct location){.file = path}, "its bitcode is damaged");
}

bool input_is_llvm(const char *path, struct bytes contents) {
    const char *suffix = strrchr(path, '.');
    return strncmp(contents.data, "BC\xc0\xde", 4) == 0 || (suffix && strcmp(suffix, ".ll") == 0);
}

bool input_parse_portable(struct ir *ir, const char *path, struct bytes contents) {
    struct location file = {.file = path};
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(contents.data, contents.size, "bitcode", true);
    char *problem;
    bool failed = LLVMParseIRInContext2(ir->context, buffer, &ir->module, &problem);
    LLVMDisposeMemoryBuffer(buffer);
    if (failed) return diag_error(ir->diag, file, "this is not valid bitcode: %s", problem);

    unsigned version = ir_module_flag(ir->module, PORTABLE_FLAG_VERSION);
    if (!version || strcmp(LLVMGetTarget(ir->module), PORTABLE_TRIPLE) != 0)
        return diag_error(ir->diag, file, "this is not Carmine's portable bitcode");
    if (version > PORTABLE_VERSION)
        return diag_error(ir->diag, file, "portable bitcode of version %u needs a newer Carmine",
                          version);
    return true;
}

bool input_is_entry_point(LLVMValueRef global) {
    if (LLVMIsDeclaration(global)) return false;
    return LLVMIsAFunction(global) ? ir_is_kernel(global) : LLVMIsExternallyInitialized(global);
}

/* The linker drops what is discardable and unused, but only the host uses an entry point. */
static void pin(LLVMValueRef global) {
    if (!input_is_entry_point(global)) return;
    switch (LLVMGetLinkage(global)) {
    case LLVMLinkOnceODRLinkage: LLVMSetLinkage(global, LLVMWeakODRLinkage); break;
    case LLVMLinkOnceAnyLinkage: LLVMSetLinkage(global, LLVMWeakAnyLinkage); break;
    case LLVMInternalLinkage:
    case LLVMPrivateLinkage: LLVMSetLinkage(global, LLVMExternalLinkage); break;
    default: break;
    }
}

static bool flags_agree(struct ir *ir, LLVMModuleRef program) {
    return ir_module_flag(program, PORTABLE_FLAG_NATIVE_WARP) ==
               ir_module_flag(ir->module, PORTABLE_FLAG_NATIVE_WARP) ||
           diag_error(ir->diag, NOWHERE, "cannot link device code with different --warp-size");
}

bool input_join(struct ir *ir, LLVMModuleRef *program) {
    IR_EACH_FUNCTION (function, ir->module) pin(function);
    IR_EACH_GLOBAL (global, ir->module) pin(global);
    if (*program && !flags_agree(ir, *program)) return false;
    LLVMModuleRef module = ir->module;
    ir->module = NULL;
    if (*program) return !LLVMLinkModules2(*program, module);
    *program = module;
    return true;
}
