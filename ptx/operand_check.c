#include "ptx/operand.h"
#include "ptx/variable.h"

typedef struct ptx_operand_pattern pattern_t;

#define FINE ((struct ptx_error){0})

__attribute__((format(printf, 3, 4))) static struct ptx_error
wrong(struct ptx_function *function, const struct ptx_operand *operand, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    struct ptx_error error = {operand->at,
                              arena_vformat(function->unit->ir->arena, format, arguments)};
    va_end(arguments);
    return error;
}

static struct ptx_error check_width(struct ptx_function *function, const pattern_t *pattern,
                                    const struct ptx_operand *operand, unsigned bits) {
    unsigned wanted = pattern->type->bits;
    bool fits = pattern->role == ROLE_MASK ? bits == 32 || bits == 64
                : pattern->may_be_wider    ? bits >= wanted
                                           : bits == wanted;
    if (fits) return FINE;
    if (wanted == 1)
        return wrong(function, operand, "'%.*s' is not a predicate", PTX_SPAN(operand->at));
    if (pattern->role == ROLE_MASK) wanted = function->unit->warp_size;
    if (bits == 1)
        return wrong(function, operand, "'%.*s' is a predicate, expected %u bits",
                     PTX_SPAN(operand->at), wanted);
    return wrong(function, operand, "'%.*s' has %u bits, expected %s%u", PTX_SPAN(operand->at),
                 bits, pattern->may_be_wider ? "at least " : "", wanted);
}

/* The registers that are added to a name, or index it. */
static struct ptx_error check_items(struct ptx_function *function,
                                    const struct ptx_operand *operand) {
    pattern_t index = {.type = ptx_type(S8), .may_be_wider = true};
    LIST_EACH (item, operand->items) {
        struct ptx_error error = ptx_operand_check(function, &index, item);
        if (error.message) return error;
    }
    return FINE;
}

static struct ptx_error check_decorations(struct ptx_function *function, const pattern_t *pattern,
                                          const struct ptx_operand *operand,
                                          struct ptx_meaning meaning) {
    int element = operand->selector ? ptx_selected_element(operand->selector) : -1;
    if (meaning.vector > 1 && (element < 0 || (unsigned)element >= meaning.vector))
        return wrong(function, operand,
                     "'%.*s' is a vector, expected one of its elements such as .x",
                     PTX_SPAN(operand->at));
    if (meaning.vector == 1 && operand->selector && !pattern->may_select)
        return wrong(function, operand, "'%.*s' takes no '%s' here", PTX_SPAN(operand->at),
                     operand->selector);
    if (operand->is_inverted && (pattern->is_result || pattern->type->flag != PRED))
        return wrong(function, operand, "only a source predicate takes '!'");
    if (operand->is_negated && !pattern->may_negate)
        return wrong(function, operand, "'%.*s' takes no '-' here", PTX_SPAN(operand->at));
    bool has_offset = operand->constant.bits || operand->items.count;
    if (has_offset && (pattern->is_result || ptx_is_float(pattern->type)))
        return wrong(function, operand, "'%.*s' takes no offset here", PTX_SPAN(operand->at));
    return check_items(function, operand);
}

static struct ptx_error check_name(struct ptx_function *function, const pattern_t *pattern,
                                   const struct ptx_operand *operand) {
    struct ptx_meaning meaning = ptx_meaning_of(function, operand->at);
    const struct ptx_symbol *symbol = meaning.symbol;
    if (!symbol && !meaning.special)
        return wrong(function, operand, "'%.*s' is not declared", PTX_SPAN(operand->at));
    bool is_register = symbol && symbol->kind == SYMBOL_REGISTER;
    bool is_array = symbol && symbol->kind == SYMBOL_VARIABLE && operand->items.count == 1;
    if (operand->kind == OPERAND_ELEMENT && !is_array)
        return wrong(function, operand, "'%.*s' is not an array with one index",
                     PTX_SPAN(operand->at));
    /* NVIDIA's assembler lets a function's address stand for any type. */
    bool is_function = symbol && symbol->kind == SYMBOL_FUNCTION;
    if (!is_register &&
        (pattern->is_result || (ptx_is_float(pattern->type) && !is_function) || !meaning.bits))
        return wrong(function, operand, "'%.*s' is not a register%s", PTX_SPAN(operand->at),
                     meaning.special ? " that this can use" : "");
    if (pattern->role == ROLE_IMMEDIATE &&
        !(is_register && LLVMIsAConstantInt(symbol->value) && !operand->items.count))
        return wrong(function, operand, "'%.*s' is not a constant", PTX_SPAN(operand->at));
    struct ptx_error error = check_decorations(function, pattern, operand, meaning);
    /* A special register or an address adapts to any width. */
    bool adapts =
        is_function || (!is_register && (meaning.bits == 1) == (pattern->type->bits == 1));
    return error.message || adapts ? error : check_width(function, pattern, operand, meaning.bits);
}

