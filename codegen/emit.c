#include "codegen/emit.h"

#include "codegen/armour.h"
#include "codegen/passes.h"
#include "support/config.h"
#include "support/portable.h"
#include "support/process.h"

#include <errno.h>
#include <llvm-c/BitWriter.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static struct bytes take_buffer(struct ir *ir, LLVMMemoryBufferRef buffer) {
    size_t size = LLVMGetBufferSize(buffer);
    struct bytes contents = {arena_copy(ir->arena, LLVMGetBufferStart(buffer), size), size};
    LLVMDisposeMemoryBuffer(buffer);
    return contents;
}

static bool run_back_end(struct ir *ir, LLVMCodeGenFileType type, struct bytes *result) {
    char *problem;
    LLVMMemoryBufferRef buffer;
    if (LLVMTargetMachineEmitToMemoryBuffer(ir->machine, ir->module, type, &problem, &buffer))
        return diag_error(ir->diag, NOWHERE, "%s", problem);
    *result = take_buffer(ir, buffer);
    return ir->diag->errors == 0;
}

/* lld reads and writes files in memory, so that none can be left behind. */
static bool link_object(struct ir *ir, struct bytes object, struct bytes *result) {
    int input = memfd_create("object", 0), output = memfd_create("code-object", 0);
    const char *input_path = arena_format(ir->arena, "/proc/self/fd/%d", input);
    const char *output_path = arena_format(ir->arena, "/proc/self/fd/%d", output);
    /* A variant's variables are left to the loader. */
    const char *undefined =
        ir_module_flag(ir->module, CODEGEN_FLAG_OVERFLOWS) ? "-zundefs" : "--no-undefined";
    const char *words[] = {CARMINE_LLD, "-shared", undefined, "--threads=1", input_path, "-o", "-"};
    int status = -1;
    if (input >= 0 && output >= 0 && file_write(input_path, object))
        status = process_run((string_list){words, ARRAY_COUNT(words), 0},
                             (struct redirection){.output = output_path});
    if (status == 0 && !file_read(ir->arena, output_path, result)) status = -1;
    if (status < 0)
        diag_error(ir->diag, NOWHERE, "cannot run %s: %s", CARMINE_LLD, strerror(errno));
    if (status > 0) diag_error(ir->diag, NOWHERE, "linking the code object failed");
    close(input);
    close(output);
    return status == 0;
}

bool emit_module(struct ir *ir, enum emit_kind kind, struct bytes *result) {
    switch (kind) {
    case EMIT_CODE_OBJECT:
        return run_back_end(ir, LLVMObjectFile, result) && link_object(ir, *result, result);
    case EMIT_ASSEMBLY: return run_back_end(ir, LLVMAssemblyFile, result);
    case EMIT_BITCODE:
    case EMIT_ARMOURED:
        *result = take_buffer(ir, LLVMWriteBitcodeToMemoryBuffer(ir->module));
        if (kind == EMIT_ARMOURED) *result = armour_wrap(ir, *result);
        return true;
    case EMIT_IR: break;
    }
    char *text = LLVMPrintModuleToString(ir->module);
    *result = (struct bytes){arena_copy(ir->arena, text, strlen(text)), strlen(text)};
    LLVMDisposeMessage(text);
    return true;
}
