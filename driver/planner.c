/* Names files and adds jobs. */
#include "driver/planner.h"

#include <string.h>

/* With these the host compiler derives further names from its output's, so that must be final. */
#define FLAGS_WITH_SIDE_FILES                                                                      \
    "--coverage|-ftest-coverage|-fprofile-*|-gsplit-dwarf*|-M*|-save-temps*|-fstack-usage|"        \
    "-fdump-*|-ftime-trace"

static const char *new_path(struct planner *planner, const char *folder, const char *stem,
                            const char *suffix) {
    const char *path = PLAN_TEXT(planner, "%s/%s%s", folder, stem, suffix);
    unsigned twin =
        ++*table_at(planner->arena, &planner->paths, (struct bytes){path, strlen(path)});
    if (twin == 1) return path;
    return new_path(planner, folder, PLAN_TEXT(planner, "%s-%u", stem, twin), suffix);
}

const char *planner_file(struct planner *planner, const char *stem, const char *suffix) {
    const struct options *options = &planner->options;
    if (!options->keep) return new_path(planner, planner->survey.scratch, stem, suffix);
    const char *folder = options->keep_folder ? options->keep_folder : ".";
    const char *path = new_path(planner, folder, stem, suffix);
    LIST_PUSH(planner->arena, planner->plan->kept, path);
    return path;
}

static bool writes_side_files(struct planner *planner) {
    LIST_EACH (flag, planner->options.host_flags)
        if (text_matches(*flag, FLAGS_WITH_SIDE_FILES)) return true;
    return false;
}

const char *planner_product(struct planner *planner, const char *destination) {
    struct product product = {destination, destination};
    if (planner->options.mode != MODE_OBJECT || text_equal(destination, "-") ||
        !writes_side_files(planner))
        product.staged = new_path(planner, planner->survey.scratch, "output", "");
    LIST_PUSH(planner->arena, planner->plan->products, product);
    return product.staged;
}

struct job *planner_run(struct planner *planner, string_list command, string_list inputs,
                        const char *output) {
    struct job job = {0};
    words_append(planner->arena, &job.command, command);
    words_append(planner->arena, &job.inputs, inputs);
    PLAN_ADD(planner, job.outputs, output);
    LIST_PUSH(planner->arena, planner->plan->jobs, job);
    return &planner->plan->jobs.items[planner->plan->jobs.count - 1];
}

struct job *planner_step(struct planner *planner, const char *name, job_step *step,
                         const void *detail, string_list inputs, const char *output) {
    struct job *job = planner_run(planner, WORDS("--", name), inputs, output);
    words_append(planner->arena, &job->command, inputs);
    PLAN_ADD(planner, job->command, "-o", output);
    job->step = step;
    job->detail = detail;
    return job;
}

static const void *keep(struct planner *planner, const void *detail, size_t size) {
    return arena_copy(planner->arena, detail, size);
}

const char *planner_write(struct planner *planner, const char *stem, const char *suffix,
                          struct bytes contents) {
    const char *path = planner_file(planner, stem, suffix);
    planner_step(planner, "write", step_write, keep(planner, &contents, sizeof contents),
                 (string_list){0}, path);
    return path;
}

void planner_bundle(struct planner *planner, planned_image_list images, const char *output) {
    string_list inputs = {0};
    LIST_EACH (image, images)
        if (image->path) PLAN_ADD(planner, inputs, image->path);
    planner_step(planner, "bundle", step_bundle, keep(planner, &images, sizeof images), inputs,
                 output);
}

const char *planner_image_path(struct planner *planner, const char *stem,
                               struct planned_image *image) {
    if (image->path) return image->path;
    const char *suffix = PLAN_TEXT(planner, ".compute_%u.%s", image->image.arch,
                                   image->image.kind == FATBIN_PTX ? "ptx" : "bc");
    return image->path = planner_write(planner, stem, suffix, image->image.contents);
}