static struct ptx_error check_scalar(struct ptx_function *function, const pattern_t *pattern,
                                     const struct ptx_operand *operand) {
    uint64_t bits;
    switch (operand->kind) {
    case OPERAND_NAME:
    case OPERAND_ELEMENT: return check_name(function, pattern, operand);
    case OPERAND_SINK:
        return pattern->is_result ? FINE : wrong(function, operand, "only a result can be '_'");
    case OPERAND_CONSTANT:
        if (pattern->is_result) return wrong(function, operand, "a result must be a register");
        if (ptx_constant_bits(operand->constant, pattern->type, &bits)) return FINE;
        return wrong(function, operand, "a real number cannot stand for .%s", pattern->type->name);
    case OPERAND_VECTOR:
        if (operand->items.count == 1) return check_scalar(function, pattern, operand->items.items);
        /* fall through */
    default:
        return wrong(function, operand, "expected one register%s of type .%s",
                     pattern->is_result ? "" : " or constant", pattern->type->name);
    }
}

static struct ptx_error check_vector(struct ptx_function *function, const pattern_t *pattern,
                                     const struct ptx_operand *operand) {
    bool is_whole_name = operand->kind == OPERAND_NAME && !operand->selector;
    size_t count = is_whole_name                     ? ptx_meaning_of(function, operand->at).vector
                   : operand->kind == OPERAND_VECTOR ? operand->items.count
                                                     : 0;
    if (count != pattern->count)
        return wrong(function, operand, "expected %u registers in braces", pattern->count);
    for (unsigned i = 0; i < count; i++) {
        struct ptx_operand element = ptx_operand_element(operand, i);
        struct ptx_error error = check_scalar(function, pattern, &element);
        if (error.message) return error;
    }
    return FINE;
}

static struct ptx_error check_address(struct ptx_function *function, const pattern_t *pattern,
                                      const struct ptx_operand *operand) {
    bool has_brackets = operand->kind == OPERAND_ADDRESS && operand->items.count == 1;
    if (!has_brackets && operand->kind != OPERAND_ELEMENT)
        return wrong(function, operand, "expected an address in brackets");
    const struct ptx_operand *base = has_brackets ? operand->items.items : operand;
    pattern_t integer = {.type = ptx_type(U16), .may_be_wider = true};
    struct ptx_error error = base->kind == OPERAND_VECTOR
                                 ? wrong(function, base, "expected an address")
                                 : check_scalar(function, &integer, base);
    if (error.message || base->kind == OPERAND_CONSTANT) return error;
    struct ptx_meaning meaning = ptx_meaning_of(function, base->at);
    bool is_narrow_space = pattern->space != SPACE_GENERIC && pattern->space != SPACE_GLOBAL;
    if (!meaning.symbol || meaning.symbol->kind == SYMBOL_REGISTER)
        return is_narrow_space || pattern->is_parameter || meaning.bits >= 64
                   ? FINE
                   : wrong(function, base, "'%.*s' has %u bits, but this address needs 64",
                           PTX_SPAN(base->at), meaning.bits);
    enum address_space own = ptx_symbol_space(meaning.symbol);
    if (pattern->space == SPACE_GENERIC || own == SPACE_GENERIC || own == pattern->space)
        return FINE;
    return wrong(function, base, "'%.*s' is in another state space", PTX_SPAN(base->at));
}

struct ptx_error ptx_operand_check(struct ptx_function *function, const pattern_t *pattern,
                                   const struct ptx_operand *operand) {
    if (pattern->role == ROLE_ADDRESS) return check_address(function, pattern, operand);
    if (pattern->role == ROLE_LABEL) {
        struct ptx_symbol *label =
            operand->kind == OPERAND_NAME ? ptx_find_symbol(function->unit, operand->at) : NULL;
        return label && label->block ? FINE
                                     : wrong(function, operand, "'%.*s' is not a label in scope",
                                             PTX_SPAN(operand->at));
    }
    struct ptx_error error =
        (pattern->count > 1 ? check_vector : check_scalar)(function, pattern, operand);
    if (error.message || !pattern->limit) return error;
    /* Reading a constant emits nothing. */
    uint64_t value = LLVMConstIntGetZExtValue(ptx_operand_read(function, pattern, operand));
    return value < pattern->limit
               ? FINE
               : wrong(function, operand, "expected a constant below %u", pattern->limit);
}
