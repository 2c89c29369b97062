/* carmine selftest: builds the conformance cases that come with the toolkit, runs them on this
 * machine's GPU, and prints a report for a bug tracker. Progress goes to standard error. */
#include "support/file.h"
#include "support/folder.h"
#include "support/hardware.h"
#include "support/process.h"
#include "support/text.h"
#include "support/toolkit.h"
#include "support/words.h"
#include "tools/carmine/commands.h"
#include "tools/carmine/emulation.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#define CASES "share/carmine/selftest"
#define FLAGS_LINE "// nvcc:"
#define SECONDS_FOR_A_CASE "600"

enum { TIMED_OUT = 124, LINES_SHOWN = 8, COLUMNS_SHOWN = 160 };

struct selftest {
    struct arena *arena;
    const char *cases, *work;
    const char *program, *output, *errors; /* in `work` */
};

static volatile sig_atomic_t is_interrupted;

static void interrupt(int number) { is_interrupted = number; }

#define TEXT(...) arena_format(test->arena, __VA_ARGS__)

static const char *contents(const struct selftest *test, const char *path) {
    struct bytes file;
    return file_read(test->arena, path, &file) ? file.data : "";
}

/* The first lines of `text`, indented. */
static const char *quote(const struct selftest *test, const char *label, const char *text,
                         int lines) {
    const char *quoted = "";
    for (; *text && lines > 0; lines--) {
        int length = strcspn(text, "\n");
        quoted = TEXT("%s    %s%.*s\n", quoted, label,
                      length < COLUMNS_SHOWN ? length : COLUMNS_SHOWN, text);
        text += length + (text[length] != '\0');
    }
    return quoted;
}

static const char *first_difference(const struct selftest *test, const char *expected,
                                    const char *actual) {
    size_t line = 1, start = 0;
    for (size_t at = 0; expected[at] && expected[at] == actual[at]; at++)
        if (expected[at] == '\n') line++, start = at + 1;
    return TEXT("line %zu of its output differs\n%s%s", line,
                quote(test, "NVIDIA: ", expected + start, 1),
                quote(test, "here:   ", actual + start, 1));
}

static int run_in(const struct selftest *test, const char *folder, string_list command) {
    if (chdir(folder) != 0) return -1;
    return process_run(command, (struct redirection){"/dev/null", test->output, test->errors});
}

/* To be run in the case's own folder, as it was when its output was recorded. */
static string_list build_command(const struct selftest *test, const char *name) {
    const char *source = TEXT("%s.cu", strchr(name, '/') + 1);
    string_list command = {0};
    words_append(
        test->arena, &command,
        WORDS(toolkit_path(test->arena, "bin/nvcc"), "-arch=sm_86", "-o", test->program, source));
    const char *text = contents(test, TEXT("%s/%s.cu", test->cases, name));
    const char *flags = text_after(text, FLAGS_LINE);
    if (!flags) return command;
    flags = arena_copy(test->arena, flags, strcspn(flags, "\n"));
    words_append(test->arena, &command, words_split(test->arena, flags, " "));
    return command;
}

/* `name` is FOLDER/NAME. Returns NULL, or how it failed. */
static const char *try_case(const struct selftest *test, const char *name) {
    const char *folder = TEXT("%s/%.*s", test->cases, (int)strcspn(name, "/"), name);
    if (run_in(test, folder, build_command(test, name)) != 0)
        return TEXT("it does not compile\n%s",
                    quote(test, "", contents(test, test->errors), LINES_SHOWN));

    int status = run_in(
        test, test->work,
        WORDS("timeout", "--foreground", "--kill-after=10", SECONDS_FOR_A_CASE, test->program));
    const char *expected = contents(test, TEXT("%s/%s.expected", test->cases, name));
    const char *actual = contents(test, test->output);
    if (status == 0 && strcmp(expected, actual) == 0) return NULL;
    const char *how = status == TIMED_OUT ? "it ran for more than " SECONDS_FOR_A_CASE " seconds\n"
                      : status > PROCESS_KILLED
                          ? TEXT("it was killed: %s\n", strsignal(status - PROCESS_KILLED))
                      : status != 0 ? TEXT("it ended with status %d\n", status)
                                    : first_difference(test, expected, actual);
    return TEXT("%s%s", how, quote(test, "", contents(test, test->errors), LINES_SHOWN));
}

