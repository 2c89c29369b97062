#include "ptx/form.h"

#include "ptx/pattern.h"

int ptx_nth_choice(const struct ptx_inst *inst, const char *choices, unsigned nth) {
    for (const char *const *modifier = inst->modifiers; *modifier; modifier++) {
        int position = ptx_position_among(choices, *modifier);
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

LLVMValueRef ptx_lower_hint(struct ir *ir, const struct ptx_inst *inst) {
    return inst->result_type == ir->void_type ? NULL : LLVMConstNull(inst->result_type);
}
