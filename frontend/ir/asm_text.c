/* PTX's constraint `C`: the operand is a constant string that becomes part of the text. */
#include "frontend/ir/sides.h"

#include <stdlib.h>
#include <string.h>

typedef LIST(char) text_buffer;

static void append(struct arena *arena, text_buffer *buffer, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) LIST_PUSH(arena, *buffer, text[i]);
}

static const char *constant_string(LLVMValueRef value) {
    while (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMAddrSpaceCast)
        value = LLVMGetOperand(value, 0);
    LLVMValueRef array = LLVMIsAGlobalVariable(value) ? LLVMGetInitializer(value) : NULL;
    if (array && LLVMIsNull(array)) return "";
    size_t size;
    if (!array || !LLVMIsAConstantDataSequential(array) || !LLVMIsConstantString(array))
        return NULL;
    const char *text = LLVMGetAsString(array, &size);
    return memchr(text, 0, size) ? text : NULL;
}

/* In LLVM's spelling an operand is $N, and a dollar $$. */
static char *substitute(struct arena *arena, const char *text, unsigned operand,
                        const char *string) {
    text_buffer result = {0};
    while (*text) {
        char *end = (char *)text + 1 + (text[0] == '$' && text[1] == '$');
        bool is_operand = text[0] == '$' && text[1] >= '0' && text[1] <= '9';
        if (is_operand && strtoul(text + 1, &end, 10) == operand)
            append(arena, &result, string, strlen(string));
        else
            append(arena, &result, text, end - text);
        text = end;
    }
    return arena_copy(arena, result.items, result.count);
}

static void paste_into(struct unit *unit, LLVMValueRef call, LLVMValueRef old) {
    struct ir *ir = &unit->ir;
    size_t length;
    const char *borrowed = LLVMGetInlineAsmConstraintString(old, &length);
    if (!memchr(borrowed, *TEXT_CONSTRAINT, length)) return;
    char *constraints = arena_copy(ir->arena, borrowed, length);
    borrowed = LLVMGetInlineAsmAsmString(old, &length);
    char *text = arena_copy(ir->arena, borrowed, length);
    unsigned operand = 0, argument = 0;
    for (char *c = constraints; c; c = strchr(c, ','), c += c != NULL, operand++) {
        if (*c == *TEXT_CONSTRAINT) {
            const char *string = constant_string(LLVMGetOperand(call, argument));
            if (!string) {
                diag_error(ir->diag, sides_location(unit, call),
                           "an operand with the constraint 'C' must be a constant array of char");
                return;
            }
            text = substitute(ir->arena, text, operand, string);
            LLVMSetOperand(call, argument, LLVMConstNull(ir->ptr));
            *c = 'l';
        }
        argument += *c != '=' || c[1] == '*';
    }
    LLVMSetOperand(call, LLVMGetNumOperands(call) - 1,
                   LLVMGetInlineAsm(LLVMGetInlineAsmFunctionType(old), text, strlen(text),
                                    constraints, strlen(constraints),
                                    LLVMGetInlineAsmHasSideEffects(old), false,
                                    LLVMInlineAsmDialectATT, false));
}

void asm_text_paste(struct unit *unit) {
    IR_EACH_FUNCTION (function, unit->ir.module)
        IR_EACH_BLOCK (block, function)
            IR_EACH_INSTRUCTION (inst, block)
                if (LLVMIsACallInst(inst) && LLVMIsAInlineAsm(LLVMGetCalledValue(inst)))
                    paste_into(unit, inst, LLVMGetCalledValue(inst));
}
