#include "support/diag.h"

#include "support/file.h"

#include <errno.h>
#include <string.h>

static const char *read_line(struct arena *arena, struct location where) {
    struct bytes source;
    if (!where.file || !where.line || !file_read(arena, where.file, &source)) return NULL;
    const char *line = source.data;
    for (unsigned number = 1; line && number < where.line; number++) {
        line = strchr(line, '\n');
        if (line) line++;
    }
    return line;
}

static const char *render_excerpt(struct arena *arena, struct location where) {
    const char *line = where.text ? where.text : read_line(arena, where);
    if (!line) return "";
    int length = (int)strcspn(line, "\r\n");
    if (!where.column || where.column > (unsigned)length + 1)
        return arena_format(arena, "%5u | %.*s\n", where.line, length, line);
    char *indent = arena_copy(arena, line, where.column - 1);
    for (char *c = indent; *c; c++)
        if (*c != '\t') *c = ' ';
    return arena_format(arena, "%5u | %.*s\n      | %s^\n", where.line, length, line, indent);
}

char *diag_render(struct arena *arena, struct location where, const char *severity,
                  const char *message) {
    const char *place = where.file ? where.file : program_invocation_short_name;
    if (where.line) place = arena_format(arena, "%s:%u", place, where.line);
    if (where.line && where.column) place = arena_format(arena, "%s:%u", place, where.column);
    return arena_format(arena, "%s: %s: %s\n%s", place, severity, message,
                        render_excerpt(arena, where));
}

FILE *diag_stream(const struct diag *diag) { return diag->stream ? diag->stream : stderr; }

static void report(struct diag *diag, struct location where, const char *severity,
                   const char *format, va_list arguments) {
    struct arena arena = {0};
    const char *message = arena_vformat(&arena, format, arguments);
    fputs(diag_render(&arena, where, severity, message), diag_stream(diag));
    arena_release(&arena);
}

#define REPORT(severity)                                                                           \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    report(diag, where, severity, format, arguments);                                              \
    va_end(arguments)

bool diag_error(struct diag *diag, struct location where, const char *format, ...) {
    REPORT("error");
    diag->errors++;
    return false;
}

void diag_warning(struct diag *diag, struct location where, const char *format, ...) {
    REPORT("warning");
}

void diag_note(struct diag *diag, struct location where, const char *format, ...) {
    REPORT("note");
}

bool diag_rendered_error(struct diag *diag, const char *text) {
    fputs(text, diag_stream(diag));
    diag->errors++;
    return false;
}
