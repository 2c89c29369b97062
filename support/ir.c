#include "support/ir.h"

#include <assert.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Error.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdlib.h>
#include <string.h>

#define MODULE_FLAGS "llvm.module.flags"

void ir_init(struct ir *ir, struct arena *arena, struct diag *diag) {
    LLVMContextRef context = LLVMContextCreate();
    *ir = (struct ir){
        .arena = arena,
        .diag = diag,
        .context = context,
        .builder = LLVMCreateBuilderInContext(context),
        .void_type = LLVMVoidTypeInContext(context),
        .i1 = LLVMInt1TypeInContext(context),
        .i8 = LLVMInt8TypeInContext(context),
        .i16 = LLVMInt16TypeInContext(context),
        .i32 = LLVMInt32TypeInContext(context),
        .i64 = LLVMInt64TypeInContext(context),
        .f16 = LLVMHalfTypeInContext(context),
        .bf16 = LLVMBFloatTypeInContext(context),
        .f32 = LLVMFloatTypeInContext(context),
        .f64 = LLVMDoubleTypeInContext(context),
        .ptr = LLVMPointerTypeInContext(context, SPACE_GENERIC),
    };
}

void ir_release(struct ir *ir) {
    LLVMDisposeBuilder(ir->builder);
    if (ir->module) LLVMDisposeModule(ir->module);
    LLVMContextDispose(ir->context);
}

value_list ir_instructions(struct ir *ir, LLVMValueRef function) {
    value_list list = {0};
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (inst, block) LIST_PUSH(ir->arena, list, inst);
    return list;
}

value_list ir_users(struct ir *ir, LLVMValueRef value) {
    value_list list = {0};
    IR_EACH_USE (use, value) LIST_PUSH(ir->arena, list, LLVMGetUser(use));
    return list;
}

bool ir_rewrite_function(struct ir *ir, LLVMValueRef function, ir_rewriter *rewriter) {
    bool changed = false;
    value_list instructions = ir_instructions(ir, function);
    LIST_EACH (inst, instructions) {
        ir_position_before(ir, *inst);
        LLVMValueRef replacement = rewriter(ir, *inst);
        if (!replacement) continue;
        if (LLVMTypeOf(*inst) != ir->void_type) LLVMReplaceAllUsesWith(*inst, replacement);
        LLVMInstructionEraseFromParent(*inst);
        changed = true;
    }
    return changed;
}

void ir_rewrite(struct ir *ir, ir_rewriter *rewriter) {
    IR_EACH_FUNCTION (function, ir->module) ir_rewrite_function(ir, function, rewriter);
}

void ir_run_passes(struct ir *ir, const char *passes) { ir_run_function_passes(ir, NULL, passes); }

void ir_run_function_passes(struct ir *ir, LLVMValueRef function, const char *passes) {
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = function ? LLVMRunPassesOnFunction(function, passes, ir->machine, options)
                                  : LLVMRunPasses(ir->module, passes, ir->machine, options);
    LLVMDisposePassBuilderOptions(options);
    if (!error) return;
    diag_error(ir->diag, NOWHERE, "LLVM rejects '%s': %s", passes, LLVMGetErrorMessage(error));
    abort();
}

const char *ir_name(LLVMValueRef value) {
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

bool ir_name_starts(LLVMValueRef value, const char *prefix) {
    return strncmp(ir_name(value), prefix, strlen(prefix)) == 0;
}

void ir_rename(LLVMValueRef value, const char *name) {
    LLVMSetValueName2(value, name, strlen(name));
}

LLVMValueRef ir_function_of(LLVMValueRef inst) {
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(inst));
}

LLVMValueRef ir_callee(LLVMValueRef inst) {
    return LLVMIsACallInst(inst) ? LLVMIsAFunction(LLVMGetCalledValue(inst)) : NULL;
}

bool ir_is_call_to(LLVMValueRef inst, const char *name) {
    LLVMValueRef callee = ir_callee(inst);
    return callee && strcmp(ir_name(callee), name) == 0;
}

