#include "driver/architecture.h"

#include "driver/report.h"
#include "support/text.h"
#include "support/words.h"

#include <string.h>

enum { DEFAULT_ARCH = 75 };

/* One word of -arch or -code. */
struct code {
    const char *name;
    bool is_virtual;
    struct arch arch;
    const char *target; /* when it names a GPU */
};

/* One way to make a GPU's machine code. */
struct candidate {
    struct machine_code code;
    unsigned level; /* the NN of its sm_NN */
    bool direct;
};

struct selector {
    struct arena *arena;
    struct diag *diag;
    const struct targets *targets;
    struct selection *selection;
    LIST(struct candidate) candidates;
    string_list unmapped;
    arch_list asked_alone; /* portable code that came without machine code */
};

/* The newest architecture at or below what the GPU reports. A GPU's unique number lies above them
 * all, but promises none of their features. */
static struct arch arch_for(struct selector *selector, const struct gpu *gpu) {
    unsigned reported = capability_map_reported(&selector->targets->map, gpu);
    if (capability_owner(reported)) reported = CAPABILITY_DEFAULT;
    struct arch arch = {cuda_arch_table[0].number, 0};
    CUDA_ARCH_EACH (known)
        if (known->number <= reported) arch.number = known->number;
    return arch;
}

static bool parse_gpu(struct selector *selector, const char *id, struct code *code) {
    struct gpu_target target;
    const char *problem = gpu_target_parse(id, &target);
    if (problem)
        return report_fatal(selector->diag, "Unsupported gpu architecture '%s': %s", id, problem);
    if (!code->is_virtual) code->target = gpu_target_id(selector->arena, target);
    code->arch = arch_for(selector, target.gpu);
    return true;
}

static bool parse_code(struct selector *selector, const char *name, struct code *code) {
    *code = (struct code){.name = name, .is_virtual = text_after(name, "compute_")};
    if (text_after(name, "gfx")) return parse_gpu(selector, name, code);
    if (!text_matches(name, "sm_*|compute_*|lto_*") ||
        !cuda_arch_parse(strchr(name, '_') + 1, &code->arch))
        return report_fatal(selector->diag, "Unsupported gpu architecture '%s'", name);
    const struct gpu *owner = capability_owner(code->arch.number);
    return !owner || parse_gpu(selector, owner->name, code);
}

static void propose(struct selector *selector, const char *target, struct candidate candidate) {
    candidate.code.target = target;
    LIST_PUSH(selector->arena, selector->candidates, candidate);
}

/* Returns false for an sm_NN that means no GPU. */
static bool add_code(struct selector *selector, struct arch arch, struct code code) {
    architecture_insert(selector->arena, &selector->selection->named, arch);
    if (code.is_virtual) {
        architecture_insert(selector->arena, &selector->selection->portable, arch);
        return true;
    }
    struct candidate candidate = {.code.arch = arch, .level = code.arch.number};
    if (code.target) {
        candidate.direct = true;
        candidate.level = arch.number;
        propose(selector, code.target, candidate);
        return true;
    }
    string_list fixed = selector->targets->fixed;
    LIST_EACH (target, fixed) propose(selector, *target, candidate);
    if (fixed.count) return true;
    const struct capability_rule *rule =
        capability_map_rule(&selector->targets->map, code.arch.number);
    if (rule) propose(selector, gpu_target_id(selector->arena, rule->target), candidate);
    return rule;
}

static void add_named_code(struct selector *selector, struct arch arch, struct code code) {
    if (!add_code(selector, arch, code)) LIST_PUSH(selector->arena, selector->unmapped, code.name);
}

static void add_default(struct selector *selector) {
    struct arch arch = {DEFAULT_ARCH, 0};
    add_code(selector, arch, (struct code){.arch = arch});
    add_code(selector, arch, (struct code){.is_virtual = true});
}

