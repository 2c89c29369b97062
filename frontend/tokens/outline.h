/* The declarations of a source, as far as brackets and keywords show them without a symbol table.
 * Building the outline also sets the tokens' scope flags. */
#pragma once

#include "frontend/tokens/source.h"

enum function_trait {
    FUNCTION_HOST = 1 << 0,
    FUNCTION_DEVICE = 1 << 1,
    FUNCTION_KERNEL = 1 << 2,
    FUNCTION_SPACES = FUNCTION_HOST | FUNCTION_DEVICE | FUNCTION_KERNEL,
    FUNCTION_CONSTEXPR = 1 << 3,
    FUNCTION_VIRTUAL = 1 << 4, /* says virtual, override or final */
    FUNCTION_DEFAULTED = 1 << 5,
    FUNCTION_DESTRUCTOR = 1 << 6,
    FUNCTION_UNCHECKED = 1 << 7,   /* a pragma switches nvcc's check of its calls off */
    FUNCTION_REAL_SPACES = 1 << 8, /* Clang is told that it is for both sides */
};

/* A declaration or definition of a function. */
struct function {
    struct token *start;             /* of the whole declaration */
    struct token *first;             /* after any template header */
    struct token *name;              /* an identifier, or `operator` */
    struct token *parameters, *body; /* the opening brackets; no body is NULL */
    struct token *last;
    struct token *owner; /* the name of its class, or of what qualifies its name; may be NULL */
    unsigned traits;
    /* 1 + the index of the function before it with its name, and of that with its line number. */
    unsigned same_name, same_line;
};

typedef LIST(struct function) function_list;

/* In the order of the text, except that a local class's members precede the function around it. */
function_list outline_functions(struct source *source);
/* The innermost function whose declaration holds `token`, or NULL. */
struct function *outline_function_at(function_list functions, const struct token *token);
/* The token after the template arguments that `less` opens, or after `less` if it opens none. */
struct token *outline_skip_angles(struct token *less);
