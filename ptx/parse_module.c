/* What stands outside functions: the header, variables, functions and debug sections. */
#include "ptx/parser.h"

#include <stdlib.h>

/* Compilers wrote this target for every GPU without doubles. It matters only where one is used. */
static void refuse_demoted_doubles(struct parser *parser) {
    struct ptx_lexer ahead = parser->lexer;
    for (struct ptx_token token; (token = ptx_lexer_next(&ahead)).kind != TOKEN_END;)
        if (ptx_span_is(token.span, ".f64"))
            parser_fail(parser, token.span,
                        "'.f64' under the PTX target 'map_f64_to_f32' is not supported");
}

static void parse_target(struct parser *parser, struct ptx_module *module) {
    do {
        struct ptx_span word = parser_expect_kind(parser, TOKEN_NAME, "a target such as sm_86");
        const char *name = arena_copy(parser->arena, word.text, word.length);
        if (strncmp(name, "sm_", 3) == 0 || strncmp(name, "compute_", 8) == 0)
            module->arch = strtoul(strchr(name, '_') + 1, NULL, 10);
        else if (strcmp(name, "map_f64_to_f32") == 0)
            refuse_demoted_doubles(parser);
        else if (strcmp(name, "debug") != 0 && strncmp(name, "texmode_", 8) != 0)
            parser_fail(parser, word, "the PTX target '%.*s' is not supported", PTX_SPAN(word));
    } while (parser_accept(parser, ","));
}

/* DWARF about NVIDIA's registers, which says nothing about ours. */
static void skip_section(struct parser *parser) {
    parser_expect_kind(parser, TOKEN_WORD, "a section's name");
    parser_expect(parser, "{");
    while (parser->token.kind != TOKEN_END && !parser_is_at(parser, "}")) parser_take(parser);
    parser_expect(parser, "}");
}

static bool parse_directive(struct parser *parser, struct ptx_module *module) {
    if (parser_accept(parser, ".version")) {
        parser_expect_kind(parser, TOKEN_NUMBER, "a version such as 8.0");
    } else if (parser_accept(parser, ".target")) {
        parse_target(parser, module);
    } else if (parser_accept(parser, ".address_size")) {
        if (parse_count(parser) != 64)
            parser_fail(parser, parser->previous, "only PTX with 64-bit addresses is supported");
    } else if (parser_accept(parser, ".section")) {
        skip_section(parser);
    } else {
        return parser_accept(parser, ";") || parse_annotation(parser);
    }
    return true;
}

static uint64_t parse_extents(struct parser *parser) {
    uint64_t product = 1;
    do product *= parse_count(parser);
    while (parser_accept(parser, ","));
    return product;
}

static bool parse_function_directive(struct parser *parser, struct ptx_item *function) {
    if (parser_accept(parser, ".maxntid") || parser_accept(parser, ".reqntid")) {
        function->max_threads = parse_extents(parser);
    } else if (parser_accept(parser, ".minnctapersm") || parser_accept(parser, ".maxnctapersm")) {
        function->min_blocks = parse_count(parser);
    } else if (parser_accept(parser, ".maxnreg") || parser_accept(parser, ".maxclusterrank") ||
               parser_accept(parser, ".abi_preserve") ||
               parser_accept(parser, ".abi_preserve_control")) {
        parse_count(parser); /* advice to NVIDIA's register allocator or scheduler */
    } else if (parser_accept(parser, ".reqnctapercluster")) {
        function->cluster_directive = parser->previous;
        parse_extents(parser);
    } else if (parser_accept(parser, ".explicitcluster")) {
        function->cluster_directive = parser->previous;
    } else {
        return parser_accept(parser, ".noreturn") || parse_annotation(parser);
    }
    return true;
}

static void parse_function(struct parser *parser, struct ptx_item *function) {
    function->kind = ITEM_FUNCTION;
    function->is_kernel = ptx_span_is(parser_take(parser), ".entry");
    function->signature = parse_signature(parser, &function->name);
    if (function->is_kernel && function->signature.results.count)
        parser_fail(parser, function->name, "a kernel cannot have a result");
    while (parse_function_directive(parser, function)) continue;
    function->has_body = parser_accept(parser, "{");
    if (function->has_body)
        function->body = parse_body(parser);
    else if (!parser_accept(parser, ";"))
        parser_fail_expected(parser, "'{' or ';'");
}

static struct ptx_item parse_item(struct parser *parser) {
    struct ptx_item item = {.linkage = parse_linkage(parser)};
    if (parser_is_at(parser, ".entry") || parser_is_at(parser, ".func")) {
        parse_function(parser, &item);
    } else if (parser_is_at_variables(parser)) {
        item.kind = ITEM_VARIABLES;
        item.variables = parse_variables(parser, item.linkage);
    } else if (parser_accept(parser, ".alias")) {
        item.kind = ITEM_ALIAS;
        item.name = parser_expect_kind(parser, TOKEN_NAME, "a function's name");
        parser_expect(parser, ",");
        item.aliasee = parser_expect_kind(parser, TOKEN_NAME, "a function's name");
        parser_expect(parser, ";");
    } else {
        parser_fail_expected(parser, "a directive, variable or function");
    }
    return item;
}

/* Before sm_20 a floating-point mad named no rounding. It becomes the fused one, as under ptxas. */
static void round_bare_mads(struct arena *arena, ptx_statement_list body) {
    LIST_EACH (statement, body) {
        if (!ptx_span_is(statement->at, "mad") || !statement->modifiers.count) continue;
        bool is_float = false, is_rounded = false;
        LIST_EACH (modifier, statement->modifiers) {
            is_float |= ptx_span_is(*modifier, ".f32") || ptx_span_is(*modifier, ".f64");
            is_rounded |= modifier->text[1] == 'r';
        }
        struct ptx_span nearest = {".rn", 3, statement->at.line, statement->at.column};
        if (is_float && !is_rounded) LIST_PUSH(arena, statement->modifiers, nearest);
    }
}

struct ptx_error ptx_parse_module(struct arena *arena, struct bytes text, unsigned warp_size,
                                  struct ptx_module *module) {
    struct parser parser = parser_start(arena, text, warp_size);
    while (parser.token.kind != TOKEN_END) {
        if (parse_directive(&parser, module)) continue;
        struct ptx_item item = parse_item(&parser);
        if (module->arch && module->arch < 20) round_bare_mads(arena, item.body);
        LIST_PUSH(arena, module->items, item);
    }
    return parser.error;
}