/* The portable code is not the newest, as on NVIDIA, but the newest that a GPU takes by default. */
static void add_all(struct selector *selector, bool major_only) {
    struct arch portable = {DEFAULT_ARCH, 0};
    CUDA_ARCH_EACH (known) {
        struct arch arch = {known->number, 0};
        if (known->retired || (major_only && arch.number % 10 && arch.number != DEFAULT_ARCH))
            continue;
        add_code(selector, arch, (struct code){.arch = arch});
        if (arch.number <= CAPABILITY_DEFAULT) portable = arch;
    }
    add_code(selector, portable, (struct code){.is_virtual = true});
}

static bool add_native(struct selector *selector) {
    string_list present = selector->targets->present;
    LIST_EACH (gpu, present) {
        struct code code;
        if (!parse_code(selector, *gpu, &code)) return false;
        add_code(selector, code.arch, code);
    }
    if (present.count) return true;
    report_warning(selector->diag, "Cannot find a GPU for '-arch=native', so the default is used");
    add_default(selector);
    return true;
}

static bool add_architecture(struct selector *selector, const char *name) {
    if (text_equal(name, "native")) return add_native(selector);
    if (text_matches(name, "all|all-major")) {
        add_all(selector, text_equal(name, "all-major"));
        return true;
    }
    struct code code;
    if (!parse_code(selector, name, &code)) return false;
    if (code.is_virtual) architecture_insert(selector->arena, &selector->asked_alone, code.arch);
    add_named_code(selector, code.arch, code);
    add_code(selector, code.arch, (struct code){.is_virtual = true});
    return true;
}

static bool add_codes(struct selector *selector, const char *arch_name, string_list names) {
    struct code source, code;
    if (!parse_code(selector, arch_name, &source)) return false;
    if (!source.is_virtual && !source.target)
        return report_fatal(selector->diag,
                            "Value of -arch option ('%s') must be a virtual code architecture",
                            arch_name);
    bool is_alone = true;
    LIST_EACH (name, names) {
        if (!parse_code(selector, *name, &code)) return false;
        is_alone &= code.is_virtual;
        if (!code.target && code.arch.number < source.arch.number)
            return report_fatal(selector->diag,
                                "Incompatible code generation requested: arch='%s', code='%s'",
                                arch_name, *name);
        add_named_code(selector, source.arch, code);
    }
    if (is_alone) architecture_insert(selector->arena, &selector->asked_alone, source.arch);
    return true;
}

/* arch=ARCH,code=CODE in either order, where CODE may be a list in brackets or quotes. */
static bool add_specification(struct selector *selector, const char *text) {
    string_list words = words_split(selector->arena, text, ",[]\"'\\ ");
    string_list archs = {0}, codes = {0}, *list = NULL;
    LIST_EACH (word, words) {
        const char *value = strchr(*word, '=');
        if (value) list = text_after(*word, "arch=") ? &archs : NULL;
        if (text_after(*word, "code=")) list = &codes;
        if (!list)
            return report_fatal(selector->diag, "Option '--generate-code %s' has unexpected '%s'",
                                text, *word);
        value = value ? value + 1 : *word;
        if (*value) LIST_PUSH(selector->arena, *list, value);
    }
    if (archs.count != 1 || !codes.count)
        return report_fatal(selector->diag, "Option '--generate-code %s' needs %s", text,
                            codes.count ? "one arch" : "a code");
    return add_codes(selector, archs.items[0], codes);
}

static bool add_options(struct selector *selector, const struct options *options) {
    if (options->codes.count) {
        if (!options->architecture)
            return report_fatal(selector->diag, "Option '-code' needs '-arch=compute_NN'");
        string_list codes = {0};
        LIST_EACH (code, options->codes)
            words_append(selector->arena, &codes, words_split(selector->arena, *code, ",[]"));
        if (!add_codes(selector, options->architecture, codes)) return false;
    } else if (options->architecture && !add_architecture(selector, options->architecture)) {
        return false;
    }
    LIST_EACH (name, options->more_architectures)
        if (!add_architecture(selector, *name)) return false;
    LIST_EACH (text, options->code_specifications)
        if (!add_specification(selector, *text)) return false;
    if (!selector->selection->named.count) add_default(selector);
    return true;
}

