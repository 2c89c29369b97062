/* The parser's hold on its tokens. */
#include "ptx/parser.h"

struct parser parser_start(struct arena *arena, struct bytes text, unsigned warp_size) {
    struct parser parser = {.arena = arena, .lexer = ptx_lexer_start(text), .warp_size = warp_size};
    parser.token.span = (struct ptx_span){.text = text.data, .line = 1, .column = 1};
    if (text.size > PTX_MAX_TEXT_BYTES)
        parser_fail(&parser, parser.token.span, "PTX text is longer than the limit of %d bytes",
                    PTX_MAX_TEXT_BYTES);
    parser_take(&parser);
    return parser;
}

void parser_fail(struct parser *parser, struct ptx_span at, const char *format, ...) {
    if (parser->error.message) return;
    va_list arguments;
    va_start(arguments, format);
    parser->error = (struct ptx_error){at, arena_vformat(parser->arena, format, arguments)};
    va_end(arguments);
    parser->lexer.next = parser->lexer.end;
    parser->token = ptx_lexer_next(&parser->lexer);
}

void parser_fail_expected(struct parser *parser, const char *what) {
    struct ptx_span found = parser->token.span;
    if (parser->token.kind != TOKEN_END)
        parser_fail(parser, found, "expected %s in PTX, found '%.*s'", what, PTX_SPAN(found));
    else
        parser_fail(parser, parser->previous, "expected %s after '%.*s', where the PTX ends", what,
                    PTX_SPAN(parser->previous));
}

struct ptx_span parser_take(struct parser *parser) {
    parser->previous = parser->token.span;
    parser->token = ptx_lexer_next(&parser->lexer);
    if (parser->token.kind == TOKEN_UNFINISHED)
        parser_fail(parser, parser->token.span, "this PTX %s never ends",
                    parser_is_at(parser, "\"") ? "string" : "comment");
    return parser->previous;
}

struct ptx_token parser_peek(const struct parser *parser) {
    struct ptx_lexer ahead = parser->lexer;
    return ptx_lexer_next(&ahead);
}

bool parser_accept(struct parser *parser, const char *text) {
    if (!parser_is_at(parser, text)) return false;
    parser_take(parser);
    return true;
}

void parser_expect(struct parser *parser, const char *text) {
    if (!parser_accept(parser, text))
        parser_fail_expected(parser, arena_format(parser->arena, "'%s'", text));
}

struct ptx_span parser_expect_kind(struct parser *parser, enum ptx_token_kind kind,
                                   const char *what) {
    if (parser->token.kind != kind) parser_fail_expected(parser, what);
    return parser_take(parser);
}

bool parser_enter(struct parser *parser) {
    if (++parser->depth <= PTX_MAX_NESTING) return true;
    parser_fail(parser, parser->previous, "PTX is nested deeper than the limit of %d",
                PTX_MAX_NESTING);
    return false;
}