bool ir_is_call_to_any(LLVMValueRef inst, const char *prefix) {
    LLVMValueRef callee = ir_callee(inst);
    return callee && ir_name_starts(callee, prefix);
}

bool ir_is_kernel(LLVMValueRef function) {
    unsigned convention = LLVMGetFunctionCallConv(function);
    return convention == LLVMPTXKernelCallConv || convention == LLVMAMDGPUKERNELCallConv;
}

struct location ir_location(struct ir *ir, LLVMValueRef inst) {
    unsigned length = 0;
    const char *file = LLVMGetDebugLocFilename(inst, &length);
    if (!length) return NOWHERE;
    return (struct location){
        .file = arena_copy(ir->arena, file, length),
        .line = LLVMGetDebugLocLine(inst),
        .column = LLVMIsAInstruction(inst) ? LLVMGetDebugLocColumn(inst) : 0,
    };
}

unsigned ir_module_flag(LLVMModuleRef module, const char *name) {
    LLVMMetadataRef flag = LLVMGetModuleFlag(module, name, strlen(name));
    if (!flag) return 0;
    LLVMValueRef wrapped = LLVMMetadataAsValue(LLVMGetModuleContext(module), flag), value;
    if (!LLVMIsAValueAsMetadata(wrapped)) return 0;
    LLVMGetMDNodeOperands(wrapped, &value);
    return LLVMIsAConstantInt(value) ? LLVMConstIntGetZExtValue(value) : 0;
}

void ir_set_module_flag(struct ir *ir, const char *name, unsigned value) {
    enum { BEHAVIOUR_MAX = 7 }; /* LLVMModuleFlagBehavior lacks it */
    LLVMMetadataRef fields[] = {
        LLVMValueAsMetadata(ir_u32(ir, BEHAVIOUR_MAX)),
        LLVMMDStringInContext2(ir->context, name, strlen(name)),
        LLVMValueAsMetadata(ir_u32(ir, value)),
    };
    LLVMMetadataRef flag = LLVMMDNodeInContext2(ir->context, fields, ARRAY_COUNT(fields));
    LLVMAddNamedMetadataOperand(ir->module, MODULE_FLAGS, LLVMMetadataAsValue(ir->context, flag));
}

void ir_change_module_flag(struct ir *ir, LLVMModuleRef module, const char *name, unsigned value) {
    enum { KEY = 1, VALUE, FIELD_COUNT };
    unsigned count = LLVMGetNamedMetadataNumOperands(module, MODULE_FLAGS), length;
    LLVMValueRef *flags = arena_alloc(ir->arena, count * sizeof(LLVMValueRef)), fields[FIELD_COUNT];
    LLVMGetNamedMetadataOperands(module, MODULE_FLAGS, flags);
    for (unsigned i = 0; i < count; i++) {
        if (LLVMGetMDNodeNumOperands(flags[i]) != FIELD_COUNT) continue;
        LLVMGetMDNodeOperands(flags[i], fields);
        const char *key = LLVMGetMDString(fields[KEY], &length);
        if (strcmp(arena_copy(ir->arena, key, length), name) == 0)
            LLVMReplaceMDNodeOperandWith(flags[i], VALUE, LLVMValueAsMetadata(ir_u32(ir, value)));
    }
}

unsigned ir_attribute_kind(const char *name) {
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    assert(kind);
    return kind;
}

unsigned ir_metadata_kind(struct ir *ir, const char *name) {
    return LLVMGetMDKindIDInContext(ir->context, name, strlen(name));
}

unsigned ir_sync_scope(struct ir *ir, const char *name) {
    return LLVMGetSyncScopeID(ir->context, name, strlen(name));
}

LLVMAttributeRef ir_attribute(struct ir *ir, const char *name, uint64_t value) {
    return LLVMCreateEnumAttribute(ir->context, ir_attribute_kind(name), value);
}

void ir_add_function_attribute(struct ir *ir, LLVMValueRef function, const char *name) {
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, ir_attribute(ir, name, 0));
}

