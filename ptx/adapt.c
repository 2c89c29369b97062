/* PTX passes bits where C++ passes pointers, floats and structs. Once linking has joined the two,
 * a call from one to the other is given its callee's types. */
#include "ptx/operand.h"
#include "ptx/ptx.h"
#include "ptx/signature.h"

static bool is_convertible(struct ir *ir, LLVMTypeRef from, LLVMTypeRef to) {
    if (from == to || (ptx_width_of(ir, from) && ptx_width_of(ir, to))) return true;
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(ir->module);
    return from != ir->void_type && to != ir->void_type &&
           LLVMABISizeOfType(layout, from) == LLVMABISizeOfType(layout, to);
}

/* `index` is that of the value's attributes in the call and the callee. */
static LLVMValueRef convert(struct ir *ir, LLVMValueRef call, LLVMAttributeIndex index,
                            LLVMValueRef value, LLVMTypeRef type) {
    if (LLVMTypeOf(value) == type) return value;
    unsigned signext = ir_attribute_kind("signext");
    if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind &&
        LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMIntegerTypeKind)
        return ir_extend(ir, value, type,
                         LLVMGetCallSiteEnumAttribute(call, index, signext) ||
                             LLVMGetEnumAttributeAtIndex(ir_callee(call), index, signext));
    if (ptx_width_of(ir, type) && ptx_width_of(ir, LLVMTypeOf(value)))
        return ptx_reinterpret(ir, value, type);
    LLVMValueRef memory = ir_alloca(ir, type);
    LLVMSetAlignment(memory, 16);
    LLVMBuildStore(ir->builder, value, memory);
    return LLVMBuildLoad2(ir->builder, type, memory, "");
}

static LLVMValueRef adapt(struct ir *ir, LLVMValueRef call) {
    LLVMValueRef callee = ir_callee(call);
    LLVMTypeRef type = callee ? LLVMGlobalGetValueType(callee) : NULL;
    if (!callee || type == LLVMGetCalledFunctionType(call)) return NULL;
    LLVMValueRef caller = ir_function_of(call);
    unsigned count = LLVMCountParams(callee);
    bool fits = (ir_string_attribute(ir, caller, PTX_FUNCTION_MARK) ||
                 ir_string_attribute(ir, callee, PTX_FUNCTION_MARK)) &&
                count == LLVMGetNumArgOperands(call) &&
                is_convertible(ir, LLVMGetReturnType(type), LLVMTypeOf(call));
    for (unsigned i = 0; fits && i < count; i++)
        fits = is_convertible(ir, LLVMTypeOf(LLVMGetOperand(call, i)),
                              LLVMTypeOf(LLVMGetParam(callee, i)));
    if (!fits) return NULL;
    LLVMValueRef *arguments = arena_alloc(ir->arena, count * sizeof(LLVMValueRef));
    for (unsigned i = 0; i < count; i++)
        arguments[i] =
            convert(ir, call, i + 1, LLVMGetOperand(call, i), LLVMTypeOf(LLVMGetParam(callee, i)));
    LLVMValueRef result = LLVMBuildCall2(ir->builder, type, callee, arguments, count, "");
    return convert(ir, call, LLVMAttributeReturnIndex, result, LLVMTypeOf(call));
}

void ptx_adapt_calls(struct ir *ir) {
    IR_EACH_FUNCTION (function, ir->module) {
        if (!ir_string_attribute(ir, function, PTX_FUNCTION_MARK)) continue;
        ir_rewrite(ir, adapt);
        return;
    }
}
