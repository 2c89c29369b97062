/* One side's preprocessed text as tokens, each with its file, line and matching bracket. */
#pragma once

#include "frontend/tokens/lexer.h"
#include "support/table.h"

enum token_flag {
    IN_SYSTEM_HEADER = 1 << 0,
    IN_TOOLKIT = 1 << 1,
    IN_LIBRARY = IN_SYSTEM_HEADER | IN_TOOLKIT,
    /* Set by the outline. At most one of the first two holds: the innermost. */
    IN_CLASS = 1 << 2,
    IN_FUNCTION = 1 << 3,
    IN_DEVICE_CODE = 1 << 4, /* a kernel, or a function or lambda that is only __device__ */
    IN_TEMPLATE = 1 << 5,
    IS_DROPPED = 1 << 6,
};

struct token {
    uint32_t offset, length, line, file;
    int32_t partner; /* how many tokens away a bracket's other half is; 0 for any other token */
    uint32_t edit;   /* 1 + its index in the source's edits */
    uint8_t kind, flags;
};

struct source_file {
    const char *name;
    const char *quoted; /* as line markers spell it, without the quotes */
    bool in_toolkit;
    struct written_file *written; /* read when a message first needs it */
};

struct edit {
    const char *before, *instead, *after;
};

/* Several TOKEN_END stand before `first` and from `end` on, so a rule may look a few tokens ahead
 * or back without a check. */
struct source {
    struct arena *arena;
    struct bytes text;
    struct token *first, *end;
    const char *main_file; /* as line markers spell it */
    LIST(struct source_file) files;
    LIST(struct edit) edits;
};

#define SOURCE_EACH(each, source)                                                                  \
    for (struct token *each = (source)->first; each < (source)->end; each++)

/* Keeps `text`, which is under 4 GiB, and takes out of it the line markers that place no token: so
 * the same headers give the same text, whichever file includes them. Files below `toolkit` count as
 * the toolkit's. */
void source_read(struct source *source, struct arena *arena, char *text, const char *toolkit);
struct bytes source_spelling(const struct source *source, const struct token *token);
bool source_spells(const struct source *source, const struct token *token, const char *text);
bool source_same_spelling(const struct source *source, const struct token *a,
                          const struct token *b);
/* The tokens from `first` up to `end`, on one line. */
char *source_join(const struct source *source, const struct token *first, const struct token *end);
/* The last token that starts at or before `offset`. */
struct token *source_token_at(const struct source *source, size_t offset);
/* From 1, in the preprocessed text. */
unsigned source_column(const struct source *source, const struct token *token);

static inline bool token_opens(const struct token *token) { return token->partner > 0; }

/* The token after `token`, or after its closing bracket. */
static inline struct token *token_skip(struct token *token) {
    return token + (token_opens(token) ? token->partner : 0) + 1;
}

/* The token before `token`, or before its opening bracket. */
static inline struct token *token_skip_back(struct token *token) {
    return token + (token->partner < 0 ? token->partner : 0) - 1;
}

/* The first token from `token` on that has one of the `kinds`, outside inner brackets. Stops at the
 * bracket that closes the present group, and at the end. */
struct token *token_find(struct token *token, const char *kinds);
