/* After linking, each direct call must have its callee's type: LLVM takes any other as unreachable,
 * without a word. Its linker merges structs that have the same members, though not in the same way
 * for every module, so a correct call may expect a twin of the struct that its callee returns.
 * Parameters are spared, since structs go by pointer. */
#include "codegen/edit.h"
#include "codegen/passes.h"
#include "ptx/ptx.h"
#include "support/demangle.h"

static bool are_twins(LLVMTypeRef a, LLVMTypeRef b) {
    if (a == b) return true;
    LLVMTypeKind kind = LLVMGetTypeKind(a);
    if ((kind != LLVMStructTypeKind && kind != LLVMArrayTypeKind) || kind != LLVMGetTypeKind(b) ||
        edit_member_count(a) != edit_member_count(b))
        return false;
    for (uint64_t i = 0; i < edit_member_count(a); i++)
        if (!are_twins(edit_member_type(a, i), edit_member_type(b, i))) return false;
    return true;
}

static LLVMValueRef as_twin(struct ir *ir, LLVMValueRef value, LLVMTypeRef type) {
    if (LLVMTypeOf(value) == type) return value;
    LLVMValueRef twin = LLVMGetPoison(type);
    for (unsigned i = 0; i < edit_member_count(type); i++) {
        LLVMValueRef member = LLVMBuildExtractValue(ir->builder, value, i, "");
        member = as_twin(ir, member, edit_member_type(type, i));
        twin = LLVMBuildInsertValue(ir->builder, twin, member, i, "");
    }
    return twin;
}

static LLVMValueRef match_callee(struct ir *ir, LLVMValueRef call) {
    LLVMValueRef callee = ir_callee(call);
    LLVMTypeRef type = callee ? LLVMGlobalGetValueType(callee) : NULL;
    if (!callee || type == LLVMGetCalledFunctionType(call)) return NULL;
    unsigned count = LLVMGetNumArgOperands(call);
    bool fits =
        count == LLVMCountParams(callee) && are_twins(LLVMGetReturnType(type), LLVMTypeOf(call));
    LLVMValueRef *arguments = arena_alloc(ir->arena, count * sizeof(LLVMValueRef));
    for (unsigned i = 0; fits && i < count; i++) {
        arguments[i] = LLVMGetOperand(call, i);
        fits = LLVMTypeOf(arguments[i]) == LLVMTypeOf(LLVMGetParam(callee, i));
    }
    if (fits)
        return as_twin(ir, LLVMBuildCall2(ir->builder, type, callee, arguments, count, ""),
                       LLVMTypeOf(call));
    diag_error(ir->diag, ir_location(ir, call),
               "'%s' is called with other types than it is defined with",
               demangle(ir->arena, ir_name(callee)));
    return NULL;
}

void codegen_match_call_types(struct ir *ir) {
    ptx_adapt_calls(ir);
    ir_rewrite(ir, match_callee);
}
