#include "codegen/pipeline.h"

#include "codegen/input.h"
#include "codegen/join.h"
#include "codegen/passes.h"
#include "codegen/target.h"
#include "ptx/ptx.h"

#include <llvm-c/Analysis.h>
#include <string.h>

struct pass {
    const char *name;
    void (*run)(struct ir *ir);
    bool is_tuning;
};

static void report_refusals(struct ir *ir) { ir_report_refusals(ir); }

/* Math is bound before any PTX is lowered, which may mean the GPU's own approximations. */
static const struct pass bitcode_passes[] = {
    {"variadics", .run = codegen_expand_variadics},
    {"layout", .run = codegen_freeze_layout},
    {"retarget", .run = codegen_retarget},

    {"nvvm", .run = codegen_lower_nvvm},
    {"math", .run = codegen_bind_math},
    {"signs", .run = codegen_flush_signs},
    {"contraction", .run = codegen_limit_contraction},
    {"casts", .run = codegen_saturate_casts},
    {"shifts", .run = codegen_clamp_shifts},
    {"tolerance", .run = codegen_tolerate_habits},
    {0},
};

/* PTX comes first, as its text may name any symbol of the source. */
static const struct pass program_passes[] = {
    {"ptx", .run = ptx_lower_inline},
    {"variant", .run = codegen_isolate_variant},
    {"internalize", .run = codegen_internalize},
    {"variables", .run = codegen_place_variables},
    {"by-value", .run = codegen_copy_by_value},
    {"kernels", .run = codegen_convert_kernels},
    {"exits", .run = codegen_lower_exits},
    {"library", .run = codegen_link_library},
    {"call-types", .run = codegen_match_call_types},
    {"undefined", .run = codegen_refuse_undefined},
    {"attributes", .run = codegen_set_attributes},
    {"debug", .run = codegen_trim_debug_information},
    {"lockstep", .run = codegen_keep_lockstep},
    {"matrix-marks", .run = codegen_mark_products},
    {"matrix-scalars", .run = codegen_keep_sums_scalar},
    {"postpone-packing", .run = codegen_postpone_packing, .is_tuning = true},
    {"unrolling", .run = codegen_limit_unrolling, .is_tuning = true},
    {"optimise", .run = codegen_optimise},
    {"flushes", .run = codegen_drop_flushes, .is_tuning = true},
    {"comparisons", .run = codegen_fold_comparisons, .is_tuning = true},
    {"packing", .run = codegen_pack, .is_tuning = true},
    {"matrix-vectors", .run = codegen_allow_vectors},
    {"matrix-bounds", .run = codegen_bound_matrix_blocks},
    {"progress", .run = codegen_ensure_progress},
    {"offers", .run = codegen_remove_offers},
    {"dynamic-stack", .run = codegen_lower_dynamic_stack},
    {"matrix", .run = codegen_use_matrix_unit},
    {"matrix-addresses", .run = codegen_share_matrix_addresses},
    {"conversions", .run = codegen_select_conversions},
    {"shuffles", .run = codegen_select_shuffles},
    {"bit-masks", .run = codegen_select_bit_masks, .is_tuning = true},
    {"products", .run = codegen_join_products, .is_tuning = true},
    {"overflow", .run = codegen_overflow_shared},
    {"clean-up", .run = codegen_clean_up},
    {"fences", .run = codegen_narrow_fences, .is_tuning = true},
    {"scalar-cache", .run = codegen_avoid_scalar_cache},
    {"arguments", .run = codegen_gather_arguments, .is_tuning = true},
    {"addresses", .run = codegen_select_addresses, .is_tuning = true},
    {"lone-atomics", .run = codegen_keep_lone_atomics, .is_tuning = true},
    {"regions", .run = codegen_limit_regions, .is_tuning = true},
    {"division", .run = codegen_guard_division},
    {"alignment", .run = codegen_check_alignment},
    {"refusals", .run = report_refusals},
    {"imports", .run = codegen_import_variables},
    {"describe", .run = codegen_describe_module},
    {0},
};

