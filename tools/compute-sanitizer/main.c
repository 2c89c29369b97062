/* compute-sanitizer: runs a program on the emulator with further checks on, and sums them up. */
#include "support/alignment_abi.h"
#include "support/config.h"
#include "support/process.h"
#include "support/sanitizer.h"
#include "tools/carmine/emulation.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { EXIT_USAGE = 255 };

enum { TOOL, ERROR_EXITCODE, LEAK_CHECK, LOG_FILE, EMULATE, TARGET_PROCESSES, OPTION_COUNT };

static const struct option {
    const char *name, *operand; /* choices are separated by bars */
    const char *initial, *help;
} options[OPTION_COUNT] = {
    [TOOL] = {"tool", "memcheck|racecheck|initcheck", "memcheck",
              "Check addresses, races in shared memory, or reads of unwritten device memory."},
    [ERROR_EXITCODE] = {"error-exitcode", "NUMBER", "0",
                        "Exit with this status after an error; 0 keeps the program's."},
    [LEAK_CHECK] = {"leak-check", "full|no", "no", "Report memory that the program never frees."},
    [LOG_FILE] = {"log-file", "FILE", NULL, "Write the reports here, not to standard error."},
    [EMULATE] =
        {"emulate", "GFX[,GFX...]", NULL,
         "The GPUs. The default is $CARMINE_EMULATE, or one that the program has code for."},
    [TARGET_PROCESSES] = {"target-processes", "all", "all", "Child processes are always checked."},
};

static struct diag diag;

static void print_help(void) {
    puts("Usage: compute-sanitizer [OPTION...] PROGRAM [ARGUMENT...]\n"
         "Runs a CUDA program on Carmine's emulator and reports its errors.\n");
    for (const struct option *each = options; each < options + OPTION_COUNT; each++)
        printf("  --%s %s\n      %s\n", each->name, each->operand, each->help);
    puts("  --help, --version");
}

static bool is_valid(struct arena *arena, const struct option *option, const char *value) {
    if (strcmp(option->operand, "NUMBER") == 0)
        return *value && value[strspn(value, "0123456789")] == '\0' &&
               strtoul(value, NULL, 10) <= UCHAR_MAX;
    if (*option->operand < 'a') return *value;
    return !strchr(value, '|') &&
           strstr(arena_format(arena, "|%s|", option->operand), arena_format(arena, "|%s|", value));
}

/* Reads one option and its value, and moves past them. */
static bool parse_option(struct arena *arena, char ***words, const char *values[OPTION_COUNT]) {
    const char *word = *(*words)++, *name = word + strspn(word, "-");
    const size_t length = strcspn(name, "=");
    for (const struct option *each = options; each < options + OPTION_COUNT; each++) {
        if (strlen(each->name) != length || memcmp(each->name, name, length) != 0) continue;
        const char *value = name[length] ? name + length + 1 : **words ? *(*words)++ : "";
        values[each - options] = value;
        return is_valid(arena, each, value) || diag_error(&diag, NOWHERE, "--%s takes %s, not '%s'",
                                                          each->name, each->operand, value);
    }
    return diag_error(&diag, NOWHERE, "the option '%s' is not supported; see --help", word);
}

static FILE *open_log(const char *path) {
    char absolute[PATH_MAX];
    if (!path) {
        unsetenv(SANITIZER_LOG_VARIABLE);
        return stderr;
    }
    FILE *log = fopen(path, "ae");
    if (!log || !realpath(path, absolute) || (ftruncate(fileno(log), 0) != 0 && errno != EINVAL)) {
        diag_error(&diag, NOWHERE, "cannot write %s: %s", path, strerror(errno));
        if (log) fclose(log);
        return NULL;
    }
    setenv(SANITIZER_LOG_VARIABLE, absolute, 1);
    return log;
}

static pid_t child;

static void pass_on(int number) { kill(child, number); }

static int run(struct arena *arena, char **words, const char *const values[OPTION_COUNT],
               FILE *log) {
    /* A file in memory leaves nothing behind, however this process ends. */
    int tally = memfd_create("errors", MFD_CLOEXEC);
    setenv(SANITIZER_TALLY_VARIABLE, arena_format(arena, "/proc/%d/fd/%d", getpid(), tally), 1);
    setenv(SANITIZER_TOOL_VARIABLE, values[TOOL], 1);
    if (strcmp(values[TOOL], "memcheck") == 0) setenv(ALIGNMENT_VARIABLE, "1", 0);
    setenv(SANITIZER_LEAKS_VARIABLE, strcmp(values[LEAK_CHECK], "full") == 0 ? "1" : "", 1);
    string_list command = {0};
    for (char **word = words; *word; word++) LIST_PUSH(arena, command, *word);

    fprintf(log, "========= COMPUTE-SANITIZER, on Carmine's emulator of %s\n",
            emulation_requested());
    fflush(log);
    if (tally < 0 || (child = process_start(command, (struct redirection){0})) < 0)
        return emulation_cannot_start(*words);
    signal(SIGTERM, pass_on);
    const int status = process_wait(child), wanted = strtol(values[ERROR_EXITCODE], NULL, 10);
    const long errors = lseek(tally, 0, SEEK_END);
    if (status != 0) fprintf(log, "========= The program ended with status %d\n", status);
    fprintf(log, "========= ERROR SUMMARY: %ld error%s\n", errors, errors == 1 ? "" : "s");
    return errors && wanted ? wanted : status;
}

static int sanitize(struct arena *arena, char **words) {
    const char *values[OPTION_COUNT];
    for (int i = 0; i < OPTION_COUNT; i++) values[i] = options[i].initial;
    while (*words && **words == '-' && strcmp(*words, "--") != 0) {
        if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0) return print_help(), 0;
        if (strcmp(*words, "--version") == 0)
            return puts("compute-sanitizer of Carmine " CARMINE_VERSION), 0;
        if (!parse_option(arena, &words, values)) return EXIT_USAGE;
    }
    if (*words && strcmp(*words, "--") == 0) words++;
    if (!*words) {
        diag_error(&diag, NOWHERE, "no program was given; see --help");
        return EXIT_USAGE;
    }
    const char *gpus = values[EMULATE] ? values[EMULATE] : emulation_requested();
    if (!emulation_enable(arena, &diag, gpus ? gpus : emulation_choose_gpu(arena, *words)))
        return EXIT_USAGE;
    FILE *log = open_log(values[LOG_FILE]);
    if (!log) return EXIT_USAGE;
    int status = run(arena, words, values, log);
    if (log != stderr) fclose(log);
    return status;
}

int main(int argc, char **argv) {
    struct arena arena = {0};
    int status = sanitize(&arena, argv + (argc > 0));
    arena_release(&arena);
    return status;
}
