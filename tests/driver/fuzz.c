/* A libFuzzer target. The first byte chooses a reader: command lines with their plans, capability
 * maps, or fat binaries and the host files around them. */
#include "driver/plan.h"
#include "driver/text.h"
#include "support/host_file.h"
#include "tests/harness/check.h"

#include <stdint.h>
#include <string.h>

/* One word a line. A word with a slash could name any file as an options file. */
static void fuzz_options(struct arena *arena, struct diag *diag, struct bytes data) {
    const char *text = arena_copy(arena, data.data, data.size);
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

static void fuzz_map(struct arena *arena, struct diag *diag, struct bytes data) {
    struct capability_map map;
    if (!capability_map_parse(arena, diag, "map", data, &map)) return;
    LIST_EACH (rule, map.rules) {
        struct gpu_target again;
        CHECK(!gpu_target_parse(gpu_target_id(arena, rule->target), &again));
        CHECK(again.gpu == rule->target.gpu && again.on == rule->target.on);
        CHECK(capability_map_reported(&map, again.gpu) >= 10);
    }
}

/* Whatever is read must survive being written and read again. */
static void fuzz_fatbin(struct arena *arena, struct bytes data) {
    fatbin_image_list images = {0}, again = {0};
    if (fatbin_read(arena, data, &images, NULL) || images.count > 64) return;
    fatbin_read(arena, fatbin_write(arena, images), &again, NULL);
    for (size_t i = 0; i < again.count; i++) {
        struct bytes first = images.items[i].contents, second = again.items[i].contents;
        CHECK(first.size == second.size && memcmp(first.data, second.data, first.size) == 0);
    }
}

static void fuzz_host_file(struct arena *arena, struct bytes data) {
    host_member_list members = {0};
    struct bytes copy = {arena_copy(arena, data.data, data.size), data.size};
    /* A thin archive names other files. */
    if (text_after(copy.data, "!<thin>")) return;
    host_file_split(arena, "file", copy, &members);
    LIST_EACH (member, members) {
        bytes_list fatbins = {0};
        host_file_fatbins(arena, member->contents, HOST_SECTION_FATBIN, &fatbins);
        host_file_definitions(arena, member->contents, "_");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static struct diag diag;
    if (!diag.stream) diag.stream = fopen("/dev/null", "w");
    if (!size) return 0;
    struct arena arena = {0};
    struct bytes rest = {(const char *)data + 1, size - 1};
    if (*data == 'o') fuzz_options(&arena, &diag, rest);
    if (*data == 'm') fuzz_map(&arena, &diag, rest);
    if (*data == 'f') fuzz_fatbin(&arena, rest);
    if (*data == 'h') fuzz_host_file(&arena, rest);
    arena_release(&arena);
    return 0;
}