static bool is_named(const struct pass *pass, const char *name) {
    return name && strcmp(pass->name, name) == 0;
}

static bool has_pass(const struct pass *passes, const char *name) {
    while (passes->name && !is_named(passes, name)) passes++;
    return passes->name;
}

bool pipeline_has_pass(const char *name) {
    return has_pass(bitcode_passes, name) || has_pass(program_passes, name);
}

static bool verify(struct ir *ir, const char *pass) {
    char *problem;
    bool broken = LLVMVerifyModule(ir->module, LLVMReturnStatusAction, &problem);
    if (broken)
        diag_error(ir->diag, NOWHERE, "internal: invalid IR after the pass '%s':\n%s", pass,
                   problem);
    LLVMDisposeMessage(problem);
    return !broken;
}

static bool run_passes(struct ir *ir, const struct pass *passes,
                       const struct pipeline_options *options) {
    for (const struct pass *pass = passes; pass->name; pass++) {
        bool is_debug = ir_module_flag(ir->module, PORTABLE_FLAG_DEBUG) == PORTABLE_DEBUG_FULL;
        if (!is_named(pass, options->skip) && !(pass->is_tuning && is_debug)) pass->run(ir);
        /* The optimiser crashes on invalid IR, so it is checked once just before. */
        bool check = options->verify || pass[1].run == codegen_optimise;
        if (ir->diag->errors || (check && !verify(ir, pass->name))) return false;
        if (is_named(pass, options->stop_after)) break;
    }
    return true;
}

static bool read_for_gpu(struct ir *ir, const char *path, const struct pipeline_options *options) {
    struct bytes contents;
    if (!input_read(ir, path, &contents)) return false;
    bool isolates = options->kernel && !options->overflows;
    if (input_is_llvm(path, contents)) {
        bool is_read = isolates ? input_open_portable(ir, path, contents) &&
                                      codegen_isolate_kernel(ir, options->kernel)
                                : input_parse_portable(ir, path, contents);
        return is_read && run_passes(ir, bitcode_passes, options);
    }
    if (isolates) return diag_error(ir->diag, NOWHERE, "--kernel needs portable bitcode");
    ir->module = LLVMModuleCreateWithNameInContext("ptx", ir->context);
    target_stamp(ir, ir->module);
    ir_set_module_flag(ir, PORTABLE_FLAG_MAX_REGISTERS, options->max_registers);
    ir_set_module_flag(ir, PORTABLE_FLAG_NO_FMA, options->no_fma);
    ir_set_module_flag(ir, PORTABLE_FLAG_DEBUG, options->debug);
    return ptx_translate_module(ir, path, contents);
}

bool pipeline_compile(struct ir *ir, const struct pipeline_options *options) {
    struct join join = {0};
    LIST_EACH (path, options->inputs)
        if (!read_for_gpu(ir, *path, options) || !join_add(ir, &join)) return false;
    ir->module = join.program;
    if (has_pass(bitcode_passes, options->stop_after)) return true;
    if (options->check_alignment) ir_set_module_flag(ir, CODEGEN_FLAG_CHECK_ALIGNMENT, true);
    if (options->overflows && !codegen_choose_variant(ir, options->kernel)) return false;
    return run_passes(ir, program_passes, options) &&
           (!options->kernel || options->stop_after ||
            codegen_check_isolation(ir, options->kernel));
}

bool pipeline_link(struct ir *ir, string_list inputs) {
    struct join join = {0};
    LIST_EACH (path, inputs) {
        struct bytes contents;
        if (!input_read(ir, *path, &contents) || !input_parse_portable(ir, *path, contents) ||
            !join_add(ir, &join))
            return false;
    }
    ir->module = join.program;
    return true;
}
