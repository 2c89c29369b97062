#include "ptx/signature.h"

#include "ptx/variable.h"
#include "support/ir_build.h"

static bool is_in_memory(const struct ptx_variable *variable) {
    return variable->storage == STORAGE_PARAMETER &&
           (variable->dimensions.count || variable->size > 8 || variable->align > variable->size);
}

static LLVMTypeRef value_type(struct ir *ir, const struct ptx_variable *variable) {
    if (!is_in_memory(variable)) return ir_int_type(ir, variable->type->bits * variable->vector);
    return variable->size % 4 ? LLVMArrayType2(ir->i8, variable->size)
                              : LLVMArrayType2(ir->i32, variable->size / 4);
}

static LLVMTypeRef result_type(struct ir *ir, ptx_variable_list results) {
    if (results.count <= 1) return results.count ? value_type(ir, results.items) : ir->void_type;
    LLVMTypeRef *fields = arena_alloc(ir->arena, results.count * sizeof(LLVMTypeRef));
    for (size_t i = 0; i < results.count; i++) fields[i] = value_type(ir, &results.items[i]);
    return LLVMStructTypeInContext(ir->context, fields, results.count, false);
}

LLVMTypeRef ptx_function_type(struct ir *ir, const struct ptx_signature *signature) {
    LIST(LLVMTypeRef) types = {0};
    LIST_EACH (parameter, signature->parameters)
        LIST_PUSH(ir->arena, types, is_in_memory(parameter) ? ir->ptr : value_type(ir, parameter));
    return LLVMFunctionType(result_type(ir, signature->results), types.items, types.count, false);
}

size_t ptx_parameter_attributes(struct ir *ir, const struct ptx_variable *parameter,
                                LLVMAttributeRef attributes[2]) {
    if (!is_in_memory(parameter)) return 0;
    attributes[0] = LLVMCreateTypeAttribute(ir->context, ir_attribute_kind("byval"),
                                            LLVMArrayType2(ir->i8, parameter->size));
    attributes[1] = ir_attribute(ir, "align", parameter->align);
    return 2;
}

void ptx_receive_arguments(struct ptx_function *function, const struct ptx_signature *signature) {
    struct ptx_unit *unit = function->unit;
    LIST_EACH (result, signature->results) {
        struct ptx_symbol *symbol = ptx_declare_variable(unit, result, false);
        LIST_PUSH(unit->ir->arena, function->results, symbol);
    }
    LIST_EACH (parameter, signature->parameters) {
        struct ptx_symbol *symbol = ptx_declare_variable(unit, parameter, false);
        LLVMValueRef argument =
            LLVMGetParam(function->value, parameter - signature->parameters.items);
        if (is_in_memory(parameter))
            symbol->address = argument;
        else
            LLVMBuildStore(unit->ir->builder, argument, ptx_symbol_address(unit, symbol));
    }
}

void ptx_return(struct ptx_function *function) {
    struct ir *ir = function->unit->ir;
    LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(function->value));
    value_list values = {0};
    LIST_EACH (result, function->results) {
        const struct ptx_variable *variable = (*result)->declaration;
        LLVMValueRef address = ptx_symbol_address(function->unit, *result);
        LLVMValueRef value = LLVMBuildLoad2(ir->builder, value_type(ir, variable), address, "");
        LLVMSetAlignment(value, LLVMGetAlignment(address));
        LIST_PUSH(ir->arena, values, value);
    }
    if (type == ir->void_type)
        LLVMBuildRetVoid(ir->builder);
    else if (values.count > 1)
        LLVMBuildAggregateRet(ir->builder, values.items, values.count);
    else
        LLVMBuildRet(ir->builder, values.count ? values.items[0] : LLVMConstNull(type));
}
