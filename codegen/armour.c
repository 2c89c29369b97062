#include "codegen/armour.h"

#include "support/portable.h"

#include <llvm-c/Target.h>
#include <resolv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIRECTIVE "\n.carmine_bitcode"

enum { BYTES_A_LINE = 57, LINE_SIZE = BYTES_A_LINE / 3 * 4 + 1 };

/* Programs search PTX for the declarations of its kernels and variables, to learn their names. */
static const char *list_symbols(struct ir *ir) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out) abort();
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(ir->module);
    IR_EACH_GLOBAL (variable, ir->module) {
        if (LLVMIsDeclaration(variable) || !LLVMIsExternallyInitialized(variable)) continue;
        unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(variable));
        fprintf(out, "// .%s .align %u .b8 %s[%llu];\n",
                space == SPACE_CONSTANT ? "const" : "global",
                LLVMPreferredAlignmentOfGlobal(layout, variable), ir_name(variable),
                LLVMABISizeOfType(layout, LLVMGlobalGetValueType(variable)));
    }
    IR_EACH_FUNCTION (function, ir->module)
        if (!LLVMIsDeclaration(function) &&
            LLVMGetFunctionCallConv(function) == LLVMPTXKernelCallConv)
            fprintf(out, "// .visible .entry %s(\n", ir_name(function));
    fclose(out);
    const char *copy = arena_copy(ir->arena, text, size);
    free(text);
    return copy;
}

struct bytes armour_wrap(struct ir *ir, struct bytes bitcode) {
    struct arena *arena = ir->arena;
    const char *head =
        arena_format(arena,
                     "// Carmine's portable bitcode in base 64. It loads where PTX "
                     "does, under Carmine only.\n"
                     ".version 9.0\n.target sm_%u\n.address_size 64\n%s" DIRECTIVE "\n",
                     ir_module_flag(ir->module, PORTABLE_FLAG_ARCH), list_symbols(ir));
    char *text = arena_alloc(arena, strlen(head) + (bitcode.size / BYTES_A_LINE + 2) * LINE_SIZE);
    char *end = stpcpy(text, head);
    for (size_t done = 0; done < bitcode.size; done += BYTES_A_LINE) {
        size_t count = bitcode.size - done < BYTES_A_LINE ? bitcode.size - done : BYTES_A_LINE;
        end += b64_ntop((const unsigned char *)bitcode.data + done, count, end, LINE_SIZE);
        *end++ = '\n';
    }
    return (struct bytes){text, end - text};
}

bool armour_unwrap(struct arena *arena, struct bytes *contents) {
    const char *directive = strstr(contents->data, DIRECTIVE);
    if (!directive) return true;
    unsigned char *bitcode = arena_alloc(arena, contents->size);
    int size = b64_pton(directive + strlen(DIRECTIVE), bitcode, contents->size);
    if (size <= 0) return false;
    *contents = (struct bytes){(const char *)bitcode, size};
    return true;
}
