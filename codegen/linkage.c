/* A code object is a whole program: it exports its entry points and needs nothing from outside. */
#include "codegen/edit.h"
#include "codegen/join.h"
#include "codegen/passes.h"
#include "support/demangle.h"
#include "support/matrix.h"

#include <llvm-c/Comdat.h>

static void set_linkage(LLVMValueRef global) {
    if (LLVMIsDeclaration(global)) return;
    bool exported = join_is_entry_point(global);
    LLVMSetComdat(global, NULL);
    LLVMSetLinkage(global, exported ? LLVMExternalLinkage : LLVMInternalLinkage);
    LLVMSetVisibility(global, exported ? LLVMProtectedVisibility : LLVMDefaultVisibility);
}

void codegen_internalize(struct ir *ir) {
    edit_drop_symbol_lists(ir);
    if (LLVMGetNamedGlobal(ir->module, "llvm.global_ctors"))
        diag_error(ir->diag, NOWHERE, "a device variable cannot be initialized dynamically");
    IR_EACH_FUNCTION (function, ir->module) set_linkage(function);
    IR_EACH_GLOBAL (global, ir->module) set_linkage(global);
    ir_run_passes(ir, "globaldce");
}

/* Returns false when a use of `value` lies outside every function, as in a table of pointers. */
static bool refuse_uses(struct ir *ir, LLVMValueRef value, const char *message) {
    bool all_in_code = true;
    value_list users = ir_users(ir, value);
    LIST_EACH (user, users) {
        if (LLVMIsAGlobalValue(*user)) {
            all_in_code = false;
        } else if (!LLVMIsAInstruction(*user)) {
            all_in_code &= refuse_uses(ir, *user, message);
        } else {
            LLVMBasicBlockRef block = LLVMGetInstructionParent(*user);
            ir_position_before(ir,
                               LLVMIsAPHINode(*user) ? LLVMGetBasicBlockTerminator(block) : *user);
            ir_refuse(ir, diag_render(ir->arena, ir_location(ir, *user), "error", message));
        }
    }
    return all_in_code;
}

static void refuse_undefined(struct ir *ir, LLVMValueRef global) {
    const char *message = arena_format(
        ir->arena, "the device %s '%s' is not defined; one in another file needs -rdc=true",
        LLVMIsAFunction(global) ? "function" : "variable", demangle(ir->arena, ir_name(global)));
    if (!refuse_uses(ir, global, message)) diag_error(ir->diag, NOWHERE, "%s", message);
}

void codegen_refuse_undefined(struct ir *ir) {
    value_list undefined = {0};
    IR_EACH_FUNCTION (function, ir->module)
        if (LLVMIsDeclaration(function) && !LLVMGetIntrinsicID(function) &&
            !ir_is_refusal(ir, function) &&
            !ir_string_attribute(ir, function, MATRIX_MARKER_ATTRIBUTE))
            LIST_PUSH(ir->arena, undefined, function);
    IR_EACH_GLOBAL (global, ir->module)
        if (LLVMIsDeclaration(global) &&
            LLVMGetPointerAddressSpace(LLVMTypeOf(global)) != SPACE_SHARED)
            LIST_PUSH(ir->arena, undefined, global);
    LIST_EACH (global, undefined) refuse_undefined(ir, *global);
}
