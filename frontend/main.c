/* carmine-frontend: Clang in nvcc's dialect. docs/formats.md has its command line. */
#include "frontend/clang/clang.h"
#include "frontend/clang/flags.h"
#include "frontend/clang/host_compiler.h"
#include "frontend/compile.h"
#include "frontend/cxx_text.h"
#include "frontend/embed.h"
#include "frontend/ir/unit.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* nvcc's own exit statuses. */
enum { FAILED_TO_START = 1, FAILED_IN_SOURCE = 2 };

#define FIELD(name) offsetof(struct job, name)

/* A name that ends in `=` sets a string, and any other a bool. */
static const struct option {
    const char *name;
    size_t field;
} option_table[] = {
    {"--approximate-divide", FIELD(approximate_divide)},
    {"--approximate-root", FIELD(approximate_root)},
    {"--arch=", FIELD(arch)},
    {"--clang-dialect", FIELD(clang_dialect)},
    {"--cxx-text", FIELD(cxx_text)},
    {"--debug", FIELD(debug)},
    {"--default-device", FIELD(default_device)},
    {"--depfile=", FIELD(depfile)},
    {"--fast-math", FIELD(fast_math)},
    {"--fatbin=", FIELD(fatbin)},
    {"--folder=", FIELD(folder)},
    {"--freestanding", FIELD(freestanding)},
    {"--ftz", FIELD(ftz)},
    {"--host", FIELD(host_side)},
    {"--host-compiler=", FIELD(host_compiler)},
    {"--lineinfo", FIELD(lineinfo)},
    {"--max-registers=", FIELD(max_registers)},
    {"--module", FIELD(module)},
    {"--module-id=", FIELD(module_id)},
    {"--names=", FIELD(names)},
    {"--native-warp", FIELD(native_warp)},
    {"--no-fma", FIELD(no_fma)},
    {"--rdc", FIELD(rdc)},
    {"--user-headers", FIELD(user_headers)},
};

static bool set_option(struct job *job, const char *word) {
    for (const struct option *o = option_table; o < option_table + ARRAY_COUNT(option_table); o++) {
        size_t length = strlen(o->name);
        bool has_value = o->name[length - 1] == '=';
        if (strncmp(word, o->name, length + !has_value) != 0) continue;
        if (has_value)
            *(const char **)((char *)job + o->field) = word + length;
        else
            *(bool *)((char *)job + o->field) = true;
        return true;
    }
    return diag_error(job->diag, NOWHERE, "unknown option '%s'", word);
}

static bool parse_arguments(struct job *job, char **words) {
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (strcmp(*words, "-o") == 0 && words[1])
            job->output = *++words;
        else if (strncmp(*words, "--", 2) != 0 && !job->input)
            job->input = *words;
        else if (!set_option(job, *words))
            return false;
    }
    if (!job->input || !job->output)
        return diag_error(job->diag, NOWHERE, "an input and -o OUTPUT are needed");
    if (job->folder && chdir(job->folder) != 0)
        return diag_error(job->diag, NOWHERE, "cannot enter '%s': %s", job->folder,
                          strerror(errno));
    return flags_sort(job, *words ? words + 1 : words);
}

static int write_output(struct job *job, struct bytes contents) {
    if (file_write(job->output, contents)) return 0;
    diag_error(job->diag, NOWHERE, "cannot write '%s': %s", job->output, strerror(errno));
    return FAILED_TO_START;
}

static int run_preprocess(struct job *job) {
    job->is_device = !job->host_side;
    struct bytes text;
    if (!host_compiler_ask(job) || !clang_preprocess(job, &text)) return FAILED_TO_START;
    return write_output(job, text);
}

static int compile_side(struct job *job) {
    struct bytes text, code;
    if (!host_compiler_ask(job) || !clang_preprocess(job, &text)) return FAILED_TO_START;
    struct source source;
    struct rewrite rewrite = {.source = &source};
    struct unit unit = {.job = job, .rewrite = &rewrite};
    if (!compile_text(job, text, &rewrite, &code) || !unit_read(&unit, code) ||
        !(job->is_device ? device_finish : host_finish)(&unit) || !unit_write(&unit, &code) ||
        (!job->is_device && !clang_make_object(job, code, &code)))
        return FAILED_IN_SOURCE;
    return write_output(job, code);
}

static int run_device(struct job *job) {
    job->is_device = true;
    return compile_side(job);
}

static bool read_input(struct job *job, const char *path, struct bytes *contents) {
    return file_read(job->arena, path, contents) ||
           diag_error(job->diag, NOWHERE, "cannot read '%s': %s", path, strerror(errno));
}

static int run_embed(struct job *job) {
    struct bytes object, fatbin = {0};
    if (!read_input(job, job->input, &object) ||
        (job->fatbin && !read_input(job, job->fatbin, &fatbin)))
        return FAILED_TO_START;
    if (job->cxx_text) return write_output(job, cxx_text_make(job->arena, object, fatbin));
    return embed_fatbin(job, &object, fatbin) ? write_output(job, object) : FAILED_TO_START;
}

static const struct mode {
    const char *name;
    int (*run)(struct job *job);
} mode_table[] = {
    {"preprocess", run_preprocess},
    {"device", run_device},
    {"host", compile_side},
    {"embed", run_embed},
};

int main(int count, char **words) {
    static struct arena arena;
    struct diag diag = {0};
    struct job job = {.arena = &arena,
                      .diag = &diag,
                      .arch = "86",
                      .host_compiler = "g++",
                      .module_id = "0",
                      .max_registers = "0"};
    for (size_t i = 0; count > 1 && i < ARRAY_COUNT(mode_table); i++)
        if (strcmp(words[1], mode_table[i].name) == 0)
            return parse_arguments(&job, words + 2) ? mode_table[i].run(&job) : FAILED_TO_START;
    diag_error(&diag, NOWHERE, "expected preprocess, device, host or embed");
    return FAILED_TO_START;
}
