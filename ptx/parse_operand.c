/* Operands and initialisers. */
#include "ptx/parser.h"

typedef struct ptx_operand operand_rule(struct parser *parser);

static bool is_name(struct ptx_token token) {
    return token.kind == TOKEN_NAME && !ptx_span_is(token.span, "WARP_SZ");
}

static ptx_operand_list parse_separated(struct parser *parser, operand_rule *rule) {
    ptx_operand_list items = {0};
    if (parser_enter(parser)) {
        do {
            struct ptx_operand item = rule(parser);
            LIST_PUSH(parser->arena, items, item);
        } while (parser_accept(parser, ","));
    }
    parser->depth--;
    return items;
}

ptx_operand_list parse_operands(struct parser *parser) {
    return parse_separated(parser, parse_operand);
}

/* At the opening bracket. */
static struct ptx_operand parse_group(struct parser *parser, enum ptx_operand_kind kind,
                                      operand_rule *rule, const char *close) {
    struct ptx_operand group = {.kind = kind, .at = parser_take(parser)};
    bool may_be_empty = kind == OPERAND_LIST || kind == OPERAND_VECTOR;
    if (!may_be_empty || !parser_is_at(parser, close)) group.items = parse_separated(parser, rule);
    parser_expect(parser, close);
    return group;
}

static void parse_offset(struct parser *parser, struct ptx_operand *name) {
    /* An asm operand under "n" that is not yet a constant stays a name. */
    while (name->kind == OPERAND_NAME && parser_is_at(parser, "+") &&
           is_name(parser_peek(parser))) {
        parser_take(parser);
        struct ptx_operand addend = {.kind = OPERAND_NAME, .at = parser_take(parser)};
        LIST_PUSH(parser->arena, name->items, addend);
    }
    if (parser_is_at(parser, "+") || parser_is_at(parser, "-"))
        name->constant = parse_expression_after(parser, 0);
}

static struct ptx_operand parse_name(struct parser *parser) {
    struct ptx_operand name = {.kind = OPERAND_NAME};
    name.is_inverted = parser_accept(parser, "!");
    name.is_negated = parser_accept(parser, "-");
    name.at = parser_expect_kind(parser, TOKEN_NAME, "a name");
    if (ptx_span_is(name.at, "_")) name.kind = OPERAND_SINK;
    if (parser->token.kind == TOKEN_WORD) {
        struct ptx_span selector = parser_take(parser);
        name.selector = arena_copy(parser->arena, selector.text, selector.length);
    } else if (parser_is_at(parser, "[")) {
        name.kind = OPERAND_ELEMENT;
        name.items = parse_group(parser, OPERAND_ELEMENT, parse_operand, "]").items;
    }
    parse_offset(parser, &name);
    return name;
}

static struct ptx_operand parse_constant(struct parser *parser) {
    struct ptx_operand constant = {.kind = OPERAND_CONSTANT, .at = parser->token.span};
    constant.constant = parse_expression(parser);
    return constant;
}

/* At "(": a call's list is empty, or holds a name or a comma, as no expression does. */
static bool is_at_list(const struct parser *parser) {
    struct ptx_lexer ahead = parser->lexer;
    for (unsigned depth = 1, count = 0; depth && depth <= PTX_MAX_NESTING; count++) {
        struct ptx_token token = ptx_lexer_next(&ahead);
        if (token.kind == TOKEN_END || token.kind == TOKEN_UNFINISHED) break;
        if (is_name(token) || ptx_span_is(token.span, ",")) return true;
        depth += ptx_span_is(token.span, "(") - ptx_span_is(token.span, ")");
        if (!depth && !count) return true;
    }
    return false;
}

struct ptx_operand parse_operand(struct parser *parser) {
    if (parser_is_at(parser, "[")) return parse_group(parser, OPERAND_ADDRESS, parse_operand, "]");
    if (parser_is_at(parser, "(") && is_at_list(parser))
        return parse_group(parser, OPERAND_LIST, parse_operand, ")");
    bool has_prefix = parser_is_at(parser, "!") || parser_is_at(parser, "-");
    bool is_vector = parser_is_at(parser, "{");
    if (!is_vector && !is_name(has_prefix ? parser_peek(parser) : parser->token)) {
        if (parser->token.kind == TOKEN_END || parser_is_at(parser, ";") ||
            parser_is_at(parser, ","))
            parser_fail_expected(parser, "an operand");
        return parse_constant(parser);
    }
    struct ptx_operand first =
        is_vector ? parse_group(parser, OPERAND_VECTOR, parse_operand, "}") : parse_name(parser);
    if (!parser_accept(parser, "|")) return first;
    struct ptx_operand pair = {.kind = OPERAND_PAIR, .at = first.at}, second = parse_name(parser);
    LIST_PUSH(parser->arena, pair.items, first);
    LIST_PUSH(parser->arena, pair.items, second);
    return pair;
}

struct ptx_operand parse_initialiser(struct parser *parser) {
    if (parser_is_at(parser, "{"))
        return parse_group(parser, OPERAND_VECTOR, parse_initialiser, "}");
    if (parser->token.kind == TOKEN_NUMBER && ptx_span_is(parser_peek(parser).span, "(")) {
        uint64_t mask = parse_count(parser);
        struct ptx_operand byte = parse_group(parser, OPERAND_BYTE, parse_initialiser, ")");
        byte.constant.bits = mask;
        return byte;
    }
    if (!is_name(parser->token)) return parse_constant(parser);
    if (!parser_is_at(parser, "generic") || !ptx_span_is(parser_peek(parser).span, "("))
        return parse_name(parser);
    /* An address in the global or constant space is also its generic one. */
    parser_take(parser);
    parser_take(parser);
    struct ptx_operand name = parse_name(parser);
    parser_expect(parser, ")");
    parse_offset(parser, &name);
    return name;
}
