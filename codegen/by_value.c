/* AMDGPU passes byval only on the stack, which a generic pointer need not point to. So the callee
 * makes the copy, which also serves indirect calls and vanishes where it is only read. */
#include "codegen/by_value.h"

#include "codegen/edit.h"
#include "codegen/passes.h"

struct by_value by_value_parameter(struct ir *ir, LLVMValueRef function, unsigned index) {
    LLVMAttributeRef byval =
        LLVMGetEnumAttributeAtIndex(function, index + 1, ir_attribute_kind("byval"));
    if (!byval) return (struct by_value){0};
    LLVMAttributeRef align =
        LLVMGetEnumAttributeAtIndex(function, index + 1, ir_attribute_kind("align"));
    LLVMTypeRef type = LLVMGetTypeAttributeValue(byval);
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(ir->module);
    return (struct by_value){type, align ? LLVMGetEnumAttributeValue(align)
                                         : LLVMABIAlignmentOfType(layout, type)};
}

void by_value_copy(struct ir *ir, struct by_value shape, LLVMValueRef parameter,
                   LLVMValueRef source) {
    LLVMValueRef copy = LLVMBuildAlloca(ir->builder, shape.type, "");
    LLVMSetAlignment(copy, shape.alignment);
    LLVMReplaceAllUsesWith(parameter,
                           LLVMBuildPointerCast(ir->builder, copy, LLVMTypeOf(parameter), ""));
    uint64_t size = LLVMABISizeOfType(LLVMGetModuleDataLayout(ir->module), shape.type);
    LLVMBuildMemCpy(ir->builder, copy, shape.alignment, source, shape.alignment, ir_u64(ir, size));
}

static const char *const stack_attributes[] = {"byval", "sret"};

static LLVMValueRef strip_call(struct ir *ir, LLVMValueRef inst) {
    (void)ir;
    if (!LLVMIsACallInst(inst)) return NULL;
    for (unsigned index = 1; index <= LLVMGetNumArgOperands(inst); index++)
        for (size_t i = 0; i < ARRAY_COUNT(stack_attributes); i++)
            LLVMRemoveCallSiteEnumAttribute(inst, index, ir_attribute_kind(stack_attributes[i]));
    return NULL;
}

static void copy_parameters(struct ir *ir, LLVMValueRef function) {
    for (unsigned index = 0; index < LLVMCountParams(function); index++) {
        struct by_value shape = by_value_parameter(ir, function, index);
        for (size_t i = 0; i < ARRAY_COUNT(stack_attributes); i++)
            LLVMRemoveEnumAttributeAtIndex(function, index + 1,
                                           ir_attribute_kind(stack_attributes[i]));
        if (!shape.type || LLVMIsDeclaration(function)) continue;
        edit_position_at_entry(ir, function);
        by_value_copy(ir, shape, LLVMGetParam(function, index), LLVMGetParam(function, index));
    }
}

void codegen_copy_by_value(struct ir *ir) {
    IR_EACH_FUNCTION (function, ir->module)
        if (!ir_is_kernel(function)) copy_parameters(ir, function);
    ir_rewrite(ir, strip_call);
}
