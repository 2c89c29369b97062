#include "emulator/report.h"

#include "support/sanitizer.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

static bool append(const char *path_variable, const char *text) {
    const char *path = getenv(path_variable);
    FILE *file = path ? fopen(path, "ae") : NULL;
    if (!file) return false;
    fputs(text, file);
    return fclose(file) == 0;
}

static void begin(struct report *report, const char *prefix, const char *headline,
                  va_list arguments) {
    report->stream = open_memstream(&report->text, &report->size);
    if (!report->stream) report->stream = stderr;
    fprintf(report->stream, "==%d== ERROR: Carmine emulator: %s", getpid(), prefix);
    vfprintf(report->stream, headline, arguments);
    fputc('\n', report->stream);
}

void report_begin(struct report *report, const char *headline, ...) {
    va_list arguments;
    va_start(arguments, headline);
    begin(report, "", headline, arguments);
    va_end(arguments);
}

void report_end(struct report *report) {
    append(SANITIZER_TALLY_VARIABLE, "\n");
    if (report->stream == stderr) return;
    fclose(report->stream);
    if (!append(SANITIZER_LOG_VARIABLE, report->text)) fputs(report->text, stderr);
    free(report->text);
}

void report_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr);
    fputs("Carmine emulator: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
    va_end(arguments);
}

void refuse(const char *format, ...) {
    struct report report;
    va_list arguments;
    va_start(arguments, format);
    begin(&report, "refused: ", format, arguments);
    va_end(arguments);
    report_end(&report);
    abort();
}

void report_exhaustion(void) {
    report_note("out of host memory");
    abort();
}

void *must_allocate(size_t size) {
    void *memory = calloc(1, size ? size : 1);
    if (!memory) report_exhaustion();
    return memory;
}
