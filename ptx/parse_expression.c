/* Constant expressions, evaluated as they are parsed, by the rules of PTX section 4.5. */
#include "ptx/parser.h"

#include <errno.h>
#include <stdlib.h>

typedef struct ptx_constant constant;

static constant from_integer(uint64_t bits, bool is_unsigned) {
    return (constant){is_unsigned ? CONSTANT_UNSIGNED : CONSTANT_SIGNED, bits};
}

static constant from_truth(bool truth) { return (constant){CONSTANT_SIGNED, truth}; }

static constant from_real(double real) {
    constant result = {.kind = CONSTANT_F64};
    memcpy(&result.bits, &real, sizeof real);
    return result;
}

double ptx_constant_real(struct ptx_constant constant) {
    union {
        uint64_t bits;
        float f32;
        double f64;
    } view = {constant.bits};
    switch (constant.kind) {
    case CONSTANT_F32: return view.f32;
    case CONSTANT_F64: return view.f64;
    case CONSTANT_UNSIGNED: return (double)constant.bits;
    default: return (double)(int64_t)constant.bits;
    }
}

/* Sets *rest to what follows the number, or to `text` when it is malformed. */
static constant convert_number(char *text, char **rest) {
    int prefix = text[0] == '0' ? text[1] | 0x20 : 0;
    if (prefix == 'f' || prefix == 'd') {
        constant exact = {prefix == 'f' ? CONSTANT_F32 : CONSTANT_F64,
                          strtoull(text + 2, rest, 16)};
        if (*rest - text != (prefix == 'f' ? 10 : 18)) *rest = text;
        return exact;
    }
    if (prefix != 'x' && strpbrk(text, ".eE")) return from_real(strtod(text, rest));
    errno = 0;
    uint64_t value = prefix == 'b' ? strtoull(text + 2, rest, 2) : strtoull(text, rest, 0);
    bool has_suffix = **rest == 'U';
    *rest = errno || (prefix == 'b' && *rest == text + 2) ? text : *rest + has_suffix;
    return from_integer(value, has_suffix || value > INT64_MAX);
}

static constant parse_number(struct parser *parser) {
    struct ptx_span span = parser_expect_kind(parser, TOKEN_NUMBER, "a number");
    char text[512] = "", *rest = text;
    constant value = {0};
    if (span.length < sizeof text)
        value = convert_number(memcpy(text, span.text, span.length), &rest);
    if ((size_t)(rest - text) != span.length)
        parser_fail(parser, span, "'%.*s' is not a PTX number of at most 64 bits", PTX_SPAN(span));
    return value;
}

static uint64_t require_integer(struct parser *parser, struct ptx_span at, constant value) {
    if (ptx_is_real(value)) parser_fail(parser, at, "expected an integer at '%.*s'", PTX_SPAN(at));
    return value.bits;
}

uint64_t parse_count(struct parser *parser) {
    struct ptx_span at = parser->token.span;
    return require_integer(parser, at, parse_number(parser));
}

static constant negate(constant value) {
    uint64_t sign = UINT64_C(1) << (value.kind == CONSTANT_F32 ? 31 : 63);
    return (constant){value.kind, ptx_is_real(value) ? value.bits ^ sign : -value.bits};
}

static constant parse_unary(struct parser *parser);

/* After "(": a cast, or an expression. */
static constant parse_parenthesis(struct parser *parser) {
    struct ptx_span at = parser->token.span;
    bool is_unsigned = parser_accept(parser, ".u64");
    bool is_cast = is_unsigned || parser_accept(parser, ".s64");
    constant value = is_cast ? (constant){0} : parse_expression(parser);
    parser_expect(parser, ")");
    if (!is_cast) return value;
    return from_integer(require_integer(parser, at, parse_unary(parser)), is_unsigned);
}

static constant parse_prefixed(struct parser *parser) {
    struct ptx_span at = parser->token.span;
    if (parser->token.kind == TOKEN_NUMBER) return parse_number(parser);
    if (parser_accept(parser, "WARP_SZ")) return from_integer(parser->warp_size, false);
    if (parser_accept(parser, "(")) return parse_parenthesis(parser);
    if (parser_accept(parser, "+")) return parse_unary(parser);
    if (parser_accept(parser, "-")) return negate(parse_unary(parser));
    if (parser_accept(parser, "!"))
        return from_truth(!require_integer(parser, at, parse_unary(parser)));
    if (parser_accept(parser, "~"))
        return from_integer(~require_integer(parser, at, parse_unary(parser)), true);
    parser_fail_expected(parser, "a constant");
    return (constant){0};
}

static constant parse_unary(struct parser *parser) {
    constant value = parser_enter(parser) ? parse_prefixed(parser) : (constant){0};
    parser->depth--;
    return value;
}

enum operation {
    OR_ELSE,
    AND_ALSO,
    OR,
    XOR,
    AND,
    EQ,
    NE,
    LT,
    GT,
    LE,
    GE,
    SHL,
    SHR,
    ADD,
    SUB,
    MUL,
    DIV,
    REM
};

