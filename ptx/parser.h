/* What the parser's files share. The first error is kept and ends the tokens, so that every rule
 * returns soon after without checking; what it returns then is never used. */
#pragma once

#include "ptx/syntax.h"

struct parser {
    struct arena *arena;
    struct ptx_lexer lexer;
    struct ptx_token token;
    struct ptx_span previous;
    struct ptx_error error;
    unsigned warp_size, depth;
};

struct parser parser_start(struct arena *arena, struct bytes text, unsigned warp_size);
void parser_fail(struct parser *parser, struct ptx_span at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void parser_fail_expected(struct parser *parser, const char *what);

/* Moves on, and returns the token that was current. */
struct ptx_span parser_take(struct parser *parser);
struct ptx_token parser_peek(const struct parser *parser);
static inline bool parser_is_at(const struct parser *parser, const char *text) {
    return ptx_span_is(parser->token.span, text);
}
bool parser_accept(struct parser *parser, const char *text);
void parser_expect(struct parser *parser, const char *text);
struct ptx_span parser_expect_kind(struct parser *parser, enum ptx_token_kind kind,
                                   const char *what);
/* Counts one level, which the caller takes off `depth` again. False beyond the limit. */
bool parser_enter(struct parser *parser);

struct ptx_constant parse_expression(struct parser *parser);
/* An expression that goes on from its first operand, the integer `first`. */
struct ptx_constant parse_expression_after(struct parser *parser, uint64_t first);
/* One integer literal. */
uint64_t parse_count(struct parser *parser);

struct ptx_operand parse_operand(struct parser *parser);
struct ptx_operand parse_initialiser(struct parser *parser);
/* operand {"," operand} */
ptx_operand_list parse_operands(struct parser *parser);

enum ptx_linkage parse_linkage(struct parser *parser);
bool parser_is_at_variables(const struct parser *parser);
ptx_variable_list parse_variables(struct parser *parser, enum ptx_linkage linkage);
/* ["(" results ")"] name ["(" parameters ")"] */
struct ptx_signature parse_signature(struct parser *parser, struct ptx_span *name);

/* Skips .loc, .file and .pragma, which change no result. False at anything else. */
bool parse_annotation(struct parser *parser);
/* The statements after an opening brace, and the closing one. */
ptx_statement_list parse_body(struct parser *parser);