bool ir_has_function_attribute(LLVMValueRef function, const char *name) {
    return LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                       ir_attribute_kind(name));
}

void ir_remove_function_attribute(LLVMValueRef function, const char *name) {
    LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, ir_attribute_kind(name));
}

void ir_set_string_attribute(struct ir *ir, LLVMValueRef function, const char *key,
                             const char *value) {
    LLVMAttributeRef attribute =
        LLVMCreateStringAttribute(ir->context, key, strlen(key), value, strlen(value));
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute);
}

const char *ir_string_attribute(struct ir *ir, LLVMValueRef function, const char *key) {
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key, strlen(key));
    if (!attribute) return NULL;
    unsigned length;
    const char *value = LLVMGetStringAttributeValue(attribute, &length);
    return arena_copy(ir->arena, value, length);
}

void ir_position_before(struct ir *ir, LLVMValueRef inst) {
    LLVMPositionBuilderBefore(ir->builder, inst);
    LLVMSetCurrentDebugLocation2(ir->builder, LLVMInstructionGetDebugLoc(inst));
}

void ir_position_after_allocas(struct ir *ir, LLVMValueRef function) {
    LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
    while (LLVMIsAAllocaInst(first)) first = LLVMGetNextInstruction(first);
    ir_position_before(ir, first);
}

LLVMValueRef ir_u32(struct ir *ir, uint32_t value) { return LLVMConstInt(ir->i32, value, false); }

LLVMValueRef ir_u64(struct ir *ir, uint64_t value) { return LLVMConstInt(ir->i64, value, false); }

LLVMTypeRef ir_pointer_type(struct ir *ir, enum address_space space) {
    return LLVMPointerTypeInContext(ir->context, space);
}

LLVMValueRef ir_alloca(struct ir *ir, LLVMTypeRef type) {
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(ir->builder));
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(ir->context);
    LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
    LLVMValueRef variable = LLVMBuildAlloca(builder, type, "");
    LLVMDisposeBuilder(builder);
    return variable;
}

static LLVMTypeRef signature_for(struct ir *ir, LLVMTypeRef result, LLVMValueRef *arguments,
                                 size_t count) {
    LLVMTypeRef *parameters = arena_alloc(ir->arena, count * sizeof(LLVMTypeRef));
    for (size_t i = 0; i < count; i++) parameters[i] = LLVMTypeOf(arguments[i]);
    return LLVMFunctionType(result, parameters, count, false);
}

LLVMValueRef ir_assembly(struct ir *ir, struct assembly assembly, LLVMTypeRef result,
                         LLVMValueRef *arguments, size_t count) {
    LLVMTypeRef type = signature_for(ir, result, arguments, count);
    LLVMValueRef statement = LLVMGetInlineAsm(
        type, assembly.text, strlen(assembly.text), assembly.constraints,
        strlen(assembly.constraints), assembly.is_volatile, false, LLVMInlineAsmDialectATT, false);
    return LLVMBuildCall2(ir->builder, type, statement, arguments, count, "");
}

LLVMValueRef ir_call(struct ir *ir, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                     size_t count) {
    LLVMTypeRef type = signature_for(ir, result, arguments, count);
    LLVMValueRef function = LLVMGetNamedFunction(ir->module, name);
    if (!function) {
        function = LLVMAddFunction(ir->module, name, type);
        if (!LLVMGetIntrinsicID(function)) ir_add_function_attribute(ir, function, "convergent");
    }
    return LLVMBuildCall2(ir->builder, type, function, arguments, count, "");
}

LLVMValueRef ir_intrinsic(struct ir *ir, const char *name, LLVMTypeRef overload,
                          LLVMValueRef *arguments, size_t count) {
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    assert(id);
    LLVMValueRef function =
        LLVMGetIntrinsicDeclaration(ir->module, id, &overload, overload != NULL);
    return LLVMBuildCall2(ir->builder, LLVMGlobalGetValueType(function), function, arguments, count,
                          "");
}
