/* The modes: what each makes of the inputs, and what it calls the result. */
#include "driver/planner.h"

#include "driver/report.h"

#include <string.h>

#define KIND(name) (1u << INPUT_##name)
#define HOST_SOURCES (KIND(C) | KIND(CXX) | KIND(HOST_OTHER))
#define PORTABLE_CODE (KIND(CUDA) | KIND(PTX) | KIND(DEVICE_CODE))
#define DEVICE_CODE (PORTABLE_CODE | KIND(GPU_ASSEMBLY))

static const struct mode_rule {
    const char *option;
    const char *suffix; /* of the default output; NULL for standard output */
    unsigned kinds;     /* of inputs that it takes one by one; 0 when it joins them all */
} modes[] = {
    [MODE_LINK] = {"-link", ".out", 0},
    [MODE_ARCHIVE] = {"-lib", ".a", 0},
    [MODE_DEVICE_LINK] = {"-dlink", ".o", 0},
    [MODE_OBJECT] = {"-c", ".o", HOST_SOURCES | DEVICE_CODE},
    [MODE_CXX_TEXT] = {"-cuda", ".cu.cpp.ii", KIND(CUDA)},
    [MODE_ASSEMBLY] = {"-S", ".s", HOST_SOURCES | PORTABLE_CODE},
    [MODE_FATBIN] = {"-fatbin", ".fatbin", DEVICE_CODE},
    [MODE_CUBIN] = {"-cubin", ".cubin", DEVICE_CODE},
    [MODE_BITCODE] = {"-ltoir", ".ltoir", KIND(CUDA)},
    [MODE_PTX] = {"-ptx", ".ptx", KIND(CUDA)},
    [MODE_PREPROCESS] = {"-E", NULL, HOST_SOURCES | KIND(CUDA)},
    [MODE_DEPENDENCIES] = {"-M", NULL, HOST_SOURCES | KIND(CUDA)},
};

static const char *default_name(struct planner *planner, const char *stem, const char *suffix) {
    const char *folder = planner->options.output_folder;
    return PLAN_TEXT(planner, "%s%s%s%s", folder ? folder : "", folder ? "/" : "", stem, suffix);
}

static const char *output_name(struct planner *planner, const char *stem) {
    const char *suffix = modes[planner->options.mode].suffix;
    if (planner->options.output) return planner->options.output;
    return suffix ? default_name(planner, stem, suffix) : "-";
}

static const char *stage(struct planner *planner, const char *stem) {
    return planner_product(planner, output_name(planner, stem));
}

/* Merges the rules of the jobs planned since the last call. */
static void plan_rule(struct planner *planner, const char *stem) {
    const struct options *options = &planner->options;
    if (!planner->rules.count) return;
    bool compiles = options->mode != MODE_DEPENDENCIES;
    const char *output = output_name(planner, stem), *file = output;
    if (!compiles || text_equal(output, "-")) output = default_name(planner, stem, ".o");
    if (compiles) file = PLAN_TEXT(planner, "%s.d", path_stem(planner->arena, output));

    struct dependency_rule *rule = arena_alloc(planner->arena, sizeof *rule);
    rule->target = options->dependency_target ? options->dependency_target
                                              : steps_escape_for_make(planner->arena, output);
    rule->scratch = planner->survey.scratch;
    rule->phony_targets = options->phony_targets;
    const char *staged =
        planner_product(planner, options->dependency_file ? options->dependency_file : file);
    planner_step(planner, "merge-rules", step_merge_rules, rule, planner->rules, staged);
    planner->rules = (string_list){0};
}

static bool check_machine_code(struct planner *planner) {
    return planner->plan->selection.machine.count ||
           report_fatal(planner->diag, "Option '%s' needs a real architecture, such as sm_86",
                        modes[planner->options.mode].option);
}

static bool plan_assembly(struct planner *planner, unit_list units, const char *stem) {
    struct selection *selection = &planner->plan->selection;
    if (!check_machine_code(planner)) return false;
    if (planner->options.output && selection->machine.count > 1)
        return report_fatal(planner->diag,
                            "Option '-S' writes one file for each GPU, so with '-o' name one GPU, "
                            "as in -arch=%s",
                            selection->machine.items[0].target);
    LIST_EACH (code, selection->machine) {
        const char *output = stage(planner, PLAN_TEXT(planner, "%s-%s", stem, code->target));
        plan_machine_code(planner, units, *code, "assembly", output);
    }
    return true;
}

static bool plan_portable_output(struct planner *planner, unit_list units, const char *stem) {
    arch_list named = planner->plan->selection.named;
    if (named.count > 1)
        return report_fatal(planner->diag,
                            "Option '%s' is not allowed when compiling for multiple GPU "
                            "architectures",
                            modes[planner->options.mode].option);
    plan_join(planner, units, named.items[0], planner->options.mode == MODE_PTX ? "ptx" : NULL,
              stage(planner, stem));
    return true;
}

static bool plan_binary(struct planner *planner, unit_list units, const char *stem) {
    bool is_fatbin = planner->options.mode == MODE_FATBIN, linked = planner->options.device_link;
    if (!is_fatbin && !check_machine_code(planner)) return false;
    planned_image_list images = linked ? plan_images(planner, units, stem, is_fatbin)
                                       : plan_unit_images(planner, units.items, is_fatbin);
    const struct planned_image *first = images.items;
    if (is_fatbin || images.count != 1 || first->image.kind != FATBIN_CODE_OBJECT || !first->path)
        planner_bundle(planner, images, stage(planner, stem));
    else
        planner_step(planner, "copy", step_copy, NULL, WORDS(first->path), stage(planner, stem));
    return true;
}

