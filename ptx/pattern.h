/* The syntax of a form (ptx/form.h), taken apart. */
#pragma once

#include "ptx/form.h"

#define PTX_PARAMETER ".param|.param::entry|.param::func"

struct ptx_modifier_pattern {
    const char *choices; /* ".a|.b"; NULL for .T and its like */
    ptx_types types;
    bool is_optional;
};

struct ptx_operand_pattern {
    enum { ROLE_VALUE, ROLE_IMMEDIATE, ROLE_MASK, ROLE_LABEL, ROLE_ADDRESS, ROLE_POLICY } role;
    const struct ptx_type *type; /* NULL for the statement's type number `type_index` */
    unsigned type_index;
    unsigned limit; /* of an immediate; 0 for none */
    unsigned count; /* 0 for a scalar */
    bool is_result, is_second_result, is_optional;
    bool shares_brackets; /* with the operand before */
    bool is_doubled, may_be_wider, is_counted_by_modifier, may_select, may_negate;
    bool has_space, is_parameter;
    enum address_space space;
};

struct ptx_pattern {
    const struct ptx_form *form;
    LIST(struct ptx_modifier_pattern) modifiers;
    LIST(struct ptx_operand_pattern) operands;
    bool takes_any_operands;
};

struct ptx_pattern ptx_pattern_of(struct arena *arena, const struct ptx_form *form);
size_t ptx_mnemonic_length(const struct ptx_form *form);
/* The syntax for a reader, with the choices of each type spelt out. */
const char *ptx_describe_form(struct arena *arena, const struct ptx_form *form);

/* The position of `word` among `choices`, or -1. */
int ptx_position_among(const char *choices, const char *word);
/* False when `name`, given without its dot, is no state space. Parameters have generic addresses.
 */
bool ptx_space_find(const char *name, enum address_space *space);
