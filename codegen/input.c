#include "codegen/input.h"

#include "codegen/armour.h"
#include "support/portable.h"

#include <errno.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/IRReader.h>
#include <string.h>

bool input_read(struct ir *ir, const char *path, struct bytes *contents) {
    if (!file_read(ir->arena, path, contents))
        return diag_error(ir->diag, NOWHERE, "cannot read '%s': %s", path, strerror(errno));
    return armour_unwrap(ir->arena, contents) ||
           diag_error(ir->diag, (struct location){.file = path}, "its bitcode is damaged");
}

static bool is_bitcode(struct bytes contents) { return bytes_start_with(contents, "BC\xc0\xde"); }

bool input_is_llvm(const char *path, struct bytes contents) {
    const char *suffix = strrchr(path, '.');
    return is_bitcode(contents) || (suffix && strcmp(suffix, ".ll") == 0);
}

static bool check_portable(struct ir *ir, const char *path) {
    struct location file = {.file = path};
    unsigned version = ir_module_flag(ir->module, PORTABLE_FLAG_VERSION);
    if (!version || strcmp(LLVMGetTarget(ir->module), PORTABLE_TRIPLE) != 0)
        return diag_error(ir->diag, file, "this is not Carmine's portable bitcode");
    if (version > PORTABLE_VERSION)
        return diag_error(ir->diag, file, "portable bitcode of version %u needs a newer Carmine",
                          version);
    return true;
}

bool input_parse_portable(struct ir *ir, const char *path, struct bytes contents) {
    struct location file = {.file = path};
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(contents.data, contents.size, "bitcode", true);
    char *problem;
    bool failed = LLVMParseIRInContext2(ir->context, buffer, &ir->module, &problem);
    LLVMDisposeMemoryBuffer(buffer);
    if (failed) return diag_error(ir->diag, file, "this is not valid bitcode: %s", problem);
    return check_portable(ir, path);
}

bool input_open_portable(struct ir *ir, const char *path, struct bytes contents) {
    if (!is_bitcode(contents)) return input_parse_portable(ir, path, contents);
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(contents.data, contents.size, "bitcode", false);
    /* It gives its reason through the context. */
    if (LLVMGetBitcodeModuleInContext2(ir->context, buffer, &ir->module))
        return diag_error(ir->diag, (struct location){.file = path}, "this is not valid bitcode");
    return check_portable(ir, path);
}
