#include "codegen/input.h"

#include "codegen/armour.h"
#include "support/portable.h"

#include <errno.h>
#include <llvm-c/IRReader.h>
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
