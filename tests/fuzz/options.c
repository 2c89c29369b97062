/* Command lines, and the plans that they give. */
#include "driver/plan.h"
#include "support/words.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

/* One word a line. A word with a slash could name any file as an options file. */
void fuzz(struct arena *arena, struct diag *diag, struct bytes input) {
    const char *text = arena_copy(arena, input.data, input.size);
    struct options options = {0};
    if (strchr(text, '/') || !options_parse(arena, diag, words_split(arena, text, "\n"), &options))
        return;
    struct survey survey = {.root = "root",
                            .frontend = "frontend",
                            .codegen = "codegen",
                            .compiler = "gcc",
                            .linker = "g++",
                            .scratch = "scratch",
                            .targets.fixed = WORDS("gfx1030", "gfx942")};
    LIST_EACH (path, options.inputs) {
        struct input input = {.path = *path, .identity = *path};
        if (!survey_classify(*path, options.language, &input.kind)) return;
        struct fatbin_image image = {.kind = FATBIN_PTX};
        if (input.kind == INPUT_DEVICE_CODE)
            image = (struct fatbin_image){.kind = FATBIN_CODE_OBJECT, .target = "gfx942"};
        if (input.kind == INPUT_PTX || input.kind == INPUT_DEVICE_CODE)
            LIST_PUSH(arena, input.images, image);
        LIST_PUSH(arena, survey.inputs, input);
    }
    struct plan plan;
    if (!survey.inputs.count || !plan_build(arena, diag, &options, &survey, &plan)) return;
    CHECK(plan.products.count > 0);
    LIST_EACH (job, plan.jobs) CHECK(*words_quote(arena, job->command));
}
