/* LLVM loads each kernel argument in the block that first needs it, so a short kernel waits for
 * memory two or three times before it starts. Here they are all fetched at the entry, where
 * neighbours share an instruction. */
#include "codegen/edit.h"
#include "codegen/passes.h"
#include "support/device_abi.h"
#include "support/ir_build.h"

enum {
    MAX_ARGUMENT_BYTES = 64, /* more would crowd the scalar registers */
    /* One load covers the hidden arguments behind blockDim, blockIdx.x and gridDim.x. */
    WINDOW_WORDS = 8,
    WINDOW_END = offsetof(struct hidden_arguments, global_offset),
    WINDOW_START = WINDOW_END - 4 * WINDOW_WORDS,
};

struct field {
    LLVMValueRef load;
    unsigned offset;
};
typedef LIST(struct field) field_list;

static bool find_field(struct ir *ir, LLVMValueRef inst, struct field *field) {
    if (!LLVMIsALoadInst(inst) || (LLVMTypeOf(inst) != ir->i16 && LLVMTypeOf(inst) != ir->i32))
        return false;
    LLVMValueRef address = LLVMGetOperand(inst, 0);
    if (!LLVMIsAGetElementPtrInst(address) || LLVMGetGEPSourceElementType(address) != ir->i8 ||
        !ir_is_call_to(LLVMGetOperand(address, 0), "llvm.amdgcn.implicitarg.ptr") ||
        !LLVMIsAConstantInt(LLVMGetOperand(address, 1)))
        return false;
    *field = (struct field){inst, LLVMConstIntGetZExtValue(LLVMGetOperand(address, 1))};
    return field->offset >= WINDOW_START && field->offset < WINDOW_END &&
           field->offset % (ir_bit_width(inst) / 8) == 0;
}

/* Makes the fields parts of one load, which it returns. */
static LLVMValueRef load_together(struct ir *ir, field_list fields) {
    unsigned first = WINDOW_END, last = 0, words = 1;
    LIST_EACH (field, fields) {
        if (field->offset / 4 < first) first = field->offset / 4;
        if (field->offset / 4 > last) last = field->offset / 4;
    }
    while (words <= last - first) words *= 2;
    LLVMValueRef hidden = ir_intrinsic(ir, "llvm.amdgcn.implicitarg.ptr", NULL, NULL, 0);
    LLVMValueRef address =
        LLVMBuildInBoundsGEP2(ir->builder, ir->i32, hidden, IR_VALUES(ir_u64(ir, first)), "");
    LLVMValueRef all = LLVMBuildLoad2(
        ir->builder, words > 1 ? LLVMVectorType(ir->i32, words) : ir->i32, address, "");
    LLVMSetAlignment(all, 4);
    LIST_EACH (field, fields) {
        LLVMValueRef word = words > 1 ? ir_element(ir, all, field->offset / 4 - first) : all;
        if (field->offset % 4) word = ir_lshr(ir, word, ir_u32(ir, 16));
        LLVMReplaceAllUsesWith(field->load, ir_resize(ir, word, LLVMTypeOf(field->load)));
    }
    return all;
}

/* An empty statement that needs the values in scalar registers. It touches no memory, and stays
 * because nothing says that it returns. */
static void demand(struct ir *ir, value_list values) {
    struct assembly statement = {"", "", .is_volatile = true};
    for (size_t i = 0; i < values.count; i++)
        statement.constraints = arena_format(ir->arena, i ? "%s,s" : "%ss", statement.constraints);
    LLVMValueRef call = ir_assembly(ir, statement, ir->void_type, values.items, values.count);
    LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex, ir_attribute(ir, "memory", 0));
    LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex, ir_attribute(ir, "nounwind", 0));
}

/* Those that fill one register or two. An aggregate's fields are left to be loaded as needed. */
static value_list plain_arguments(struct ir *ir, LLVMValueRef kernel) {
    value_list found = {0};
    uint64_t total = 0;
    for (unsigned i = 0; i < LLVMCountParams(kernel); i++) {
        LLVMValueRef argument = LLVMGetParam(kernel, i);
        LLVMTypeRef type = LLVMTypeOf(argument);
        if (type != ir->i32 && type != ir->i64 && type != ir->f32 && type != ir->f64 &&
            type != ir_pointer_type(ir, SPACE_GLOBAL))
            continue;
        total += LLVMABISizeOfType(LLVMGetModuleDataLayout(ir->module), type);
        if (total <= MAX_ARGUMENT_BYTES && LLVMGetFirstUse(argument))
            LIST_PUSH(ir->arena, found, argument);
    }
    return found;
}

static void fetch_at_entry(struct ir *ir, LLVMValueRef kernel) {
    field_list fields = {0};
    struct field field;
    IR_EACH_BLOCK (block, kernel)
        IR_EACH_INSTRUCTION (inst, block)
            if (find_field(ir, inst, &field)) LIST_PUSH(ir->arena, fields, field);
    ir_position_after_allocas(ir, kernel);
    value_list values = plain_arguments(ir, kernel);
    if (fields.count) LIST_PUSH(ir->arena, values, load_together(ir, fields));
    if (values.count) demand(ir, values);
    LIST_EACH (each, fields) LLVMInstructionEraseFromParent(each->load);
}

void codegen_gather_arguments(struct ir *ir) {
    IR_EACH_FUNCTION (function, ir->module)
        if (ir_is_kernel(function) && !LLVMIsDeclaration(function)) fetch_at_entry(ir, function);
}
