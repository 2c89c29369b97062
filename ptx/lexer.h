/* PTX's tokens. Each is a slice of the text, which must outlive it. */
#pragma once

#include "support/file.h"

#include <stdint.h>
#include <string.h>

struct ptx_span {
    const char *text;
    uint32_t length;
    uint32_t line, column; /* from 1 */
};

/* The arguments of "%.*s". A message quotes only the start of an absurdly long word. */
#define PTX_SPAN(span) (int)((span).length < 200 ? (span).length : 200), (span).text

static inline bool ptx_span_is(struct ptx_span span, const char *text) {
    return span.length && strncmp(text, span.text, span.length) == 0 && !text[span.length];
}

static inline struct ptx_span ptx_span_of(const char *text) {
    return (struct ptx_span){.text = text, .length = strlen(text)};
}

enum ptx_token_kind {
    TOKEN_END,
    TOKEN_NAME,   /* add, %r1, $L__BB0_1, _ */
    TOKEN_WORD,   /* .reg, .shared::cta, .2d */
    TOKEN_NUMBER, /* anything that starts as one */
    TOKEN_STRING,
    TOKEN_PUNCTUATION,
    TOKEN_UNFINISHED, /* the opening of a comment or string that never ends */
};

struct ptx_token {
    enum ptx_token_kind kind;
    struct ptx_span span;
};

/* A copy of a lexer looks ahead without moving the original. */
struct ptx_lexer {
    const char *next, *end, *line_start;
    uint32_t line;
};

/* The text ends at its first zero byte, if it has one. */
struct ptx_lexer ptx_lexer_start(struct bytes text);
struct ptx_token ptx_lexer_next(struct ptx_lexer *lexer);
