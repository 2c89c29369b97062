/* Messages about a user's input, in the form `file:line:column: error: text` with a caret. */
#pragma once

#include "support/arena.h"

#include <stdbool.h>
#include <stdio.h>

/* Lines and columns count from 1; 0 means unknown. With no file the program's name is shown. */
struct location {
    const char *file;
    unsigned line, column;
    /* The line to show, up to its newline. When NULL it is read from `file`, if that exists. */
    const char *text;
};

#define NOWHERE ((struct location){0})

struct diag {
    FILE *stream; /* standard error when NULL */
    unsigned errors;
};

FILE *diag_stream(const struct diag *diag);

/* Returns false, so that a caller can `return diag_error(...)`. */
bool diag_error(struct diag *diag, struct location where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void diag_warning(struct diag *diag, struct location where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void diag_note(struct diag *diag, struct location where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The whole text of a message, for one that is printed later or never. */
char *diag_render(struct arena *arena, struct location where, const char *severity,
                  const char *message);
/* Prints text from diag_render as one error. Returns false. */
bool diag_rendered_error(struct diag *diag, const char *text);
