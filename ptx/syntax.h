/* The syntax tree of PTX, and the parser that makes it. The parser knows statements, but no opcodes
 * and no meaning of any name. Trees live in the arena and point into the text. */
#pragma once

#include "ptx/lexer.h"
#include "ptx/type.h"

/* The limits that docs/ptx.md states. */
enum {
    PTX_MAX_NESTING = 256, /* of braces, and of parentheses and operators */
    PTX_MAX_TEXT_BYTES = 1 << 30,
    PTX_MAX_PARAMETER_BYTES = 1 << 16,
};
#define PTX_MAX_VARIABLE_BYTES (UINT64_C(1) << 40)

struct ptx_error {
    struct ptx_span at;
    const char *message; /* NULL while all is well */
};

struct ptx_constant {
    enum { CONSTANT_SIGNED, CONSTANT_UNSIGNED, CONSTANT_F32, CONSTANT_F64 } kind;
    uint64_t bits;
};

static inline bool ptx_is_real(struct ptx_constant constant) {
    return constant.kind == CONSTANT_F32 || constant.kind == CONSTANT_F64;
}
double ptx_constant_real(struct ptx_constant constant);

typedef LIST(struct ptx_operand) ptx_operand_list;

struct ptx_operand {
    enum ptx_operand_kind {
        OPERAND_CONSTANT,
        OPERAND_NAME,    /* name, name.selector, name+item+constant, !name, -name */
        OPERAND_SINK,    /* _ */
        OPERAND_ADDRESS, /* [item], or a texture's [item, item...] */
        OPERAND_ELEMENT, /* name[item] */
        OPERAND_VECTOR,  /* {item...} */
        OPERAND_LIST,    /* (item...) */
        OPERAND_PAIR,    /* item|item */
        OPERAND_BYTE,    /* constant(item): the byte of an address that the constant masks */
    } kind;
    bool is_inverted, is_negated;
    struct ptx_span at;           /* the first token; of a name, the name */
    const char *selector;         /* with its dot */
    struct ptx_constant constant; /* of a name, its offset */
    ptx_operand_list items;
};

enum ptx_storage {
    STORAGE_REGISTER,
    STORAGE_PARAMETER,
    STORAGE_LOCAL,
    STORAGE_SHARED,
    STORAGE_GLOBAL,
    STORAGE_CONSTANT,
};

enum ptx_linkage { LINKAGE_INTERNAL, LINKAGE_VISIBLE, LINKAGE_EXTERN, LINKAGE_WEAK };

struct ptx_variable {
    struct ptx_span name;
    enum ptx_storage storage;
    enum ptx_linkage linkage;
    const struct ptx_type *type;
    unsigned vector; /* 1 for a scalar */
    uint32_t align;  /* at least that of an element */
    bool is_managed, is_range;
    uint32_t range;            /* name<range> */
    LIST(uint64_t) dimensions; /* `[]` takes the initialiser's length, or 0 */
    uint64_t size;             /* in bytes */
    struct ptx_operand *initialiser;
};

typedef LIST(struct ptx_variable) ptx_variable_list;

struct ptx_signature {
    ptx_variable_list results, parameters;
};

struct ptx_statement {
    enum ptx_statement_kind {
        STATEMENT_INSTRUCTION,
        STATEMENT_OPEN,
        STATEMENT_CLOSE,
        STATEMENT_VARIABLES,
        /* These three define `at` as a label. */
        STATEMENT_LABEL,
        STATEMENT_TARGETS, /* .branchtargets or .calltargets, listed in `operands` */
        STATEMENT_PROTOTYPE,
    } kind;
    struct ptx_span at; /* of an instruction, its mnemonic */
    LIST(struct ptx_span) modifiers;
    ptx_operand_list operands;
    struct ptx_operand *guard;
    struct ptx_signature *signature;
    ptx_variable_list variables;
};

typedef LIST(struct ptx_statement) ptx_statement_list;

static inline bool ptx_defines_label(const struct ptx_statement *statement) {
    return statement->kind >= STATEMENT_LABEL;
}

/* What stands outside functions. */
struct ptx_item {
    enum { ITEM_VARIABLES, ITEM_FUNCTION, ITEM_ALIAS } kind;
    ptx_variable_list variables;
    struct ptx_span name, aliasee;
    enum ptx_linkage linkage;
    struct ptx_signature signature;
    bool is_kernel, has_body;
    uint64_t max_threads, min_blocks; /* 0 where not given */
    struct ptx_span cluster_directive;
    ptx_statement_list body;
};

struct ptx_module {
    unsigned arch; /* from .target; 0 without */
    LIST(struct ptx_item) items;
};

/* Each stops at the first error. `warp_size` is the value of WARP_SZ. */
struct ptx_error ptx_parse_statements(struct arena *arena, struct bytes text, unsigned warp_size,
                                      ptx_statement_list *statements);
struct ptx_error ptx_parse_module(struct arena *arena, struct bytes text, unsigned warp_size,
                                  struct ptx_module *module);
