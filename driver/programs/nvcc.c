/* nvcc: compiles CUDA for AMD GPUs, with the command line of NVIDIA's compiler. */
#include "driver/architecture.h"
#include "driver/driver.h"
#include "driver/manual.h"
#include "driver/report.h"
#include "support/config.h"
#include "support/words.h"

#include <stdlib.h>

/* Build tools look for the end of the first line, for the fourth line, and for the word after the
 * last capital V. */
static void print_version(void) {
    printf("Carmine " CARMINE_VERSION ", compatible with nvcc: NVIDIA (R) Cuda compiler driver\n"
           "Compiles CUDA for AMD GPUs. Not a product of NVIDIA or AMD.\n"
           "Built on Clang and its code generator for AMDGPU\n"
           "Cuda compilation tools, release %1$d.%2$d, V%1$d.%2$d.%3$d\n"
           "Build cuda_%1$d.%2$d.r%1$d.%2$d/carmine." CARMINE_VERSION "\n",
           CARMINE_CUDA_MAJOR, CARMINE_CUDA_MINOR, CARMINE_CUDA_BUILD);
}

static void add_variable(struct arena *arena, string_list *words, const char *name) {
    const char *value = getenv(name);
    if (value) words_append(arena, words, words_split_quoted(arena, value, " \t\r\n", "\"'"));
}

static int run(struct arena *arena, string_list arguments) {
    string_list words = {0};
    add_variable(arena, &words, "NVCC_PREPEND_FLAGS");
    words_append(arena, &words, arguments);
    add_variable(arena, &words, "NVCC_APPEND_FLAGS");

    struct diag diag = {0};
    struct options options = {0};
    if (!options_parse(arena, &diag, words, &options)) return 1;
    if (options.help)
        manual_print(stdout, MANUAL_HELP);
    else if (options.version)
        print_version();
    else if (options.list_virtual || options.list_real)
        architecture_print_list(stdout, &options);
    else
        return driver_run(arena, &diag, &options);
    return fflush(stdout) != 0 && !report_failure(&diag, "write", "standard output");
}

int main(int argc, char **argv) {
    struct arena arena = {0};
    int status = run(&arena, (string_list){(const char **)argv + 1, argc - 1, 0});
    arena_release(&arena);
    return status;
}
