/* Host objects, and the three ways to join them: an archive, a device link and a link. */
#include "driver/planner.h"

#include "driver/report.h"

static const char *bundle(struct planner *planner, const char *stem, planned_image_list images) {
    const char *fatbin = planner_file(planner, stem, ".fatbin");
    planner_bundle(planner, images, fatbin);
    return fatbin;
}

static const char *unit_fatbin(struct planner *planner, struct unit *unit) {
    return bundle(planner, unit->stem, plan_unit_images(planner, unit, true));
}

/* Both sides come before code generation, so that an error in the source is the one reported. */
static void plan_cuda_object(struct planner *planner, struct unit *unit, const char *output) {
    bool with_device_code = !planner->options.host_only;
    arch_list archs = plan_compiled_archs(planner);
    if (with_device_code)
        LIST_EACH (arch, archs) plan_portable(planner, unit, *arch);
    const char *host = plan_host_side(planner, unit);
    plan_embed(planner, unit, host, with_device_code ? unit_fatbin(planner, unit) : NULL, output);
}

void plan_object(struct planner *planner, struct unit *unit, const char *output) {
    if (unit->input.kind == INPUT_CUDA)
        plan_cuda_object(planner, unit, output);
    else if (plan_is_host_source(unit))
        plan_host_compile(planner, unit, "-c", output);
    else if (plan_is_machine_code(unit))
        plan_external_stub(planner, unit_fatbin(planner, unit), output);
    else
        plan_module_stub(planner, unit, unit_fatbin(planner, unit), output);
}

/* What the inputs of a link come to. */
struct link_inputs {
    string_list objects;
    unit_list relocatable;
    planned_image_list machine_code; /* for --cuda-host-only objects */
};

static bool add_machine_code(struct planner *planner, struct unit *unit, struct link_inputs *link) {
    planned_image_list images = plan_given_images(planner, unit);
    LIST_EACH (image, images) {
        LIST_EACH (old, link->machine_code)
            if (text_equal(old->image.target, image->image.target))
                return report_fatal(planner->diag, "'%s' is the second input with code for %s",
                                    unit->input.path, image->image.target);
        LIST_PUSH(planner->arena, link->machine_code, *image);
    }
    return true;
}

static bool compile_inputs(struct planner *planner, bool links_device_code,
                           struct link_inputs *link) {
    LIST_EACH (input, planner->survey.inputs) {
        if (input->kind == INPUT_OBJECT) {
            PLAN_ADD(planner, link->objects, input->path);
            continue;
        }
        struct unit unit = plan_unit(planner, *input);
        if (plan_is_machine_code(&unit)) {
            if (!add_machine_code(planner, &unit, link)) return false;
            continue;
        }
        bool is_source = input->kind == INPUT_CUDA || plan_is_host_source(&unit);
        if (is_source || !links_device_code) {
            const char *object = planner_file(planner, unit.stem, ".host.o");
            plan_object(planner, &unit, object);
            PLAN_ADD(planner, link->objects, object);
        }
        if (unit.module_id && unit.portable.count)
            LIST_PUSH(planner->arena, link->relocatable, unit);
    }
    if (link->machine_code.count) {
        const char *object = planner_file(planner, "a_device", ".host.o");
        plan_external_stub(planner, bundle(planner, "a_device", link->machine_code), object);
        PLAN_ADD(planner, link->objects, object);
    }
    return true;
}

bool plan_archive(struct planner *planner, const char *output) {
    const struct options *options = &planner->options;
    struct link_inputs link = {0};
    if (!compile_inputs(planner, false, &link)) return false;
    string_list command = {0};
    PLAN_ADD(planner, command, options->archiver ? options->archiver : "ar", "cr");
    words_append(planner->arena, &command, options->archiver_options);
    PLAN_ADD(planner, command, output);
    words_append(planner->arena, &command, link.objects);
    planner_run(planner, command, link.objects, output);
    return true;
}

static bool add_surveyed_modules(struct planner *planner, unit_list *units) {
    LIST_EACH (module, planner->survey.modules) {
        struct input input = {
            .path = module->origin, .kind = INPUT_OBJECT, .images = module->images};
        struct unit unit = plan_unit(planner, input);
        unit.module_id = module->id;
        unit.has_wrapper = module->has_wrapper;
        if (!unit.portable.count)
            return report_fatal(planner->diag, "'%s' holds no device code that can be linked",
                                module->origin);
        LIST_PUSH(planner->arena, *units, unit);
    }
    return true;
}

