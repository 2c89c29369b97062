/* Where a token stands in the file that the user wrote. */
#pragma once

#include "frontend/tokens/source.h"
#include "support/diag.h"

/* Preprocessing loses columns, so the token's line is matched against the line in the file. A token
 * that came out of a macro is placed at the macro's name. */
struct location origin_of(const struct source *source, const struct token *token);
/* The token from `first` up to `end` that is at a place in the compiled text, as debug information
 * gives it. NULL if there is none. */
struct token *origin_find(const struct source *source, struct location where, struct token *first,
                          const struct token *end);
/* Debug information may leave out the start of a path. */
bool origin_is_in_file(const struct source *source, const struct token *token, const char *file);
