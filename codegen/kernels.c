/* Gives each kernel AMDGPU's calling convention. Arguments keep the offsets that they have on
 * NVIDIA, pointers are known to be global, and aggregates are read from the argument segment. */
#include "codegen/by_value.h"
#include "codegen/edit.h"
#include "codegen/passes.h"
#include "support/portable.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>

enum { MAX_BLOCK_SIZE = 1024 };

/* A scalar wider than 8 bytes also goes by reference, as only that states an alignment. */
static struct by_value passed_by_reference(struct ir *ir, LLVMValueRef kernel, unsigned index) {
    struct by_value shape = by_value_parameter(ir, kernel, index);
    LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(kernel, index));
    bool is_wide = LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) > 64;
    return is_wide ? (struct by_value){type, 16} : shape;
}

static LLVMTypeRef signature_of(struct ir *ir, LLVMValueRef kernel) {
    unsigned count = LLVMCountParams(kernel);
    LLVMTypeRef *types = arena_alloc(ir->arena, count * sizeof(LLVMTypeRef));
    for (unsigned i = 0; i < count; i++) {
        types[i] = LLVMTypeOf(LLVMGetParam(kernel, i));
        if (passed_by_reference(ir, kernel, i).type)
            types[i] = ir_pointer_type(ir, SPACE_CONSTANT);
        else if (types[i] == ir->ptr)
            types[i] = ir_pointer_type(ir, SPACE_GLOBAL);
    }
    return LLVMFunctionType(ir->void_type, types, count, false);
}

static void copy_attributes(struct ir *ir, LLVMValueRef from, LLVMValueRef to,
                            LLVMAttributeIndex index) {
    unsigned count = LLVMGetAttributeCountAtIndex(from, index);
    LLVMAttributeRef *attributes = arena_alloc(ir->arena, count * sizeof(LLVMAttributeRef));
    LLVMGetAttributesAtIndex(from, index, attributes);
    for (unsigned i = 0; i < count; i++) LLVMAddAttributeAtIndex(to, index, attributes[i]);
}

static void receive_argument(struct ir *ir, LLVMValueRef old, LLVMValueRef kernel, unsigned index) {
    LLVMValueRef parameter = LLVMGetParam(old, index), argument = LLVMGetParam(kernel, index);
    struct by_value shape = passed_by_reference(ir, old, index);
    if (!shape.type) {
        copy_attributes(ir, old, kernel, index + 1);
        if (LLVMTypeOf(parameter) == ir->ptr)
            argument = LLVMBuildAddrSpaceCast(ir->builder, argument, ir->ptr, "");
        LLVMReplaceAllUsesWith(parameter, argument);
        return;
    }
    LLVMAddAttributeAtIndex(
        kernel, index + 1,
        LLVMCreateTypeAttribute(ir->context, ir_attribute_kind("byref"), shape.type));
    LLVMAddAttributeAtIndex(kernel, index + 1, ir_attribute(ir, "align", shape.alignment));
    if (shape.type == LLVMTypeOf(parameter))
        LLVMReplaceAllUsesWith(parameter, LLVMBuildLoad2(ir->builder, shape.type, argument, ""));
    else
        by_value_copy(ir, shape, parameter, argument);
}

/* The product of an attribute such as "16,16,1", or 0 without one. */
static unsigned long product_of(struct ir *ir, LLVMValueRef kernel, const char *key) {
    const char *text = ir_string_attribute(ir, kernel, key);
    if (!text) return 0;
    char *end;
    unsigned long product = strtoul(text, &end, 10);
    while (*end == ',') product *= strtoul(end + 1, &end, 10);
    return product;
}

static void set_limits(struct ir *ir, LLVMValueRef kernel) {
    unsigned long threads = product_of(ir, kernel, "nvvm.reqntid");
    if (!threads) threads = product_of(ir, kernel, "nvvm.maxntid");
    if (!threads || threads > MAX_BLOCK_SIZE) threads = MAX_BLOCK_SIZE;
    ir_set_string_attribute(ir, kernel, "amdgpu-flat-work-group-size",
                            arena_format(ir->arena, "1,%lu", threads));
    ir_set_string_attribute(ir, kernel, "uniform-work-group-size", "true");

    unsigned long registers = product_of(ir, kernel, PORTABLE_REGISTER_LIMIT);
    /* As ptxas does, raise a limit that leaves no room to work in. */
    enum { MIN_REGISTERS = 32 };
    if (registers && registers < MIN_REGISTERS) registers = MIN_REGISTERS;
    if (registers)
        ir_set_string_attribute(ir, kernel, "amdgpu-num-vgpr",
                                arena_format(ir->arena, "%lu", registers));
}

static void convert(struct ir *ir, LLVMValueRef old) {
    LLVMValueRef kernel = LLVMAddFunction(ir->module, "", signature_of(ir, old));
    edit_take_name(ir, kernel, old);
    LLVMSetFunctionCallConv(kernel, LLVMAMDGPUKERNELCallConv);
    LLVMSetVisibility(kernel, LLVMProtectedVisibility);
    copy_attributes(ir, old, kernel, LLVMAttributeFunctionIndex);
    set_limits(ir, kernel);
    LLVMSetSubprogram(kernel, LLVMGetSubprogram(old));
    for (LLVMBasicBlockRef block; (block = LLVMGetFirstBasicBlock(old));) {
        LLVMRemoveBasicBlockFromParent(block);
        LLVMAppendExistingBasicBlock(kernel, block);
    }
    edit_position_at_entry(ir, kernel);
    for (unsigned i = 0; i < LLVMCountParams(old); i++) receive_argument(ir, old, kernel, i);
    LLVMReplaceAllUsesWith(old, kernel);
    LLVMDeleteFunction(old);
}

void codegen_convert_kernels(struct ir *ir) {
    value_list kernels = {0};
    IR_EACH_FUNCTION (function, ir->module)
        if (ir_is_kernel(function) && !LLVMIsDeclaration(function))
            LIST_PUSH(ir->arena, kernels, function);
    LIST_EACH (kernel, kernels) convert(ir, *kernel);
}
