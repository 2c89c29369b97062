/* Finds the toolkit's root, the header folders and the host compiler. */
#include "driver/survey.h"

#include "support/folder.h"
#include "support/path.h"
#include "support/text.h"
#include "support/toolkit.h"
#include "support/words.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static bool exists(struct arena *arena, const char *folder, const char *name) {
    return access(arena_format(arena, "%s/%s", folder, name), F_OK) == 0;
}

/* targets/GFX/bin/nvcc is a link to bin/nvcc, so only the way here tells the two apart. */
static const char *find_root(struct arena *arena) {
    const char *main_root = toolkit_path(arena, "");
    const char *roots = arena_format(arena, "%s/targets/", main_root);
    const char *path = (const char *)getauxval(AT_EXECFN);
    for (int links = 0; path && links < MAX_LINKS; links++) {
        char folder[PATH_MAX], next[PATH_MAX] = {0};
        if (!realpath(path_folder(arena, path), folder)) break;
        if (text_after(folder, roots)) return path_folder(arena, folder);
        if (readlink(path, next, sizeof next - 1) < 0) break;
        path = arena_format(arena, "%s/%s", *next == '/' ? "" : folder, next);
    }
    return main_root;
}

/* Makefiles name /usr/local/cuda/include. If NVIDIA's headers are there, they must not hide ours,
 * though libraries installed beside them stay in reach. */
static void add_folders(struct arena *arena, string_list folders, string_list *list,
                        struct survey *survey) {
    LIST_EACH (folder, folders) {
        bool foreign = exists(arena, *folder, "crt/host_runtime.h") &&
                       exists(arena, *folder, "fatbinary_section.h");
        if (foreign)
            LIST_PUSH(arena, survey->last_folders, *folder);
        else
            LIST_PUSH(arena, *list, *folder);
    }
}

static bool is_program(struct arena *arena, const char *name) {
    if (strchr(name, '/')) return access(name, X_OK) == 0;
    const char *path = getenv("PATH");
    string_list folders = words_split(arena, path ? path : "", ":");
    LIST_EACH (folder, folders)
        if (exists(arena, *folder, name)) return true;
    return false;
}

/* The C++ twin of a C compiler, such as g++-12 for gcc-12. NULL for any other program. */
static const char *cxx_twin(struct arena *arena, const char *compiler) {
    static const struct {
        const char *names, *c, *cxx;
    } twins[] = {
        {"gcc|gcc-[0-9]*|*-gcc|*-gcc-[0-9]*", "gcc", "g++"},
        {"clang|clang-[0-9]*", "clang", "clang++"},
        {"cc|*-cc", "cc", "c++"},
        {"mpicc|mpicc.*", "cc", "cxx"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(twins); i++) {
        if (!text_matches(path_base(compiler), twins[i].names)) continue;
        const char *part = strstr(path_base(compiler), twins[i].c);
        return arena_format(arena, "%.*s%s%s", (int)(part - compiler), compiler, twins[i].cxx,
                            part + strlen(twins[i].c));
    }
    return NULL;
}

static void find_host_compiler(struct arena *arena, const char *given, struct survey *survey) {
    if (!given) given = getenv("NVCC_CCBIN");
    if (!given || !*given) given = "gcc";
    struct stat status;
    /* A project may well have a folder of the same name as its compiler. */
    if (stat(given, &status) == 0 && S_ISDIR(status.st_mode) &&
        (strchr(given, '/') || !is_program(arena, given)))
        given = arena_format(arena, "%s/%s", given,
                             exists(arena, given, "gcc") || !exists(arena, given, "g++") ? "gcc"
                                                                                         : "g++");
    const char *twin = cxx_twin(arena, given);
    survey->compiler = given;
    survey->linker_is_c_only = twin && !is_program(arena, twin);
    survey->linker = twin && !survey->linker_is_c_only ? twin : given;
}

static const char *name_scratch(struct arena *arena, const struct options *options) {
    const char *folder = folder_for_temporaries(arena);
    if (options->scratch_beside_output && options->mode == MODE_OBJECT) {
        folder = options->output_folder ? options->output_folder : ".";
        if (options->output) folder = path_folder(arena, options->output);
    }
    unsigned long long unique;
    if (getrandom(&unique, sizeof unique, 0) != sizeof unique) unique = getpid();
    return arena_format(arena, "%s/carmine-%016llx", folder, unique);
}

void survey_toolkit(struct arena *arena, const struct options *options, struct survey *survey) {
    survey->root = find_root(arena);
    survey->frontend = toolkit_path(arena, TOOLKIT_FRONTEND);
    survey->codegen = toolkit_path(arena, TOOLKIT_CODEGEN);
    survey->scratch = name_scratch(arena, options);
    find_host_compiler(arena, options->host_compiler, survey);

    add_folders(arena, options->include_folders, &survey->include_folders, survey);
    add_folders(arena, options->system_folders, &survey->system_folders, survey);
    LIST_PUSH(arena, survey->include_folders, arena_format(arena, "%s/include", survey->root));
    const char *cccl = arena_format(arena, "%s/include/cccl", survey->root);
    if (!exists(arena, cccl, ".")) return;
    survey->library_headers = cccl;
    LIST_PUSH(arena, survey->system_folders, cccl);
}
