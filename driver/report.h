/* The driver's own messages, in the form that scripts written for nvcc look for. */
#pragma once

#include "support/diag.h"

/* Returns false. */
bool report_fatal(struct diag *diag, const char *format, ...) __attribute__((format(printf, 2, 3)));
void report_warning(struct diag *diag, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* "Cannot ACTION 'PATH'" with the reason in errno. Returns false. */
bool report_failure(struct diag *diag, const char *action, const char *path);

/* Prints a compiler's messages, less the warnings in `shown`, and then adds its own to `shown`.
 * A source is compiled once for each side, architecture and GPU, and each may say the same. */
void report_relay(struct arena *arena, struct diag *diag, const char *text, string_list *shown);