static string_list find_cases(const struct selftest *test, char **prefixes) {
    string_list names = {0};
    glob_t found = {0};
    if (chdir(test->cases) != 0 || glob("*/*.expected", 0, NULL, &found) != 0) return names;
    for (char **path = found.gl_pathv; *path; path++) {
        bool is_wanted = !*prefixes;
        for (char **prefix = prefixes; *prefix; prefix++)
            is_wanted |= strncmp(*path, *prefix, strlen(*prefix)) == 0;
        if (is_wanted)
            LIST_PUSH(test->arena, names,
                      arena_copy(test->arena, *path, strlen(*path) - strlen(".expected")));
    }
    globfree(&found);
    return names;
}

/* Builds for the GPUs at hand. Returns where the cases will run, or NULL after a message. */
static const char *choose_gpus(const struct selftest *test, const char *emulated) {
    const struct hardware *hardware = hardware_inspect(test->arena, "");
    if (!emulated && hardware_is_usable(hardware)) {
        const char *targets = NULL;
        string_list known = hardware_known_gpus(test->arena, hardware);
        LIST_EACH (name, known) targets = targets ? TEXT("%s,%s", targets, *name) : *name;
        if (targets) setenv("CARMINE_TARGETS", targets, false);
        return TEXT("hardware (%s)", targets ? targets : "unknown");
    }
    if (!emulated) emulated = emulation_choose_gpu(test->arena, "");
    if (!emulation_enable(test->arena, &(struct diag){0}, emulated)) return NULL;
    setenv("CARMINE_TARGETS", emulated, true);
    return TEXT("the %s emulator, not on hardware", emulated);
}

static int run_cases(const struct selftest *test, string_list names, const char *where) {
    string_list failures = {0};
    size_t done = 0;
    fprintf(stderr, "Running %zu cases on %s. Ctrl-C stops and reports.\n", names.count, where);
    for (; done < names.count && !is_interrupted; done++) {
        fprintf(stderr, "[%zu/%zu] %s ", done + 1, names.count, names.items[done]);
        const char *failure = try_case(test, names.items[done]);
        fputs(is_interrupted ? "interrupted\n" : failure ? "FAILED\n" : "ok\n", stderr);
        if (is_interrupted) break;
        if (failure)
            LIST_PUSH(test->arena, failures, TEXT("FAILED %s: %s", names.items[done], failure));
    }
    struct utsname system;
    uname(&system);
    printf("```\nCarmine self-test on %s\n%zu passed, %zu failed, %zu not run\n\nLinux     %s %s\n",
           where, done - failures.count, failures.count, names.count - done, system.release,
           system.machine);
    command_info(test->arena, (char *[]){NULL});
    LIST_EACH (failure, failures) printf("\n%s", *failure);
    puts("```");
    return failures.count || done < names.count;
}

int command_selftest(struct arena *arena, char **words) {
    const char *emulated;
    if (!read_emulate_option(&words, &emulated)) return EXIT_USAGE;
    struct selftest *test = &(struct selftest){.arena = arena, .cases = toolkit_path(arena, CASES)};
    const char *parent = folder_for_temporaries(arena);
    const string_list names = find_cases(test, words);
    if (!names.count) return usage_error("no case in %s matches", test->cases);
    const char *where = choose_gpus(test, emulated);
    if (!where) return EXIT_USAGE;
    if (!(test->work = folder_make_temporary(arena)))
        return !diag_error(&(struct diag){0}, NOWHERE, "cannot make a folder in %s: %s", parent,
                           strerror(errno));
    test->program = TEXT("%s/case", test->work);
    test->output = TEXT("%s/output", test->work);
    test->errors = TEXT("%s/errors", test->work);
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    int status = run_cases(test, names, where);
    folder_remove(test->work);
    return status;
}
