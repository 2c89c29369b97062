#include "driver/report.h"

#include "support/text.h"
#include "support/words.h"

#include <errno.h>
#include <string.h>

static void print(struct diag *diag, const char *severity, const char *format, va_list arguments) {
    struct arena arena = {0};
    fprintf(diag_stream(diag), "%s %-7s : %s\n", program_invocation_short_name, severity,
            arena_vformat(&arena, format, arguments));
    arena_release(&arena);
}

bool report_fatal(struct diag *diag, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print(diag, "fatal", format, arguments);
    va_end(arguments);
    diag->errors++;
    return false;
}

void report_warning(struct diag *diag, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print(diag, "warning", format, arguments);
    va_end(arguments);
}

bool report_failure(struct diag *diag, const char *action, const char *path) {
    return report_fatal(diag, "Cannot %s '%s': %s", action, path, strerror(errno));
}

static bool is_include_trail(const char *line) { return text_after(line, "In file included from"); }

/* Notes, excerpts and carets belong to the message before them. */
static bool continues_message(const char *line) {
    return *line == ' ' || strstr(line, ": note: ") || text_matches(line, "* generated.");
}

void report_relay(struct arena *arena, struct diag *diag, const char *text, string_list *shown) {
    string_list earlier = *shown, lines = words_split(arena, text, "\n"), held = {0};
    bool repeated = false;
    LIST_EACH (line, lines) {
        LIST_PUSH(arena, held, *line);
        if (is_include_trail(*line) && line < lines.items + lines.count - 1) continue;
        if (!continues_message(*line)) {
            repeated = words_contain(earlier, *line);
            if (strstr(*line, ": warning: ")) LIST_PUSH(arena, *shown, *line);
        }
        if (!repeated)
            LIST_EACH (part, held) fprintf(diag_stream(diag), "%s\n", *part);
        held.count = 0;
    }
}
