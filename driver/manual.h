/* The options table as text for people. */
#pragma once

#include <stdio.h>

enum manual_format { MANUAL_HELP, MANUAL_MARKDOWN, MANUAL_ROFF };

void manual_print(FILE *stream, enum manual_format format);
