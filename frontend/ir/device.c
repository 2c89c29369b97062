/* Makes portable bitcode of what Clang emits for the device. */
#include "frontend/ir/sides.h"
#include "support/portable.h"

#include <llvm-c/Comdat.h>
#include <stdlib.h>
#include <string.h>

/* Clang renames a static variable once host code has used it, and by then device code may have
 * declared it under its plain name. */
static void name_static(struct unit *unit, LLVMValueRef global) {
    const char *plain, *unique = unit_unique_name(unit, ir_name(global), &plain);
    if (!unique) return;
    unsigned marks = unit_marks(unit, global);
    LLVMValueRef earlier = LLVMIsAFunction(global) ? LLVMGetNamedFunction(unit->ir.module, plain)
                                                   : LLVMGetNamedGlobal(unit->ir.module, plain);
    if (earlier) unit_replace(unit, earlier, global);
    ir_rename(global, unique);
    LLVMSetComdat(global, NULL);
    *table_at(unit->job->arena, &unit->marks, unit_key(global)) = marks;
}

static void prepare_function(struct unit *unit, LLVMValueRef function) {
    name_static(unit, function);
    if (ir_is_kernel(function)) {
        if (LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)))
            diag_error(unit->job->diag, sides_location(unit, function),
                       "a kernel cannot have an ellipsis");
        ir_remove_function_attribute(function, "noinline");
        if (LLVMGetLinkage(function) == LLVMLinkOnceODRLinkage)
            LLVMSetLinkage(function, LLVMWeakODRLinkage);
    }
    /* A program's own operator new is the host's, and the device keeps the library's. */
    if (!LLVMIsDeclaration(function) && sides_is_allocator(ir_name(function)) &&
        !(unit_marks(unit, function) & MARKED_DEVICE)) {
        const char *name = arena_format(unit->job->arena, "%s", ir_name(function));
        ir_rename(function, "");
        LLVMReplaceAllUsesWith(
            function, LLVMAddFunction(unit->ir.module, name, LLVMGlobalGetValueType(function)));
    }
}

/* Copying an uninitialised bool, as an asm output's first value is, does no harm on NVIDIA. */
static void allow_undefined_loads(struct ir *ir) {
    unsigned noundef = ir_metadata_kind(ir, "noundef");
    IR_EACH_FUNCTION (function, ir->module)
        IR_EACH_BLOCK (block, function)
            IR_EACH_INSTRUCTION (inst, block)
                if (LLVMIsALoadInst(inst)) LLVMSetMetadata(inst, noundef, NULL);
}

static void set_module_flags(struct ir *ir, const struct job *job) {
    const struct {
        const char *name;
        unsigned value;
    } flags[] = {
        {PORTABLE_FLAG_VERSION, PORTABLE_VERSION},
        {PORTABLE_FLAG_ARCH, strtoul(job->arch, NULL, 10)},
        {PORTABLE_FLAG_DEBUG, job->debug      ? PORTABLE_DEBUG_FULL
                              : job->lineinfo ? PORTABLE_DEBUG_LINES
                                              : PORTABLE_DEBUG_NONE},
        {PORTABLE_FLAG_FLUSH_DENORMALS, job->ftz},
        {PORTABLE_FLAG_APPROXIMATE_DIVIDE, job->approximate_divide},
        {PORTABLE_FLAG_APPROXIMATE_ROOT, job->approximate_root},
        {PORTABLE_FLAG_FAST_MATH, job->fast_math},
        {PORTABLE_FLAG_NO_FMA, job->no_fma},
        {PORTABLE_FLAG_MAX_REGISTERS, strtoul(job->max_registers, NULL, 10)},
        {PORTABLE_FLAG_NATIVE_WARP, job->native_warp},
    };
    for (size_t i = 0; i < ARRAY_COUNT(flags); i++)
        if (flags[i].value) ir_set_module_flag(ir, flags[i].name, flags[i].value);
    /* Under -fshort-wchar LLVM would refuse to link the device library. It needs the flag only to
     * fold wcslen, which the device lacks. */
    ir_change_module_flag(ir, ir->module, "wchar_size", 4);
}

bool device_finish(struct unit *unit) {
    unit_take_marks(unit);
    sides_index(unit);
    unit_delete_global(unit, "llvm.used");
    unit_delete_global(unit, "llvm.compiler.used");
    IR_EACH_GLOBAL (variable, unit->ir.module) name_static(unit, variable);
    IR_EACH_FUNCTION (function, unit->ir.module) prepare_function(unit, function);
    variables_place(unit);
    launches_lower(unit);
    if (unit->job->names && !names_write(unit)) return false;
    if (!reach_check(unit) || !variables_lower(unit)) return false;
    asm_text_paste(unit);
    long_double_narrow(&unit->ir);
    allow_undefined_loads(&unit->ir);
    set_module_flags(&unit->ir, unit->job);
    return true;
}
