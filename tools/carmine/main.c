#include "support/config.h"
#include "support/diag.h"
#include "tools/carmine/commands.h"

#include <string.h>

static const struct command {
    const char *name, *operands, *help;
    int (*run)(struct arena *arena, char **words);
} commands[] = {
    {"env", "[GFX]",
     "Print the shell exports that make this the CUDA toolkit: eval \"$(carmine env)\".\n"
     "      With a GPU, every sm_NN then builds for that GPU alone.",
     command_env},
    {"run", "[--emulate GFX[,GFX...]] PROGRAM [ARGUMENT...]",
     "Run a program on the GPU, or on the emulator when asked to or when there is no GPU.",
     command_run},
    {"info", "[--root FOLDER]",
     "Show the GPUs, driver, LLVM and targets, and what to do about anything missing.\n"
     "      With --root, look for the devices and LLVM below FOLDER.",
     command_info},
    {"selftest", "[--emulate GFX] [PREFIX...]",
     "Run the conformance cases, or those such as apps or ptx/int, and print a report for a bug.",
     command_selftest},
};

int usage_error(const char *format, ...) {
    struct arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    diag_error(&(struct diag){0}, NOWHERE, "%s; see 'carmine --help'",
               arena_vformat(&arena, format, arguments));
    va_end(arguments);
    arena_release(&arena);
    return EXIT_USAGE;
}

static bool is_help(const char *word) {
    return word && (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0);
}

static void print_help(void) {
    puts("Usage:");
    for (const struct command *each = commands; each < commands + ARRAY_COUNT(commands); each++)
        printf("  carmine %s %s\n      %s\n", each->name, each->operands, each->help);
    puts("  carmine --version");
}

static int run_command(struct arena *arena, char **words) {
    if (!words[0]) return usage_error("no command was given");
    if (is_help(words[0]) || is_help(words[1])) {
        print_help();
        return 0;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("Carmine " CARMINE_VERSION);
        return 0;
    }
    for (const struct command *each = commands; each < commands + ARRAY_COUNT(commands); each++)
        if (strcmp(words[0], each->name) == 0) return each->run(arena, words + 1);
    return usage_error("unknown command '%s'", words[0]);
}

int main(int argc, char **argv) {
    struct arena arena = {0};
    int status = run_command(&arena, argv + (argc > 0));
    arena_release(&arena);
    if (fflush(stdout) == 0) return status;
    diag_error(&(struct diag){0}, NOWHERE, "cannot write the output");
    return 1;
}
