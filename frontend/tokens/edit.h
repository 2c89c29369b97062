/* Changes to tokens, and the text that results. Every token keeps its file and line there, and in
 * the user's files its column too. */
#pragma once

#include "frontend/tokens/source.h"

/* The text is borrowed. It may hold newlines, and so directives. */
void edit_before(struct source *source, struct token *token, const char *text);
void edit_instead(struct source *source, struct token *token, const char *text);
void edit_after(struct source *source, struct token *token, const char *text);
/* Removes the tokens from `first` up to `end`, whatever other edits they have or get. */
void edit_drop(struct token *first, struct token *end);
/* What edit_instead gave the token, or NULL. */
const char *edit_replacement(const struct source *source, const struct token *token);

struct edited_span {
    uint32_t start, end; /* in the edited text */
    struct token *token;
};

struct edited_text {
    struct bytes text;
    LIST(struct edited_span) spans;
};

struct edited_text edit_apply(const struct source *source);
/* The token that gave rise to the byte at `offset` of the edited text. */
struct token *edit_origin(const struct source *source, const struct edited_text *edited,
                          size_t offset);
/* Where the edited text of `token` ends. */
size_t edit_end_of(const struct edited_text *edited, const struct token *token);
