/* The jobs that read a source: the front end's and the host compiler's. */
#include "driver/planner.h"

#include "support/config.h"
#include "support/table.h"

#include <string.h>

/* The same source may be compiled several times into one program, with different flags. */
static const char *module_id(struct planner *planner, const struct unit *unit) {
    const struct options *options = &planner->options;
    string_list facts = {0};
    if (options->random_seed)
        PLAN_ADD(planner, facts, options->random_seed, unit->input.path);
    else
        PLAN_ADD(planner, facts, unit->input.identity);
    string_list lists[] = {options->defines,        options->undefines,    options->include_folders,
                           options->system_folders, options->pre_includes, options->host_flags};
    for (size_t i = 0; i < ARRAY_COUNT(lists); i++) words_append(planner->arena, &facts, lists[i]);
    PLAN_ADD(planner, facts, plan_arch_list_macro(planner));

    const char *text = words_quote(planner->arena, facts);
    unsigned long long hash =
        table_hash_on(table_hash((struct bytes){text, strlen(text)}), unit->input.contents);
    return PLAN_TEXT(planner, "_%016llx", hash);
}

struct unit plan_unit(struct planner *planner, struct input input) {
    struct unit unit = {.input = input, .source = input.path};
    unit.stem = path_stem(planner->arena, path_base(input.path));
    if (text_equal(input.path, "-")) {
        unit.stem = "stdin";
        unit.source = planner_write(planner, unit.stem, ".source", input.contents);
    }
    if (input.images.count ? input.kind != INPUT_OBJECT : options_relocatable(&planner->options))
        unit.module_id = module_id(planner, &unit);
    LIST_EACH (image, input.images) {
        if (image->kind == FATBIN_CODE_OBJECT) continue;
        struct planned_image planned = {*image, input.kind == INPUT_PTX ? input.path : NULL};
        LIST_PUSH(planner->arena, unit.portable, planned);
    }
    return unit;
}

bool plan_is_host_source(const struct unit *unit) {
    enum input_kind kind = unit->input.kind;
    return kind == INPUT_C || kind == INPUT_CXX || kind == INPUT_HOST_OTHER;
}

bool plan_is_machine_code(const struct unit *unit) {
    return unit->input.kind == INPUT_GPU_ASSEMBLY ||
           unit->input.images.count > unit->portable.count;
}

static bool wants_rules(const struct options *options) {
    return options->write_dependencies || options->mode == MODE_DEPENDENCIES;
}

static const char *new_rule(struct planner *planner, const struct unit *unit) {
    const char *rule = planner_file(planner, unit->stem, ".rule");
    PLAN_ADD(planner, planner->rules, rule);
    return rule;
}

/* `own` are the subcommand's options. */
static struct job *run_frontend(struct planner *planner, const struct unit *unit,
                                const char *subcommand, const char *input, string_list own,
                                const char *output) {
    string_list command = {0};
    PLAN_ADD(planner, command, planner->survey.frontend, subcommand, input, "-o", output);
    words_append(planner->arena, &command, own);
    words_append(planner->arena, &command, plan_frontend_options(planner, unit));
    PLAN_ADD(planner, command, "--");
    words_append(planner->arena, &command, plan_source_flags(planner, unit));
    struct job *job = planner_run(planner, command, WORDS(input), output);
    job->relayed = true;
    return job;
}

static void read_source(struct planner *planner, const struct unit *unit, const char *subcommand,
                        struct arch arch, bool host_text, const char *output) {
    string_list own = {0}, rule = {0};
    PLAN_ADD(planner, own, PLAN_TEXT(planner, "--arch=%s", cuda_arch_name(planner->arena, arch)));
    if (host_text) PLAN_ADD(planner, own, "--host");
    if (wants_rules(&planner->options)) {
        PLAN_ADD(planner, rule, new_rule(planner, unit));
        PLAN_ADD(planner, own, PLAN_TEXT(planner, "--depfile=%s", rule.items[0]));
        if (planner->options.user_headers_only) PLAN_ADD(planner, own, "--user-headers");
    }
    struct job *job = run_frontend(planner, unit, subcommand, unit->source, own, output);
    words_append(planner->arena, &job->outputs, rule);
}

static struct arch highest_arch(struct planner *planner) {
    arch_list named = planner->plan->selection.named;
    return named.items[named.count - 1];
}

