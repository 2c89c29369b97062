#include "frontend/clang/host_compiler.h"

#include "frontend/clang/clang.h"
#include "frontend/clang/scratch.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const clang_identity[] = {
    "__clang__",       "__llvm__",          "__clang_major__",
    "__clang_minor__", "__clang_version__", "__clang_patchlevel__",
};

/* The value in a listing of #define lines, or NULL. */
static const char *macro_value(struct job *job, const char *listing, const char *name) {
    const char *line = arena_format(job->arena, "\n#define %s ", name);
    const char *found = strstr(listing, line);
    if (!found) return NULL;
    found += strlen(line);
    return arena_copy(job->arena, found, strcspn(found, "\n"));
}

static void copy_macro(struct job *job, const char *listing, const char *name) {
    const char *value = macro_value(job, listing, name);
    COMMAND_ADD(job, &job->host_macros, "-U", name);
    if (value)
        COMMAND_ADD(job, &job->host_macros, arena_format(job->arena, "-D%s=%s", name, value));
}

static void take_identity(struct job *job, const char *listing) {
    const char *major = macro_value(job, listing, "__GNUC__");
    const char *minor = macro_value(job, listing, "__GNUC_MINOR__");
    const char *patch = macro_value(job, listing, "__GNUC_PATCHLEVEL__");
    /* Which Clang compiles is what matters to code that asks for Clang. */
    if (job->clang_dialect || macro_value(job, listing, "__clang__") || !major || !minor || !patch)
        return;
    job->host_is_gcc = true;
    COMMAND_ADD(job, &job->host_macros,
                arena_format(job->arena, "-fgnuc-version=%s.%s.%s", major, minor, patch));
    for (size_t i = 0; i < ARRAY_COUNT(clang_identity); i++)
        COMMAND_ADD(job, &job->host_macros, "-U", clang_identity[i]);
    copy_macro(job, listing, "__VERSION__");
    copy_macro(job, listing, "__GXX_ABI_VERSION");
}

/* What a wrapper or the distribution passes as -D stands between these two line markers. */
static void take_command_line_macros(struct job *job, const char *listing) {
    const char *line = strstr(listing, " \"<command");
    for (; line && (line = strchr(line, '\n')); line++) {
        if (strncmp(line + 1, "#define ", 8) == 0) {
            const char *name = line + 9;
            copy_macro(job, line, arena_copy(job->arena, name, strcspn(name, " \n")));
        } else if (line[1] == '#' && line[2] == ' ') {
            const char *quote = strchr(line, '"');
            if (!quote || quote[1] != '<') return;
        }
    }
}

static void take_standard(struct job *job, const char *listing) {
    const char *value = macro_value(job, listing, "__cplusplus");
    long year = value ? strtol(value, NULL, 10) / 100 : 2017;
    int version = year < 2011 ? 3 : year > 2020 ? 23 : (int)(year % 100);
    job->standard =
        arena_format(job->arena, "-std=%s++%02d",
                     macro_value(job, listing, "__STRICT_ANSI__") ? "c" : "gnu", version);
}

/* The compiler's own headers (stddef.h, immintrin.h) use its builtins, so Clang's take their place.
 * They stay at the end for what Clang lacks, such as omp.h. */
static void take_folders(struct job *job, const char *report) {
    const char *line = strstr(report, "#include <...>");
    const char *own = NULL;
    while (line && (line = strchr(line, '\n')) && line[1] == ' ') {
        line++;
        const char *folder = arena_copy(job->arena, line + 1, strcspn(line + 1, "\n"));
        if (!own && access(arena_format(job->arena, "%s/stdarg.h", folder), F_OK) == 0) {
            own = folder;
            folder = CLANG_HEADERS;
        }
        COMMAND_ADD(job, &job->host_folders, "-isystem", folder);
    }
    if (own) COMMAND_ADD(job, &job->host_folders, "-idirafter", own);
}

static void show_errors(struct job *job, struct outcome outcome) {
    unsigned shown = 0;
    for (const char *line = outcome.errors.data; *line;) {
        char *copy = arena_copy(job->arena, line, strcspn(line, "\n"));
        line += strlen(copy) + (line[strlen(copy)] == '\n');
        if (strstr(copy, "error: ")) shown += fprintf(stderr, "%s\n", copy) > 0;
    }
    if (!shown)
        diag_error(job->diag, NOWHERE, "the host compiler '%s' fails with status %d:\n%s",
                   job->host_compiler, outcome.status, outcome.errors.data);
}

/* A source for NVRTC sees no compiler's and no system's macros. */
static void have_none(struct job *job) {
    static const char *const system_identity[] = {"__x86_64__", "__x86_64", "__amd64__",
                                                  "__linux__",  "__linux",  "__unix__",
                                                  "__unix",     "__SSE__",  "__SSE2__"};
    job->standard = "-std=c++17";
    COMMAND_ADD(job, &job->host_macros, "-fgnuc-version=0", "-ffreestanding");
    for (size_t i = 0; i < ARRAY_COUNT(clang_identity); i++)
        COMMAND_ADD(job, &job->host_macros, "-U", clang_identity[i]);
    for (size_t i = 0; i < ARRAY_COUNT(system_identity); i++)
        COMMAND_ADD(job, &job->host_macros, "-U", system_identity[i]);
    COMMAND_ADD(job, &job->host_folders, "-isystem", CLANG_HEADERS);
}

bool host_compiler_ask(struct job *job) {
    if (job->freestanding) {
        have_none(job);
        return true;
    }
    string_list command = {0};
    COMMAND_ADD(job, &command, job->host_compiler, "-E", "-dD", "-v", "-x", "c++", "/dev/null");
    /* Clang's dialect comes with Clang's flags, which Clang judges itself. */
    if (!job->clang_dialect) words_append(job->arena, &command, job->code_flags);
    setenv("LC_ALL", "C", true); /* the report is read below */
    struct outcome outcome = scratch_run(job, command, NULL);
    if (outcome.status > 0) show_errors(job, outcome);
    if (outcome.status != 0) return false;
    take_identity(job, outcome.output.data);
    take_command_line_macros(job, outcome.output.data);
    take_standard(job, outcome.output.data);
    take_folders(job, outcome.errors.data);
    return true;
}
