/* Declarations of variables, registers and parameters. */
#include "ptx/parser.h"

static const char *const storage_words[] = {
    [STORAGE_REGISTER] = ".reg",  [STORAGE_PARAMETER] = ".param", [STORAGE_LOCAL] = ".local",
    [STORAGE_SHARED] = ".shared", [STORAGE_GLOBAL] = ".global",   [STORAGE_CONSTANT] = ".const",
};

static int storage_at(const struct parser *parser) {
    for (size_t i = 0; i < ARRAY_COUNT(storage_words); i++)
        if (parser_is_at(parser, storage_words[i])) return i;
    return parser_is_at(parser, ".shared::cta") ? STORAGE_SHARED : -1;
}

bool parser_is_at_variables(const struct parser *parser) { return storage_at(parser) >= 0; }

enum ptx_linkage parse_linkage(struct parser *parser) {
    if (parser_accept(parser, ".visible")) return LINKAGE_VISIBLE;
    if (parser_accept(parser, ".extern")) return LINKAGE_EXTERN;
    if (parser_accept(parser, ".weak") || parser_accept(parser, ".common")) return LINKAGE_WEAK;
    return LINKAGE_INTERNAL;
}

static uint32_t parse_alignment(struct parser *parser) {
    uint64_t align = parse_count(parser);
    if (!align || align & (align - 1) || align > 1 << 30)
        parser_fail(parser, parser->previous, "an alignment must be a power of two up to 2^30");
    return align;
}

/* One word between the state space and the name. */
static void parse_qualifier(struct parser *parser, struct ptx_variable *variable) {
    struct ptx_span word = parser_take(parser);
    const struct ptx_type *type = ptx_type_find(word.text + 1, word.length - 1);
    if (type && !variable->type && (type->bits >= 8 || type->flag == PRED)) {
        variable->type = type;
    } else if (ptx_span_is(word, ".align")) {
        variable->align = parse_alignment(parser);
    } else if (ptx_span_is(word, ".v2") || ptx_span_is(word, ".v4")) {
        variable->vector = word.text[2] - '0';
    } else if (ptx_span_is(word, ".ptr")) { /* what follows describes the pointee */
        if (parser_is_at_variables(parser)) parser_take(parser);
        if (parser_accept(parser, ".align")) parse_alignment(parser);
    } else if (ptx_span_is(word, ".attribute")) {
        parser_expect(parser, "(");
        parser_expect(parser, ".managed");
        parser_expect(parser, ")");
        variable->is_managed = true;
    } else if (ptx_span_is(word, ".texref") || ptx_span_is(word, ".samplerref") ||
               ptx_span_is(word, ".surfref")) {
        parser_fail(parser, word, "PTX variables of type '%.*s' are not supported", PTX_SPAN(word));
    } else {
        parser_fail(parser, word, "expected a PTX variable's type, found '%.*s'", PTX_SPAN(word));
    }
}

static struct ptx_variable parse_specifiers(struct parser *parser) {
    struct ptx_variable variable = {.vector = 1};
    if (parser_is_at_variables(parser))
        variable.storage = storage_at(parser);
    else
        parser_fail_expected(parser, "a state space such as .param");
    parser_take(parser);
    while (parser->token.kind == TOKEN_WORD) parse_qualifier(parser, &variable);
    if (!variable.type) {
        parser_fail_expected(parser, "a type such as .b32");
        variable.type = ptx_type(B8);
    }
    if (variable.type->flag == PRED &&
        (variable.storage != STORAGE_REGISTER || variable.vector > 1))
        parser_fail(parser, parser->previous, "a predicate must be a scalar in .reg");
    variable.size = (variable.type->bits + 7) / 8 * variable.vector;
    if (variable.align < variable.size) variable.align = variable.size;
    return variable;
}

static void parse_dimensions(struct parser *parser, struct ptx_variable *variable) {
    while (parser_accept(parser, "[")) {
        bool is_open = !variable->dimensions.count && parser_is_at(parser, "]");
        uint64_t length = is_open ? 0 : parse_expression(parser).bits;
        LIST_PUSH(parser->arena, variable->dimensions, length);
        parser_expect(parser, "]");
    }
    if (variable->dimensions.count && variable->storage == STORAGE_REGISTER)
        parser_fail(parser, variable->name, "a PTX register cannot be an array");
}

static void compute_size(struct parser *parser, struct ptx_variable *variable) {
    if (variable->initialiser && variable->dimensions.count && !variable->dimensions.items[0])
        variable->dimensions.items[0] = variable->initialiser->items.count;
    uint64_t limit =
        variable->storage == STORAGE_PARAMETER ? PTX_MAX_PARAMETER_BYTES : PTX_MAX_VARIABLE_BYTES;
    LIST_EACH (length, variable->dimensions)
        if (__builtin_mul_overflow(variable->size, *length, &variable->size) ||
            variable->size > limit)
            parser_fail(parser, variable->name, "'%.*s' is larger than the limit of %llu bytes",
                        PTX_SPAN(variable->name), (unsigned long long)limit);
}

static struct ptx_variable parse_declarator(struct parser *parser, struct ptx_variable variable) {
    variable.name = parser_expect_kind(parser, TOKEN_NAME, "a name");
    if (parser_accept(parser, "<")) {
        uint64_t range = parse_count(parser);
        if (range > INT32_MAX) parser_fail(parser, parser->previous, "a range ends at 2^31 - 1");
        variable.is_range = true;
        variable.range = range;
        parser_expect(parser, ">");
        return variable;
    }
    parse_dimensions(parser, &variable);
    if (parser_accept(parser, "=")) {
        if (variable.storage < STORAGE_GLOBAL || variable.linkage == LINKAGE_EXTERN)
            parser_fail(parser, parser->previous,
                        "only a .global or .const definition takes an initialiser");
        variable.initialiser = arena_alloc(parser->arena, sizeof *variable.initialiser);
        *variable.initialiser = parse_initialiser(parser);
    }
    compute_size(parser, &variable);
    return variable;
}

ptx_variable_list parse_variables(struct parser *parser, enum ptx_linkage linkage) {
    ptx_variable_list variables = {0};
    struct ptx_variable common = parse_specifiers(parser);
    common.linkage = linkage;
    do {
        struct ptx_variable variable = parse_declarator(parser, common);
        LIST_PUSH(parser->arena, variables, variable);
    } while (parser_accept(parser, ","));
    parser_expect(parser, ";");
    return variables;
}

static ptx_variable_list parse_parameters(struct parser *parser) {
    ptx_variable_list parameters = {0};
    if (!parser_accept(parser, "(") || parser_accept(parser, ")")) return parameters;
    do {
        struct ptx_variable parameter = parse_declarator(parser, parse_specifiers(parser));
        if (parameter.storage > STORAGE_PARAMETER || parameter.is_range)
            parser_fail(parser, parameter.name, "a parameter must be one .param or .reg variable");
        LIST_PUSH(parser->arena, parameters, parameter);
    } while (parser_accept(parser, ","));
    parser_expect(parser, ")");
    return parameters;
}

struct ptx_signature parse_signature(struct parser *parser, struct ptx_span *name) {
    struct ptx_signature signature = {.results = parse_parameters(parser)};
    *name = parser_expect_kind(parser, TOKEN_NAME, "a function's name");
    signature.parameters = parse_parameters(parser);
    return signature;
}
