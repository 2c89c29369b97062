/* Errors that count only when their code survives optimisation. Each is a call to an undefined
 * function of its own, which carries the message as an attribute. */
#include "support/ir.h"

#include <string.h>

#define REFUSAL "carmine-refusal"

void ir_refuse(struct ir *ir, const char *rendered_error) {
    LLVMTypeRef type = LLVMFunctionType(ir->void_type, NULL, 0, false);
    LLVMValueRef marker = LLVMAddFunction(ir->module, REFUSAL, type);
    ir_set_string_attribute(ir, marker, REFUSAL, rendered_error);
    LLVMBuildCall2(ir->builder, type, marker, NULL, 0, "");
}

bool ir_is_refusal(struct ir *ir, LLVMValueRef function) {
    return ir_string_attribute(ir, function, REFUSAL);
}

bool ir_report_refusals(struct ir *ir) {
    string_list reported = {0};
    IR_EACH_FUNCTION (function, ir->module) {
        const char *error = ir_string_attribute(ir, function, REFUSAL);
        if (!error || !LLVMGetFirstUse(function)) continue;
        bool is_new = true;
        LIST_EACH (earlier, reported) is_new &= strcmp(*earlier, error) != 0;
        if (!is_new) continue;
        LIST_PUSH(ir->arena, reported, error);
        diag_rendered_error(ir->diag, error);
    }
    return reported.count == 0;
}
