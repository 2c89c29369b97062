#include "ptx/form.h"

#include <string.h>

static int position_among(const char *choices, const char *modifier) {
    size_t length = strlen(modifier);
    for (int position = 0;; position++) {
        size_t span = strcspn(choices, "|");
        if (span == length && memcmp(choices, modifier, length) == 0) return position;
        if (!choices[span]) return -1;
        choices += span + 1;
    }
}

int ptx_nth_choice(const struct ptx_inst *inst, const char *choices, unsigned nth) {
    for (const char *const *modifier = inst->modifiers; *modifier; modifier++) {
        int position = position_among(choices, *modifier);
        if (position >= 0 && nth-- == 0) return position;
    }
    return -1;
}

int ptx_choice(const struct ptx_inst *inst, const char *choices) {
    return ptx_nth_choice(inst, choices, 0);
}

bool ptx_has(const struct ptx_inst *inst, const char *choices) {
    return ptx_choice(inst, choices) >= 0;
}

LLVMValueRef ptx_pair(struct ir *ir, LLVMValueRef first, LLVMValueRef second) {
    return ir_struct(ir, IR_VALUES(first, second));
}