/* As the runtime would choose on NVIDIA: the highest level that the GPU reaches. When it reaches
 * none, the lowest still beats having no code. */
static bool is_better(struct candidate a, struct candidate b, unsigned reported) {
    if (a.direct != b.direct) return a.direct;
    if (a.level == b.level) return a.code.arch.number > b.code.arch.number;
    return a.level <= reported && b.level <= reported ? a.level > b.level : a.level < b.level;
}

static void choose_machine_code(struct selector *selector) {
    string_list done = {0};
    LIST_EACH (first, selector->candidates) {
        const char *target = first->code.target;
        if (words_contain(done, target)) continue;
        LIST_PUSH(selector->arena, done, target);
        unsigned reported = capability_map_reported(&selector->targets->map, gpu_find(target));
        struct candidate best = *first;
        LIST_EACH (other, selector->candidates)
            if (text_equal(other->code.target, target) && is_better(*other, best, reported))
                best = *other;
        LIST_PUSH(selector->arena, selector->selection->machine, best.code);
    }
}

/* Whether a GPU that reports `capability` would take this item of the sorted list. */
static bool is_taken_at(arch_list list, const struct arch *arch, unsigned capability) {
    return arch->number <= capability &&
           (arch + 1 == list.items + list.count || arch[1].number > capability);
}

/* Each costs a run of the front end. The lowest stays for maps that come only at run time. */
static void choose_portable_code(struct selector *selector) {
    arch_list all = selector->selection->portable, kept = {0};
    LIST_EACH (arch, all) {
        bool is_needed = arch == all.items || is_taken_at(all, arch, CAPABILITY_DEFAULT);
        LIST_EACH (rule, selector->targets->map.rules)
            is_needed |= is_taken_at(all, arch, rule->capability);
        LIST_EACH (asked, selector->asked_alone) is_needed |= asked->number == arch->number;
        if (is_needed) LIST_PUSH(selector->arena, kept, *arch);
    }
    selector->selection->portable = kept;
}

bool architecture_select(struct arena *arena, struct diag *diag, const struct options *options,
                         const struct targets *targets, struct selection *selection) {
    *selection = (struct selection){0};
    struct selector selector = {
        .arena = arena, .diag = diag, .targets = targets, .selection = selection};
    if (!add_options(&selector, options)) return false;
    choose_machine_code(&selector);
    choose_portable_code(&selector);
    if (!selector.unmapped.count) return true;

    const char *message = arena_format(arena, "The capability map '%s' has no GPU for %s",
                                       targets->map.path, words_quote(arena, selector.unmapped));
    if (!selection->machine.count && !selection->portable.count)
        return report_fatal(diag, "%s", message);
    if (!options->no_warnings) report_warning(diag, "%s", message);
    return true;
}

/* A fat binary tells images apart by number alone, so of 90 and 90a the plain one stays. */
void architecture_insert(struct arena *arena, arch_list *list, struct arch arch) {
    LIST_EACH (old, *list) {
        if (old->number != arch.number) continue;
        if (!arch.suffix) *old = arch;
        return;
    }
    LIST_PUSH(arena, *list, arch);
    for (size_t i = list->count - 1; i > 0 && list->items[i - 1].number > arch.number; i--) {
        list->items[i] = list->items[i - 1];
        list->items[i - 1] = arch;
    }
}

void architecture_print_list(FILE *stream, const struct options *options) {
    CUDA_ARCH_EACH (known) {
        if (known->retired) continue;
        if (options->list_virtual && options->list_real)
            fprintf(stream, "arch=compute_%u,code=sm_%u\n", known->number, known->number);
        else
            fprintf(stream, "%s_%u\n", options->list_real ? "sm" : "compute", known->number);
    }
}
