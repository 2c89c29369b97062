/* What the test programs lower PTX into. */
#pragma once

#include "support/ir.h"

static inline void start_empty_module(struct ir *ir, struct arena *arena, struct diag *diag) {
    ir_init(ir, arena, diag);
    ir->module = LLVMModuleCreateWithNameInContext("test", ir->context);
    ir->gpu = gpu_find("gfx942");
    LLVMSetDataLayout(ir->module, "e-p3:32:32-p5:32:32-i64:64-A5-G1");
}