static const char *preprocess_pass(struct planner *planner, const struct unit *unit,
                                   struct arch arch, bool host) {
    const char *name = cuda_arch_name(planner->arena, arch);
    const char *suffix = host ? ".host.ii" : PLAN_TEXT(planner, ".compute_%s.ii", name);
    const char *text = planner_file(planner, unit->stem, suffix);
    read_source(planner, unit, "preprocess", arch, host, text);
    return text;
}

/* Every pass that a compilation would run. The first is the one that -E shows. */
static string_list preprocess_passes(struct planner *planner, const struct unit *unit) {
    string_list texts = {0};
    struct arch highest = highest_arch(planner);
    if (!planner->options.host_only) {
        PLAN_ADD(planner, texts, preprocess_pass(planner, unit, highest, false));
        arch_list archs = plan_compiled_archs(planner);
        LIST_EACH (arch, archs)
            if (arch->number != highest.number)
                PLAN_ADD(planner, texts, preprocess_pass(planner, unit, *arch, false));
    }
    if (!planner->options.device_only)
        PLAN_ADD(planner, texts, preprocess_pass(planner, unit, highest, true));
    return texts;
}

void plan_preprocess(struct planner *planner, struct unit *unit, const char *output) {
    if (unit->input.kind != INPUT_CUDA) {
        plan_host_compile(planner, unit, "-E", output);
        return;
    }
    const char *setting = "Carmine " CARMINE_VERSION;
    LIST_EACH (code, planner->plan->selection.machine)
        setting = PLAN_TEXT(planner, "%s, %s as %u", setting, code->target, code->arch.number);
    planner_step(planner, "merge-passes", step_merge_passes, setting,
                 preprocess_passes(planner, unit), output);
}

void plan_scan_headers(struct planner *planner, struct unit *unit) {
    if (unit->input.kind == INPUT_CUDA)
        preprocess_passes(planner, unit);
    else
        plan_host_compile(planner, unit, "-E", planner_file(planner, unit->stem, ".host.ii"));
}

/* What the host compiler must take a source for if it is to preprocess it. */
static const char *language_of(const struct input *input) {
    if (input->kind != INPUT_HOST_OTHER) return input->kind == INPUT_C ? "c" : "c++";
    return text_matches(input->path, "*.i")    ? "c"
           : text_matches(input->path, "*.ii") ? "c++"
                                               : "assembler-with-cpp";
}

void plan_host_compile(struct planner *planner, struct unit *unit, const char *action,
                       const char *output) {
    bool preprocesses = unit->input.kind != INPUT_HOST_OTHER || text_equal(action, "-E");
    if (!preprocesses && wants_rules(&planner->options)) plan_scan_headers(planner, unit);
    string_list command = {0}, rule = {0};
    PLAN_ADD(planner, command, planner->survey.compiler, action);
    words_append(planner->arena, &command, plan_source_flags(planner, unit));
    if (preprocesses && wants_rules(&planner->options)) {
        PLAN_ADD(planner, rule, new_rule(planner, unit));
        PLAN_ADD(planner, command, planner->options.user_headers_only ? "-MMD" : "-MD", "-MF",
                 rule.items[0]);
    }
    if (preprocesses) PLAN_ADD(planner, command, "-x", language_of(&unit->input));
    PLAN_ADD(planner, command, unit->source, "-o", output);
    struct job *job = planner_run(planner, command, WORDS(unit->source), output);
    words_append(planner->arena, &job->outputs, rule);
}

void plan_bitcode(struct planner *planner, struct unit *unit, struct arch arch,
                  const char *output) {
    read_source(planner, unit, "device", arch, false, output);
}

const char *plan_host_side(struct planner *planner, struct unit *unit) {
    const char *suffix = planner->options.mode == MODE_CXX_TEXT ? ".host-side.s" : ".host-side.o";
    const char *code = planner_file(planner, unit->stem, suffix);
    read_source(planner, unit, "host", highest_arch(planner), false, code);
    return code;
}

void plan_embed(struct planner *planner, struct unit *unit, const char *host_side,
                const char *fatbin, const char *output) {
    string_list own = {0};
    if (fatbin) PLAN_ADD(planner, own, PLAN_TEXT(planner, "--fatbin=%s", fatbin));
    struct job *job = run_frontend(planner, unit, "embed", host_side, own, output);
    if (fatbin) PLAN_ADD(planner, job->inputs, fatbin);
}
