/* Sorts the inputs by kind, and reads those that hold device code. */
#include "driver/survey.h"

#include "driver/report.h"
#include "support/path.h"
#include "support/text.h"

#include <elf.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TARGET_TRIPLE "\"amdgcn-amd-amdhsa--"

static const struct {
    const char *names;
    enum input_kind kind;
    const char *languages; /* the values of -x */
} kinds[] = {
    {"*.o|*.obj|*.lo|*.a|*.so|*.so.[0-9]*", INPUT_OBJECT, ""},
    {"*.cu", INPUT_CUDA, "cu|cuda"},
    {"*.c", INPUT_C, "c"},
    {"*.cc|*.cpp|*.cxx|*.c++", INPUT_CXX, "c++"},
    {"*.i|*.ii|*.s|*.S", INPUT_HOST_OTHER, ""},
    {"*.ptx", INPUT_PTX, ""},
    {"*.cubin|*.fatbin|*.co|*.hsaco|*.ltoir", INPUT_DEVICE_CODE, ""},
};

bool survey_classify(const char *path, const char *language, enum input_kind *kind) {
    for (size_t i = 0; i < ARRAY_COUNT(kinds); i++) {
        *kind = kinds[i].kind;
        if (language && *kind != INPUT_OBJECT ? text_matches(language, kinds[i].languages)
                                              : text_matches(path_base(path), kinds[i].names))
            return true;
    }
    return false;
}

/* Assembly that names no GPU is the host's. */
static bool read_assembly(struct arena *arena, struct diag *diag, struct bytes text,
                          struct input *input) {
    const char *directive = strstr(text.data, ".amdgcn_target");
    if (!directive) return true;
    const char *triple = strstr(directive, TARGET_TRIPLE);
    const char *id = triple ? triple + strlen(TARGET_TRIPLE) : "";
    struct gpu_target target;
    const char *problem = gpu_target_parse(arena_copy(arena, id, strcspn(id, "\"\n")), &target);
    if (problem) return report_fatal(diag, "Bad .amdgcn_target in '%s': %s", input->path, problem);
    input->kind = INPUT_GPU_ASSEMBLY;
    input->target = gpu_target_id(arena, target);
    return true;
}

static const char *read_device_code(struct arena *arena, struct bytes file, struct input *input) {
    if (fatbin_has_magic(file.data)) return fatbin_read(arena, file, &input->images, NULL);
    struct fatbin_image image = {.kind = FATBIN_BITCODE, .contents = file};
    if (!text_after(file.data, "BC\xc0\xde")) {
        Elf64_Ehdr header = {0};
        struct gpu_target target;
        if (file.size >= sizeof header) memcpy(&header, file.data, sizeof header);
        if (!text_after(file.data, ELFMAG) || header.e_machine != EM_AMDGPU ||
            !gpu_target_from_elf_flags(header.e_flags, &target))
            return "it holds no code for an AMD GPU; build it again from its source or its PTX";
        image.kind = FATBIN_CODE_OBJECT;
        image.target = gpu_target_id(arena, target);
    }
    LIST_PUSH(arena, input->images, image);
    return NULL;
}

static bool read_input(struct arena *arena, struct diag *diag, struct input *input) {
    struct bytes file;
    if (!file_read(arena, input->path, &file)) return report_failure(diag, "read", input->path);
    if (input->kind == INPUT_HOST_OTHER) return read_assembly(arena, diag, file, input);
    if (input->kind == INPUT_PTX) {
        LIST_PUSH(arena, input->images,
                  (struct fatbin_image){.kind = FATBIN_PTX, .contents = file});
        return true;
    }
    const char *problem = read_device_code(arena, file, input);
    return !problem || report_fatal(diag, "Cannot use '%s': %s", input->path, problem);
}

static bool check_readable(struct diag *diag, const char *path) {
    struct stat status;
    if (access(path, R_OK) != 0 || stat(path, &status) != 0)
        return report_failure(diag, "read", path);
    errno = EISDIR;
    return !S_ISDIR(status.st_mode) || report_failure(diag, "read", path);
}

static bool survey_input(struct arena *arena, struct diag *diag, const struct options *options,
                         const char *language, struct input *input) {
    if (!survey_classify(input->path, language, &input->kind))
        return report_fatal(
            diag, "Don't know what to do with '%s'; name a source's language with -x", input->path);
    char resolved[PATH_MAX];
    input->identity =
        realpath(input->path, resolved) ? arena_format(arena, "%s", resolved) : input->path;

    /* Showing or undoing a build needs none of its sources. */
    bool compiles = !options->dry_run && !options->clean;
    if (text_equal(input->path, "-"))
        return !compiles || file_read(arena, "/dev/stdin", &input->contents) ||
               report_failure(diag, "read", "standard input");
    if (input->kind == INPUT_PTX || input->kind == INPUT_DEVICE_CODE ||
        (input->kind == INPUT_HOST_OTHER && text_matches(input->path, "*.s|*.S")))
        return read_input(arena, diag, input);
    /* The host compiler opens its own sources, and needs none to answer -Xcompiler --version. */
    if (input->kind == INPUT_C || input->kind == INPUT_CXX) return true;
    return !compiles || check_readable(diag, input->path);
}

bool survey_inputs(struct arena *arena, struct diag *diag, const struct options *options,
                   struct survey *survey) {
    string_list paths = options->inputs;
    if (!paths.count)
        return report_fatal(diag,
                            "No input files specified; use option --help for more information");
    LIST_EACH (path, paths) {
        struct input input = {.path = *path};
        string_list languages = options->input_languages;
        const char *language =
            languages.count ? languages.items[path - paths.items] : options->language;
        if (!survey_input(arena, diag, options, language, &input)) return false;
        LIST_PUSH(arena, survey->inputs, input);
    }
    return true;
}
