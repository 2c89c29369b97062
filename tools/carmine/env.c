/* carmine env: the variables by which build systems find a CUDA toolkit. */
#include "support/capability_map.h"
#include "support/toolkit.h"
#include "tools/carmine/commands.h"

#include <string.h>

static const struct variable {
    const char *name, *below_root;
    bool is_search_path;
} variables[] = {
    {"CUDA_HOME", "", false},
    {"CUDA_PATH", "", false},
    {"CUDA_ROOT", "", false},
    {"CUDA_DIR", "", false},
    {"CUDAToolkit_ROOT", "", false},
    {"CUDA_BIN_PATH", "/bin", false},
    {"CUDA_INC_DIR", "/include", false},
    {"CUDACXX", "/bin/nvcc", false},
    {"CUDA_CXX", "/bin/nvcc", false},
    {"CUCC", "/bin/nvcc", false},
    {"PATH", "/bin", .is_search_path = true},
    {"CPATH", "/include", .is_search_path = true},
    {"LIBRARY_PATH", "/lib64", .is_search_path = true},
    {"LD_LIBRARY_PATH", "/lib64", .is_search_path = true},
};

static void print_quoted(const char *text) {
    putchar('\'');
    for (; *text; text++) *text == '\'' ? fputs("'\\''", stdout) : putchar(*text);
    putchar('\'');
}

int command_env(struct arena *arena, char **words) {
    const struct gpu *gpu = words[0] ? gpu_find(words[0]) : NULL;
    if (words[0] && words[1]) return usage_error("env takes at most one GPU");
    if (words[0] && (!gpu || strcmp(gpu->name, words[0]) != 0))
        return usage_error("unknown GPU '%s' ('carmine info' lists the targets)", words[0]);
    struct capability_map map = {0};
    if (!capability_map_load(arena, &(struct diag){0}, NULL, &map)) return 1;

    const char *root = toolkit_path(arena, gpu ? arena_format(arena, "targets/%s", gpu->name) : "");
    for (const struct variable *each = variables; each < variables + ARRAY_COUNT(variables);
         each++) {
        printf("export %s=", each->name);
        print_quoted(arena_format(arena, "%s%s", root, each->below_root));
        /* An empty entry would mean the current folder. */
        if (each->is_search_path) printf("\"${%s:+:$%s}\"", each->name, each->name);
        putchar('\n');
    }
    printf("export CUDAARCHS=%u\n", gpu ? capability_map_reported(&map, gpu) : CAPABILITY_DEFAULT);
    return 0;
}
