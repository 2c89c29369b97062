/* The jobs that turn portable code into images. */
#include "driver/planner.h"

#include "driver/report.h"
#include "support/config.h"

arch_list plan_compiled_archs(struct planner *planner) {
    struct selection *selection = &planner->plan->selection;
    arch_list archs = {0};
    LIST_EACH (code, selection->machine) architecture_insert(planner->arena, &archs, code->arch);
    LIST_EACH (arch, selection->portable) architecture_insert(planner->arena, &archs, *arch);
    return archs;
}

/* The highest at or below `wanted`. Failing that the lowest, so that objects compiled for sm_86
 * survive a link whose command line names no architecture. */
static struct planned_image *closest(planned_image_list images, unsigned wanted) {
    struct planned_image *best = images.items;
    LIST_EACH (image, images) {
        unsigned arch = image->image.arch, old = best->image.arch;
        if (arch <= wanted && old <= wanted ? arch > old : arch < old) best = image;
    }
    return best;
}

struct planned_image plan_portable(struct planner *planner, struct unit *unit, struct arch arch) {
    struct planned_image *best = closest(unit->portable, arch.number);
    if (unit->input.kind == INPUT_CUDA && (!best || best->image.arch != arch.number)) {
        const char *name = cuda_arch_name(planner->arena, arch);
        const char *path =
            planner_file(planner, unit->stem, PLAN_TEXT(planner, ".compute_%s.bc", name));
        struct planned_image made = {{.kind = FATBIN_BITCODE, .arch = arch.number}, path};
        plan_bitcode(planner, unit, arch, path);
        LIST_PUSH(planner->arena, unit->portable, made);
        return made;
    }
    planner_image_path(planner, unit->stem, best);
    struct planned_image found = *best;
    if (!found.image.arch) found.image.arch = arch.number;
    return found;
}

static void run_codegen(struct planner *planner, const char *subcommand, unit_list units,
                        struct arch arch, string_list own, const char *output) {
    string_list inputs = {0}, command = {0};
    LIST_EACH (unit, units) PLAN_ADD(planner, inputs, plan_portable(planner, unit, arch).path);
    PLAN_ADD(planner, command, planner->survey.codegen, subcommand);
    words_append(planner->arena, &command, inputs);
    words_append(planner->arena, &command, own);
    PLAN_ADD(planner, command, "-o", output);
    planner_run(planner, command, inputs, output)->relayed = true;
}

void plan_join(struct planner *planner, unit_list units, struct arch arch, const char *emit,
               const char *output) {
    string_list own = {0};
    if (emit) PLAN_ADD(planner, own, PLAN_TEXT(planner, "--emit=%s", emit));
    run_codegen(planner, "link", units, arch, own, output);
}

void plan_machine_code(struct planner *planner, unit_list units, struct machine_code code,
                       const char *emit, const char *output) {
    string_list own = {0};
    PLAN_ADD(planner, own, PLAN_TEXT(planner, "--gpu=%s", code.target));
    if (emit) PLAN_ADD(planner, own, PLAN_TEXT(planner, "--emit=%s", emit));
    if (planner->options.resource_usage) PLAN_ADD(planner, own, "--resource-usage");
    words_append(planner->arena, &own, plan_ptx_options(planner));
    run_codegen(planner, "compile", units, code.arch, own, output);
}

static struct planned_image code_object_file(struct planner *planner, const char *stem,
                                             const char *target) {
    const char *path = planner_file(planner, stem, PLAN_TEXT(planner, ".%s.co", target));
    return (struct planned_image){{.kind = FATBIN_CODE_OBJECT, .target = target}, path};
}

/* Several of the wanted architectures can lead to the same code. */
static void add_portable(struct planner *planner, unit_list units, const char *stem,
                         struct arch arch, planned_image_list *images) {
    struct planned_image joined = plan_portable(planner, units.items, arch);
    LIST_EACH (unit, units) {
        unsigned number = plan_portable(planner, unit, arch).image.arch;
        if (number > joined.image.arch) joined.image.arch = number;
    }
    LIST_EACH (image, *images)
        if (image->image.arch == joined.image.arch) return;
    if (units.count > 1) {
        joined.image.kind = FATBIN_BITCODE;
        joined.path =
            planner_file(planner, stem, PLAN_TEXT(planner, ".compute_%u.bc", joined.image.arch));
        plan_join(planner, units, arch, NULL, joined.path);
    }
    LIST_PUSH(planner->arena, *images, joined);
}

/* PTX text becomes IR only for a given GPU, so it cannot be part of joined portable code. */
static bool can_join(unit_list units) {
    LIST_EACH (unit, units)
        if (unit->portable.count && unit->portable.items[0].image.kind == FATBIN_PTX)
            return units.count == 1;
    return true;
}

planned_image_list plan_images(struct planner *planner, unit_list units, const char *stem,
                               bool with_portable) {
    planned_image_list images = {0};
    LIST_EACH (code, planner->plan->selection.machine) {
        struct planned_image image = code_object_file(planner, stem, code->target);
        plan_machine_code(planner, units, *code, NULL, image.path);
        LIST_PUSH(planner->arena, images, image);
    }
    if (with_portable && can_join(units))
        LIST_EACH (arch, planner->plan->selection.portable)
            add_portable(planner, units, stem, *arch, &images);
    if (!images.count)
        report_fatal(planner->diag, "Linking PTX needs a real architecture, such as sm_86");
    return images;
}

static planned_image_list relocatable_images(struct planner *planner, struct unit *unit) {
    planned_image_list images = {0};
    arch_list archs = plan_compiled_archs(planner);
    LIST_EACH (arch, archs)
        add_portable(planner, (unit_list){unit, 1, 1}, unit->stem, *arch, &images);
    return images;
}

static struct planned_image assemble(struct planner *planner, const struct unit *unit) {
    const char *object = planner_file(planner, unit->stem, ".gpu.o");
    struct planned_image image = code_object_file(planner, unit->stem, unit->input.target);
    planner_run(planner,
                WORDS(CARMINE_CLANG, "--target=amdgcn-amd-amdhsa", "-c",
                      PLAN_TEXT(planner, "-mcpu=%s", unit->input.target), unit->source, "-o",
                      object),
                WORDS(unit->source), object);
    planner_run(planner, WORDS(CARMINE_LLD, "-shared", "--no-undefined", object, "-o", image.path),
                WORDS(object), image.path);
    return image;
}

planned_image_list plan_given_images(struct planner *planner, struct unit *unit) {
    planned_image_list images = {0};
    if (unit->input.kind == INPUT_GPU_ASSEMBLY) {
        struct planned_image image = assemble(planner, unit);
        LIST_PUSH(planner->arena, images, image);
    }
    LIST_EACH (image, unit->input.images)
        LIST_PUSH(planner->arena, images, (struct planned_image){*image, NULL});
    return images;
}

planned_image_list plan_unit_images(struct planner *planner, struct unit *unit,
                                    bool with_portable) {
    if (plan_is_machine_code(unit)) return plan_given_images(planner, unit);
    if (options_relocatable(&planner->options)) return relocatable_images(planner, unit);
    return plan_images(planner, (unit_list){unit, 1, 1}, unit->stem, with_portable);
}
