/* What the emulator says. A report is written in one piece, so threads and processes never mix. */
#pragma once

#include <stdio.h>

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

struct report {
    FILE *stream; /* takes the lines after the headline */
    char *text;
    size_t size;
};

/* A report counts as one error for compute-sanitizer. */
void report_begin(struct report *report, const char *headline, ...) PRINTF_LIKE(2);
void report_end(struct report *report);

/* One line that explains an error status. */
void report_note(const char *format, ...) PRINTF_LIKE(1);
/* Ends the process over a use of HSA that hardware might let pass, or might not. */
_Noreturn void refuse(const char *format, ...) PRINTF_LIKE(1);
/* Ends the process over a lack of host memory that no caller could be told of. */
_Noreturn void report_exhaustion(void);
/* calloc, or the above. */
void *must_allocate(size_t size);
