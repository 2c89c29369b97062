/* The statements of a function's body or of inline asm. Braces are statements too, since one asm
 * may close what another opened. */
#include "ptx/parser.h"

static void skip_numbers(struct parser *parser) {
    while (parser->token.kind == TOKEN_NUMBER) parser_take(parser);
}

/* file line column {"," "function_name" label ["+" offset] | "," "inlined_at" file line column} */
static void parse_source_position(struct parser *parser) {
    for (skip_numbers(parser); parser_accept(parser, ","); skip_numbers(parser)) {
        if (!parser_accept(parser, "function_name")) {
            parser_expect(parser, "inlined_at");
            continue;
        }
        parser_take(parser);
        parser_accept(parser, "+");
    }
}

bool parse_annotation(struct parser *parser) {
    if (parser_accept(parser, ".loc")) {
        parse_source_position(parser);
    } else if (parser_accept(parser, ".file")) {
        parse_count(parser);
        parser_expect_kind(parser, TOKEN_STRING, "a file's name");
        while (parser_accept(parser, ",")) parse_count(parser);
    } else if (parser_accept(parser, ".pragma")) {
        do parser_expect_kind(parser, TOKEN_STRING, "a string");
        while (parser_accept(parser, ","));
        parser_expect(parser, ";");
    } else {
        return false;
    }
    return true;
}

static struct ptx_statement parse_label(struct parser *parser) {
    struct ptx_statement label = {.kind = STATEMENT_LABEL, .at = parser_take(parser)};
    parser_expect(parser, ":");
    if (parser_accept(parser, ".branchtargets") || parser_accept(parser, ".calltargets")) {
        label.kind = STATEMENT_TARGETS;
        label.operands = parse_operands(parser);
        parser_expect(parser, ";");
    } else if (parser_accept(parser, ".callprototype")) {
        struct ptx_span placeholder;
        label.kind = STATEMENT_PROTOTYPE;
        label.signature = arena_alloc(parser->arena, sizeof *label.signature);
        *label.signature = parse_signature(parser, &placeholder);
        parser_accept(parser, ".noreturn");
        parser_expect(parser, ";");
    }
    return label;
}

static struct ptx_statement parse_instruction(struct parser *parser) {
    struct ptx_statement instruction = {.kind = STATEMENT_INSTRUCTION};
    if (parser_accept(parser, "@")) {
        struct ptx_operand *guard = instruction.guard = arena_alloc(parser->arena, sizeof *guard);
        guard->kind = OPERAND_NAME;
        guard->is_inverted = parser_accept(parser, "!");
        guard->at = parser_expect_kind(parser, TOKEN_NAME, "a predicate");
    }
    instruction.at = parser_expect_kind(parser, TOKEN_NAME, "an instruction");
    while (parser->token.kind == TOKEN_WORD) {
        struct ptx_span modifier = parser_take(parser);
        LIST_PUSH(parser->arena, instruction.modifiers, modifier);
    }
    if (parser->token.kind != TOKEN_END && !parser_is_at(parser, ";"))
        instruction.operands = parse_operands(parser);
    if (!parser_accept(parser, ";"))
        parser_fail_expected(
            parser, arena_format(parser->arena, "';' to end '%.*s'", PTX_SPAN(instruction.at)));
    return instruction;
}

static void parse_statement(struct parser *parser, ptx_statement_list *statements) {
    if (parser_accept(parser, ";") || parse_annotation(parser)) return;
    struct ptx_statement statement = {.at = parser->token.span};
    enum ptx_linkage linkage = parse_linkage(parser);
    if (linkage != LINKAGE_INTERNAL || parser_is_at_variables(parser)) {
        statement.kind = STATEMENT_VARIABLES;
        statement.variables = parse_variables(parser, linkage);
    } else if (parser_accept(parser, "{")) {
        statement.kind = STATEMENT_OPEN;
        parser_enter(parser);
    } else if (parser_accept(parser, "}")) {
        statement.kind = STATEMENT_CLOSE;
        parser->depth -= parser->depth > 0;
    } else if (parser->token.kind == TOKEN_NAME && ptx_span_is(parser_peek(parser).span, ":")) {
        statement = parse_label(parser);
    } else {
        statement = parse_instruction(parser);
    }
    LIST_PUSH(parser->arena, *statements, statement);
}

ptx_statement_list parse_body(struct parser *parser) {
    ptx_statement_list statements = {0};
    while (parser->token.kind != TOKEN_END && (parser->depth || !parser_is_at(parser, "}")))
        parse_statement(parser, &statements);
    parser_expect(parser, "}");
    return statements;
}

struct ptx_error ptx_parse_statements(struct arena *arena, struct bytes text, unsigned warp_size,
                                      ptx_statement_list *statements) {
    struct parser parser = parser_start(arena, text, warp_size);
    while (parser.token.kind != TOKEN_END) parse_statement(&parser, statements);
    return parser.error;
}
