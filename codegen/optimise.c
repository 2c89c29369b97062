#include "codegen/passes.h"
#include "codegen/progress/latches.h"
#include "codegen/progress/markers.h"
#include "support/portable.h"

/* Even -G must fold the library's questions about the GPU: the branches not taken hold
 * instructions that it lacks. The progress pass needs tests of the lane in their usual form. */
#define DEBUG_PASSES                                                                               \
    "always-inline,function(sroa,early-cse,sccp,instcombine<no-verify-fixpoint>,"                  \
    "simplifycfg),globaldce"

void codegen_optimise(struct ir *ir) {
    bool is_debug = ir_module_flag(ir->module, PORTABLE_FLAG_DEBUG) == PORTABLE_DEBUG_FULL;
    latches_pin(ir);
    ir_run_passes(ir, is_debug ? DEBUG_PASSES : "default<O3>");
    latches_release(ir);
}

/* The attributor finds which inputs each kernel needs, now that the last passes have run. */
void codegen_clean_up(struct ir *ir) {
    marker_remove(ir, MARKER_CONVERGE);
    ir_run_passes(ir, "function(adce),globaldce,amdgpu-attributor");
}
