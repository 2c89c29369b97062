#include "ptx/asm.h"

#include "ptx/operand.h"

#include <ctype.h>
#include <stdlib.h>

typedef LIST(char) text_buffer;

static LLVMTypeRef output_type(LLVMValueRef call, size_t index) {
    LLVMTypeRef type = LLVMTypeOf(call);
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(type, index)
                                                       : type;
}

/* LLVM lists outputs ("=r"), inputs ("r", or "0" for output 0's first value) and clobbers. Returns
 * false where an operand lives in memory. */
static bool read_constraints(struct ir *ir, struct ptx_asm *statement) {
    LLVMValueRef call = statement->source.call;
    size_t length;
    const char *list = LLVMGetInlineAsmConstraintString(LLVMGetCalledValue(call), &length);
    char *rest = arena_copy(ir->arena, list, length);
    bool is_in_registers = true;
    int argument = 0;
    for (const char *code; (code = strsep(&rest, ",")) && *code && *code != '~';) {
        struct ptx_asm_operand operand = {.argument = -1,
                                          .is_immediate = *code == 'n' || *code == 'i'};
        bool is_indirect = strchr(code, '*');
        if (*code == '=' && !is_indirect) {
            operand.is_output = true;
            operand.type = output_type(call, statement->output_count++);
        } else {
            operand.argument = argument++;
            operand.type = LLVMTypeOf(LLVMGetOperand(call, operand.argument));
            size_t tied = isdigit((unsigned char)*code) ? strtoul(code, NULL, 10) : SIZE_MAX;
            if (tied < statement->output_count)
                statement->operands.items[tied].argument = operand.argument;
        }
        is_in_registers &= !is_indirect && ptx_width_of(ir, operand.type);
        LIST_PUSH(ir->arena, statement->operands, operand);
    }
    return is_in_registers;
}

static const char *operand_text(struct ir *ir, const struct ptx_asm *statement, size_t index) {
    const struct ptx_asm_operand *operand =
        index < statement->operands.count ? &statement->operands.items[index] : NULL;
    LLVMValueRef value = operand && operand->is_immediate
                             ? LLVMGetOperand(statement->source.call, operand->argument)
                             : NULL;
    if (!LLVMIsAConstantInt(value) || ir_bit_width(value) > 64)
        return arena_format(ir->arena, "%%%zu", index);
    return arena_format(ir->arena, "%lld",
                        ir_bit_width(value) == 1 ? !LLVMIsNull(value)
                                                 : LLVMConstIntGetSExtValue(value));
}

/* What follows a `$` in LLVM's spelling of the text. Moves past it. */
static const char *expand_escape(struct ir *ir, const struct ptx_asm *statement,
                                 const char **cursor, size_t serial) {
    const char *start = *cursor, *escapes = "$(|)",
               *escape = *start ? strchr(escapes, *start) : NULL;
    if (escape) {
        ++*cursor;
        return (const char *[]){"$", "{", "|", "}"}[escape - escapes];
    }
    if (*start == '{' && strchr(start, '}')) {
        *cursor = strchr(start, '}') + 1;
        if (strncmp(start, "{:uid}", 6) == 0) return arena_format(ir->arena, "%zu", serial);
        return operand_text(ir, statement, strtoul(start + 1, NULL, 10));
    }
    return isdigit((unsigned char)*start)
               ? operand_text(ir, statement, strtoul(start, (char **)cursor, 10))
               : "$";
}

static struct bytes expand_text(struct ir *ir, const struct ptx_asm *statement, size_t serial) {
    size_t length;
    const char *raw =
        LLVMGetInlineAsmAsmString(LLVMGetCalledValue(statement->source.call), &length);
    text_buffer text = {0};
    for (const char *cursor = arena_copy(ir->arena, raw, length); *cursor;) {
        const char *piece = (char[]){*cursor++, '\0'};
        if (*piece == '$') piece = expand_escape(ir, statement, &cursor, serial);
        for (; *piece; piece++) LIST_PUSH(ir->arena, text, *piece);
    }
    return (struct bytes){arena_copy(ir->arena, text.items, text.count), text.count};
}

static struct ptx_asm read_asm(struct ir *ir, LLVMValueRef call, size_t serial,
                               unsigned warp_size) {
    struct ptx_asm statement = {.source = {.file = "<asm>", .call = call}};
    bool is_in_registers = read_constraints(ir, &statement);
    statement.source.text = expand_text(ir, &statement, serial);
    statement.error =
        ptx_parse_statements(ir->arena, statement.source.text, warp_size, &statement.statements);
    if (!statement.error.message && !is_in_registers && statement.statements.count)
        statement.error = (struct ptx_error){
            statement.statements.items->at,
            "an operand of inline PTX must be a scalar, under one of the constraints h, r, l, q, f, d, n and C"};
    if (statement.error.message) statement.statements.count = 0;
    return statement;
}

ptx_asm_function_list ptx_read_asms(struct ir *ir, unsigned warp_size) {
    ptx_asm_function_list functions = {0};
    size_t serial = 0;
    IR_EACH_FUNCTION (value, ir->module) {
        struct ptx_asm_function function = {.value = value};
        IR_EACH_BLOCK (block, value) {
            IR_EACH_INSTRUCTION (inst, block) {
                if (!LLVMIsACallInst(inst) || !LLVMIsAInlineAsm(LLVMGetCalledValue(inst))) continue;
                struct ptx_asm statement = read_asm(ir, inst, serial++, warp_size);
                LIST_PUSH(ir->arena, function.asms, statement);
            }
        }
        if (function.asms.count) LIST_PUSH(ir->arena, functions, function);
    }
    return functions;
}
