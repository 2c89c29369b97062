/* sm_70 promises each thread its own progress, while the lanes of a wavefront share one program
 * counter. This finds the kernels where that matters and gives only those a scheduler. */
#include "codegen/edit.h"
#include "codegen/passes.h"
#include "codegen/progress/crossings.h"
#include "codegen/progress/detours.h"
#include "codegen/progress/funnel.h"
#include "codegen/progress/hazard.h"
#include "codegen/progress/markers.h"
#include "codegen/progress/scheduler.h"
#include "support/demangle.h"

/* Adds the functions whose code uses `value`, directly or inside constants. */
static void add_users(struct ir *ir, value_list *functions, LLVMValueRef value) {
    if (!value) return;
    IR_EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsAInstruction(user))
            add_users(ir, functions, user);
        else if (!edit_contains(*functions, ir_function_of(user)))
            LIST_PUSH(ir->arena, *functions, ir_function_of(user));
    }
}

/* A wait can only yield from the kernel's own frame, and only there is it known who reaches it. */
static void inline_waits(struct ir *ir) {
    value_list waiting = {0}, polling = spin_polling_functions(ir);
    add_users(ir, &waiting, LLVMGetNamedFunction(ir->module, MARKER_BARRIER));
    add_users(ir, &waiting, LLVMGetNamedGlobal(ir->module, MARKER_NAMED_BARRIERS));
    LIST_EACH (function, polling)
        if (!ir_is_kernel(*function) && spin_find(cfg_build(ir, *function), polling).count)
            LIST_PUSH(ir->arena, waiting, *function);
    edit_inline(ir, edit_with_callers(ir, waiting));
}

static void inline_meetings(struct ir *ir) {
    value_list meeting = {0};
    add_users(ir, &meeting, LLVMGetNamedFunction(ir->module, MARKER_CONVERGE));
    edit_inline(ir, edit_with_callers(ir, meeting));
}

static void clear_named_barriers(struct ir *ir) {
    LLVMValueRef barriers = LLVMGetNamedGlobal(ir->module, MARKER_NAMED_BARRIERS);
    value_list users = {0};
    add_users(ir, &users, barriers);
    LIST_EACH (function, users) {
        if (!ir_is_kernel(*function)) {
            diag_error(ir->diag, NOWHERE,
                       "a barrier with a thread count is not supported in '%s', which is recursive "
                       "or called through a pointer",
                       demangle(ir->arena, ir_name(*function)));
            continue;
        }
        ir_position_after_allocas(ir, *function);
        LLVMBuildStore(ir->builder, LLVMConstNull(LLVMGlobalGetValueType(barriers)), barriers);
        marker_build_barrier(ir);
    }
}

static unsigned hazards_of(struct ir *ir, LLVMValueRef kernel, value_list polling) {
    const struct cfg *cfg = cfg_build(ir, kernel);
    return hazard_find(cfg, spin_find(cfg, polling));
}

static bool has_crossing(struct ir *ir) {
    value_list meeting = crossings_meeting_functions(ir);
    LIST_EACH (function, meeting)
        if (crossings_find(cfg_build(ir, *function), meeting).count) return true;
    return false;
}

/* `hazards` are those that it has besides its crossings. */
static void protect(struct ir *ir, LLVMValueRef function, unsigned hazards, value_list polling) {
    const struct cfg *cfg = cfg_build(ir, function);
    crossing_list crossings = crossings_find(cfg, (value_list){0});
    LIST_EACH (crossing, crossings)
        if (hazards || (ir_is_kernel(function) && crossing_holds_aligned(cfg, crossing)))
            hazards |= HAZARD_SPLIT_WARP;
    if (hazards) {
        scheduler_install(ir, function, polling, hazards & HAZARD_SPLIT_WARP);
        ir_set_string_attribute(ir, function, SCHEDULER_ATTRIBUTE, "");
    } else if (crossings.count) {
        detours_install(ir, function, polling);
        ir_set_string_attribute(ir, function, DETOUR_ATTRIBUTE, "");
    }
}

void codegen_ensure_progress(struct ir *ir) {
    inline_waits(ir);
    struct pointer_map hazards = {0};
    value_list polling = spin_polling_functions(ir);
    IR_EACH_FUNCTION (function, ir->module) {
        if (!ir_is_kernel(function) || LLVMIsDeclaration(function)) continue;
        unsigned found = hazards_of(ir, function, polling);
        if (found == HAZARD_BARRIER && funnel_barriers(ir, function))
            found = hazards_of(ir, function, polling);
        if (found) pointer_map_set(ir->arena, &hazards, function, found);
    }
    if (hazards.count || has_crossing(ir)) {
        inline_meetings(ir);
        polling = spin_polling_functions(ir);
        IR_EACH_FUNCTION (function, ir->module)
            if (!LLVMIsDeclaration(function))
                protect(ir, function, pointer_map_get(&hazards, function), polling);
    }
    clear_named_barriers(ir);
}

void codegen_remove_offers(struct ir *ir) {
    value_list functions = marker_remove(ir, MARKER_OFFER);
    LIST_EACH (function, functions) ir_run_function_passes(ir, *function, "instsimplify,early-cse");
}
