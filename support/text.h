/* Questions about a string. */
#pragma once

#include <stdbool.h>

/* False when either is NULL. */
bool text_equal(const char *a, const char *b);
/* What follows `prefix`, or NULL when the text does not start with it. */
const char *text_after(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
bool text_is_number(const char *text);
/* `patterns` are shell patterns with | between them. */
bool text_matches(const char *text, const char *patterns);