/* The modes that write device code alone: of one unit, or of all after a device link. */
static bool plan_device_output(struct planner *planner, unit_list units, const char *stem) {
    enum mode mode = planner->options.mode;
    if (planner->options.host_only)
        return report_fatal(planner->diag, "Option '%s' cannot be used with '--cuda-host-only'",
                            modes[mode].option);
    if (!units.count) return report_fatal(planner->diag, "No input holds relocatable device code");
    if (mode == MODE_ASSEMBLY) return plan_assembly(planner, units, stem);
    if (mode == MODE_PTX || mode == MODE_BITCODE) return plan_portable_output(planner, units, stem);
    return plan_binary(planner, units, stem);
}

static bool plan_one_input(struct planner *planner, struct input input) {
    enum mode mode = planner->options.mode;
    struct unit unit = plan_unit(planner, input);
    if (!(modes[mode].kinds & 1u << input.kind) ||
        (mode == MODE_ASSEMBLY && plan_is_machine_code(&unit)))
        return report_fatal(planner->diag, "Option '%s' cannot take '%s'", modes[mode].option,
                            input.path);
    if (mode == MODE_DEPENDENCIES)
        plan_scan_headers(planner, &unit);
    else if (mode == MODE_PREPROCESS)
        plan_preprocess(planner, &unit, stage(planner, unit.stem));
    else if (mode == MODE_OBJECT || mode == MODE_CXX_TEXT)
        plan_object(planner, &unit, stage(planner, unit.stem));
    else if (plan_is_host_source(&unit))
        plan_host_compile(planner, &unit, "-S", stage(planner, unit.stem));
    else if (!plan_device_output(planner, (unit_list){&unit, 1, 1}, unit.stem))
        return false;
    plan_rule(planner, unit.stem);
    return true;
}

/* Makefiles pass their objects along where nothing is linked, and their host sources where only
 * device code is asked for. */
static unsigned kinds_passed_over(const struct planner *planner) {
    LIST_EACH (input, planner->survey.inputs)
        if (input->kind == INPUT_CUDA)
            return KIND(OBJECT) | (HOST_SOURCES & ~modes[planner->options.mode].kinds);
    return KIND(OBJECT);
}

static bool plan_each_input(struct planner *planner) {
    const struct options *options = &planner->options;
    unsigned used = ~kinds_passed_over(planner);
    size_t sources = 0;
    LIST_EACH (input, planner->survey.inputs) sources += used >> input->kind & 1;
    if (!sources)
        return report_fatal(planner->diag, "Option '%s' needs a source file",
                            modes[options->mode].option);
    if (sources > 1 && (options->output || options->dependency_file))
        return report_fatal(planner->diag, "A single input file is required for a non-link phase "
                                           "when an output file is specified");
    LIST_EACH (input, planner->survey.inputs)
        if (used >> input->kind & 1 && !plan_one_input(planner, *input)) return false;
    return true;
}

static bool plan_device_link(struct planner *planner, const char *stem) {
    unit_list units = {0};
    if (!plan_device_link_units(planner, &units)) return false;
    if (planner->options.mode > MODE_OBJECT) return plan_device_output(planner, units, stem);
    plan_device_link_object(planner, units, stage(planner, stem));
    return true;
}

static bool plan_all_inputs(struct planner *planner) {
    const char *stem = planner->options.device_link ? "a_dlink" : "a";
    bool planned = planner->options.device_link ? plan_device_link(planner, stem)
                   : planner->options.mode == MODE_ARCHIVE
                       ? plan_archive(planner, stage(planner, stem))
                       : plan_program(planner, stage(planner, stem));
    if (planned) plan_rule(planner, stem);
    return planned;
}

/* PTX alone cannot make a program, so the most that it can be linked into is a fat binary. */
static bool links_only_ptx(const struct options *options, const struct survey *survey) {
    LIST_EACH (input, survey->inputs)
        if (input->kind != INPUT_PTX) return false;
    return options->mode == MODE_LINK && !options->shared && !options->partial_link;
}

bool plan_build(struct arena *arena, struct diag *diag, const struct options *options,
                const struct survey *survey, struct plan *plan) {
    *plan = (struct plan){0};
    struct planner planner = {
        .arena = arena, .diag = diag, .options = *options, .survey = *survey, .plan = plan};
    if (options->host_only && options_relocatable(options))
        return report_fatal(diag, "Option '--cuda-host-only' cannot be used with '-rdc'");
    if (options->mode == MODE_CXX_TEXT && (options->host_only || options->device_link))
        return report_fatal(diag, "Option '-cuda' cannot be used with '%s'",
                            options->host_only ? "--cuda-host-only" : "-dlink");
    if (!architecture_select(arena, diag, options, &survey->targets, &plan->selection))
        return false;
    if (links_only_ptx(options, survey)) planner.options.mode = MODE_FATBIN;
    bool joins = !modes[planner.options.mode].kinds || plan_links_device_code(&planner.options);
    unsigned earlier_errors = diag->errors;
    return (joins ? plan_all_inputs(&planner) : plan_each_input(&planner)) &&
           diag->errors == earlier_errors;
}
