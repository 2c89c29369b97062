/* Links what the host's OpenMP code calls into its module (frontend/openmp/gomp.h). */
#include "frontend/ir/sides.h"
#include "frontend/openmp/limits.h"
#include "support/toolkit.h"

#include <errno.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <string.h>

#define LIBRARY "libexec/openmp.bc"
#define LOCK_PREFIX ".gomp_critical_user_"

static bool is_entry(LLVMValueRef function) {
    return ir_name_starts(function, "__kmpc_") || ir_name_starts(function, "__tgt_");
}

/* A critical section must also keep out the one of the same name in a file that GCC compiled. */
static void share_locks_with_gcc(struct ir *ir) {
    IR_EACH_GLOBAL (lock, ir->module) {
        const char *name = ir_name(lock);
        if (strncmp(name, LOCK_PREFIX, strlen(LOCK_PREFIX)) != 0) continue;
        if (strcmp(name, LOCK_PREFIX ".var") == 0)
            LLVMReplaceAllUsesWith(lock, LLVMConstNull(ir->ptr));
        else
            ir_rename(lock, arena_copy(ir->arena, name, strlen(name) - strlen(".var")));
    }
}

static void check_entry(struct unit *unit, LLVMValueRef entry, LLVMModuleRef library) {
    bool is_known = LLVMGetNamedFunction(library, ir_name(entry));
    IR_EACH_USE (use, entry) {
        LLVMValueRef call = LLVMGetUser(use);
        if (!is_known) {
            diag_error(unit->job->diag, sides_location(unit, call),
                       "this OpenMP construct is not supported in a CUDA source (it needs %s)",
                       ir_name(entry));
            return;
        }
        if (strcmp(ir_name(entry), "__kmpc_fork_call") == 0 &&
            LLVMConstIntGetZExtValue(LLVMGetOperand(call, 1)) > OPENMP_MOST_SHARED)
            diag_error(unit->job->diag, sides_location(unit, call),
                       "a parallel region in a CUDA source can use at most %d outer variables",
                       OPENMP_MOST_SHARED);
    }
}

bool openmp_link(struct unit *unit) {
    struct ir *ir = &unit->ir;
    const char *path = toolkit_path(ir->arena, LIBRARY);
    struct bytes bitcode;
    LLVMModuleRef library;
    if (!file_read(ir->arena, path, &bitcode))
        return diag_error(ir->diag, NOWHERE, "cannot read '%s': %s", path, strerror(errno));
    if (LLVMParseBitcodeInContext2(
            ir->context,
            LLVMCreateMemoryBufferWithMemoryRange(bitcode.data, bitcode.size, path, false),
            &library))
        return diag_error(ir->diag, NOWHERE, "'%s' is damaged", path);
    IR_EACH_FUNCTION (function, ir->module)
        if (is_entry(function)) check_entry(unit, function, library);
    if (ir->diag->errors) return false;

    share_locks_with_gcc(ir);
    LLVMSetTarget(library, LLVMGetTarget(ir->module));
    if (LLVMLinkModules2(ir->module, library))
        return diag_error(ir->diag, NOWHERE, "cannot link '%s'", path);
    IR_EACH_FUNCTION (function, ir->module)
        if (is_entry(function) && !LLVMIsDeclaration(function))
            LLVMSetLinkage(function, LLVMInternalLinkage);
    return true;
}