static const struct {
    const char *text;
    int precedence;
} operators[] = {
    [OR_ELSE] = {"||", 1}, [AND_ALSO] = {"&&", 2}, [OR] = {"|", 3},  [XOR] = {"^", 4},
    [AND] = {"&", 5},      [EQ] = {"==", 6},       [NE] = {"!=", 6}, [LT] = {"<", 7},
    [GT] = {">", 7},       [LE] = {"<=", 7},       [GE] = {">=", 7}, [SHL] = {"<<", 8},
    [SHR] = {">>", 8},     [ADD] = {"+", 9},       [SUB] = {"-", 9}, [MUL] = {"*", 10},
    [DIV] = {"/", 10},     [REM] = {"%", 10},
};

static constant compare(enum operation operation, bool less, bool equal, bool greater) {
    switch (operation) {
    case EQ: return from_truth(equal);
    case NE: return from_truth(!equal);
    case LT: return from_truth(less);
    case GT: return from_truth(greater);
    case LE: return from_truth(less || equal);
    default: return from_truth(greater || equal);
    }
}

static bool is_comparison(enum operation operation) { return operation >= EQ && operation <= GE; }

static constant apply_to_reals(enum operation operation, double a, double b) {
    if (is_comparison(operation)) return compare(operation, (a < b), a == b, (a > b));
    return from_real(operation == ADD   ? a + b
                     : operation == SUB ? a - b
                     : operation == MUL ? a * b
                                        : a / b);
}

static constant apply_to_integers(enum operation operation, constant left, constant right) {
    uint64_t a = left.bits, b = right.bits;
    bool is_unsigned = left.kind == CONSTANT_UNSIGNED || right.kind == CONSTANT_UNSIGNED;
    bool less = is_unsigned ? a < b : (int64_t)a < (int64_t)b;
    switch (operation) {
    case OR_ELSE: return from_truth(a || b);
    case AND_ALSO: return from_truth(a && b);
    case OR: return from_integer(a | b, is_unsigned);
    case XOR: return from_integer(a ^ b, is_unsigned);
    case AND: return from_integer(a & b, is_unsigned);
    case SHL: return (constant){left.kind, a << b % 64};
    case SHR:
        return (constant){left.kind, left.kind == CONSTANT_SIGNED ? (uint64_t)((int64_t)a >> b % 64)
                                                                  : a >> b % 64};
    case ADD: return from_integer(a + b, is_unsigned);
    case SUB: return from_integer(a - b, is_unsigned);
    case MUL: return from_integer(a * b, is_unsigned);
    case DIV:
        if (is_unsigned) return from_integer(a / b, true);
        return from_integer(b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b), false);
    case REM: return from_integer(a % b, true);
    default: return compare(operation, less, a == b, !less && a != b);
    }
}

static constant apply(struct parser *parser, struct ptx_span at, enum operation operation,
                      constant left, constant right) {
    bool takes_reals = is_comparison(operation) || (operation >= ADD && operation <= DIV);
    if (takes_reals && (ptx_is_real(left) || ptx_is_real(right)))
        return apply_to_reals(operation, ptx_constant_real(left), ptx_constant_real(right));
    require_integer(parser, at, left);
    if (require_integer(parser, at, right) || operation < DIV)
        return apply_to_integers(operation, left, right);
    parser_fail(parser, at, "division by zero in a PTX constant");
    return left;
}

/* Takes the operators that bind at least as tightly as `least`. */
static constant parse_binary(struct parser *parser, constant left, int least) {
    while (parser->token.kind == TOKEN_PUNCTUATION) {
        size_t found = 0;
        while (found < ARRAY_COUNT(operators) && !parser_is_at(parser, operators[found].text))
            found++;
        if (found == ARRAY_COUNT(operators) || operators[found].precedence < least) break;
        struct ptx_span at = parser_take(parser);
        constant right = parse_binary(parser, parse_unary(parser), operators[found].precedence + 1);
        left = apply(parser, at, found, left, right);
    }
    return left;
}

static constant parse_conditional(struct parser *parser, constant first) {
    constant value = parse_binary(parser, first, 0);
    if (!parser_accept(parser, "?")) return value;
    bool condition = require_integer(parser, parser->previous, value);
    if (parser_enter(parser)) {
        constant yes = parse_expression(parser);
        parser_expect(parser, ":");
        constant no = parse_expression(parser);
        value = condition ? yes : no;
    }
    parser->depth--;
    return value;
}

struct ptx_constant parse_expression(struct parser *parser) {
    return parse_conditional(parser, parse_unary(parser));
}

struct ptx_constant parse_expression_after(struct parser *parser, uint64_t first) {
    struct ptx_span at = parser->token.span;
    constant value = parse_conditional(parser, from_integer(first, false));
    require_integer(parser, at, value);
    return value;
}