bool plan_device_link_units(struct planner *planner, unit_list *units) {
    LIST_EACH (input, planner->survey.inputs) {
        if (input->kind == INPUT_OBJECT) continue;
        struct unit unit = plan_unit(planner, *input);
        if (plan_is_machine_code(&unit))
            return report_fatal(planner->diag,
                                "'%s' cannot be device-linked: it is not relocatable", input->path);
        if (!plan_is_host_source(&unit)) LIST_PUSH(planner->arena, *units, unit);
    }
    return add_surveyed_modules(planner, units);
}

void plan_device_link_object(struct planner *planner, unit_list units, const char *output) {
    const char *fatbin =
        units.count ? bundle(planner, "a_dlink", plan_images(planner, units, "a_dlink", true))
                    : NULL;
    plan_link_stub(planner, units, fatbin, output);
}

string_list plan_library_flags(struct arena *arena, const struct survey *survey) {
    string_list flags = {0};
    LIST_PUSH(arena, flags, arena_format(arena, "-L%s/lib64/stubs", survey->root));
    LIST_PUSH(arena, flags, arena_format(arena, "-L%s/lib64", survey->root));
    return flags;
}

/* The toolkit's folders come first, since Makefiles name NVIDIA's by its usual path. */
static void add_libraries(struct planner *planner, string_list *command) {
    const struct options *options = &planner->options;
    words_append(planner->arena, command, plan_library_flags(planner->arena, &planner->survey));
    plan_add_prefixed(planner, command, "-L", options->library_folders);
    plan_add_prefixed(planner, command, "-l", options->libraries);
    if (options->partial_link) return;
    if (planner->survey.linker_is_c_only) PLAN_ADD(planner, *command, "-lstdc++", "-lm");
    if (text_equal(options->runtime, "none")) return;
    if (!text_equal(options->device_runtime, "none")) PLAN_ADD(planner, *command, "-lcudadevrt");
    if (text_equal(options->runtime, "shared"))
        PLAN_ADD(planner, *command, "-lcudart");
    else
        PLAN_ADD(planner, *command, "-lcudart_static", "-lrt", "-lpthread", "-ldl");
}

/* nvcc leaves "\," to its shell, and what the linker then sees are two words. */
static void add_linker_options(struct planner *planner, string_list *command) {
    LIST_EACH (option, planner->options.linker_options)
        words_append_each(planner->arena, command, "-Xlinker",
                          words_split(planner->arena, *option, ","));
}

/* No system folder holds the toolkit's shared libraries, and NVIDIA's may have the same names. */
static bool needs_run_path(const struct options *options) {
    LIST_EACH (name, options->libraries)
        if (text_matches(*name, "cu*|nv*")) return true;
    return text_equal(options->runtime, "shared");
}

static void link_host(struct planner *planner, string_list objects, const char *output) {
    const struct options *options = &planner->options;
    string_list command = {0};
    PLAN_ADD(planner, command, planner->survey.linker);
    words_append(planner->arena, &command, plan_host_flags(planner, false));
    words_append(planner->arena, &command, options->link_flags);
    /* CMake learns the library folders of a Clang from the linker's own command. */
    if (options->clang_dialect && options->verbose) PLAN_ADD(planner, command, "-v");
    if (options->shared) PLAN_ADD(planner, command, "-shared");
    if (options->partial_link) PLAN_ADD(planner, command, "-r", "-nostdlib");
    PLAN_ADD(planner, command, "-Wl,--start-group");
    words_append(planner->arena, &command, objects);
    add_linker_options(planner, &command);
    add_libraries(planner, &command);
    PLAN_ADD(planner, command, "-Wl,--end-group");
    if (!options->partial_link && needs_run_path(options))
        PLAN_ADD(planner, command, "-Xlinker", "-rpath", "-Xlinker",
                 PLAN_TEXT(planner, "%s/lib64", planner->survey.root));
    PLAN_ADD(planner, command, "-o", output);
    planner_run(planner, command, objects, output);
}

bool plan_links_device_code(const struct options *options) {
    if (options->device_link) return options->mode < MODE_PREPROCESS;
    return options->mode == MODE_LINK && !options->no_device_link && !options->partial_link;
}

bool plan_program(struct planner *planner, const char *output) {
    bool links_device_code = plan_links_device_code(&planner->options);
    struct link_inputs link = {0};
    if (!compile_inputs(planner, links_device_code, &link)) return false;
    if (!add_surveyed_modules(planner, &link.relocatable)) return false;
    string_list objects = {0};
    if (links_device_code && link.relocatable.count) {
        PLAN_ADD(planner, objects, planner_file(planner, "a_dlink", ".host.o"));
        plan_device_link_object(planner, link.relocatable, objects.items[0]);
    }
    words_append(planner->arena, &objects, link.objects);
    link_host(planner, objects, output);
    return true;
}
