/* Any text, as a module or as inline asm, gives errors or valid IR. */
#include "ptx/ptx.h"
#include "tests/fuzz/fuzz.h"
#include "tests/ptx/empty_module.h"

#include <llvm-c/Analysis.h>
#include <string.h>

/* A kernel with the text as two asm statements, split at its first vertical tab. */
static void add_asm(struct ir *ir, struct bytes text) {
    LLVMTypeRef types[] = {ir->i32, ir->i32, ir->ptr, ir->f32, ir->i16, ir->i32};
    LLVMValueRef kernel = LLVMAddFunction(
        ir->module, "k", LLVMFunctionType(ir->void_type, types, ARRAY_COUNT(types), false));
    LLVMValueRef operands[ARRAY_COUNT(types)];
    LLVMGetParams(kernel, operands);
    operands[5] = ir_u32(ir, 16);
    LLVMPositionBuilderAtEnd(ir->builder, LLVMAppendBasicBlockInContext(ir->context, kernel, ""));
    LLVMTypeRef signature = LLVMFunctionType(ir->i32, types, ARRAY_COUNT(types), false);
    const char *constraints = "=r,r,r,l,f,h,n", *split = memchr(text.data, '\v', text.size);
    size_t first = split ? (size_t)(split - text.data) : text.size;
    struct bytes parts[] = {{text.data, first}, {text.data + first, text.size - first}};
    for (int i = 0; i < 2; i++) {
        LLVMValueRef statement =
            LLVMGetInlineAsm(signature, parts[i].data, parts[i].size, constraints,
                             strlen(constraints), true, false, LLVMInlineAsmDialectATT, false);
        operands[0] =
            LLVMBuildCall2(ir->builder, signature, statement, operands, ARRAY_COUNT(operands), "");
    }
    LLVMBuildRetVoid(ir->builder);
}

void fuzz(struct arena *arena, struct diag *diag, struct bytes input) {
    struct ir ir;
    start_empty_module(&ir, arena, diag);
    if (input.size && input.data[0] == '.') {
        CHECK(ptx_translate_module(&ir, "fuzz.ptx", input) == !diag->errors);
    } else {
        add_asm(&ir, input);
        ptx_lower_inline(&ir);
    }
    CHECK(diag->errors || !LLVMVerifyModule(ir.module, LLVMPrintMessageAction, NULL));
    ir_release(&ir);
}
