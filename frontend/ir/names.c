/* NVRTC's name expressions. The source ends with a variable for each, which holds its address. */
#include "frontend/ir/unit.h"
#include "support/name_expression.h"

#include <errno.h>
#include <string.h>

/* The program asks for the name in order to look the variable up. */
static void show_to_runtime(struct unit *unit, LLVMValueRef variable) {
    if (LLVMIsDeclaration(variable)) return;
    if (LLVMGetLinkage(variable) == LLVMInternalLinkage && unit->job->rdc) {
        unsigned marks = unit_marks(unit, variable);
        ir_rename(variable, unit_make_unique(unit, ir_name(variable)));
        *table_at(unit->job->arena, &unit->marks, unit_key(variable)) = marks;
    }
    if (LLVMGetLinkage(variable) == LLVMInternalLinkage)
        LLVMSetLinkage(variable, LLVMExternalLinkage);
    if (LLVMGetLinkage(variable) == LLVMLinkOnceODRLinkage)
        LLVMSetLinkage(variable, LLVMWeakODRLinkage);
    LLVMSetExternallyInitialized(variable, true);
}

bool names_write(struct unit *unit) {
    struct arena *arena = unit->job->arena;
    const char *lines = "";
    for (size_t i = 0;; i++) {
        LLVMValueRef holder =
            LLVMGetNamedGlobal(unit->ir.module, arena_format(arena, NAME_EXPRESSION_VARIABLE, i));
        if (!holder) break;
        LLVMValueRef named = LLVMGetInitializer(holder);
        while (LLVMIsAConstantExpr(named) && LLVMGetConstOpcode(named) == LLVMAddrSpaceCast)
            named = LLVMGetOperand(named, 0);
        bool is_variable = LLVMIsAGlobalVariable(named) && unit_marks(unit, named);
        if (!is_variable && !(LLVMIsAFunction(named) && ir_is_kernel(named)))
            return diag_error(
                unit->job->diag, (struct location){.file = NAME_EXPRESSION_FILE, .line = i + 1},
                "a name expression must name a kernel, or give the address of a device variable");
        if (is_variable) show_to_runtime(unit, named);
        lines = arena_format(arena, "%s%s\n", lines, ir_name(named));
        LLVMDeleteGlobal(holder);
    }
    return file_write(unit->job->names, (struct bytes){lines, strlen(lines)}) ||
           diag_error(unit->job->diag, NOWHERE, "cannot write '%s': %s", unit->job->names,
                      strerror(errno));
}
