#include "frontend/tokens/rewrite.h"

#include "frontend/tokens/origin.h"

/* The IR step could not tell it from `long double`, which it narrows. */
static void refuse_quad(struct rewrite *rewrite, struct token *token) {
    if (rewrite->is_device && (token->flags & (IN_DEVICE_CODE | IN_LIBRARY)) == IN_DEVICE_CODE)
        diag_error(rewrite->diag, origin_of(rewrite->source, token),
                   "device code has no 128-bit floating-point type");
}

static rewrite_rule *const rules[TOKEN_KIND_COUNT] = {
    [TOKEN_HOST] = rewrite_execution_space,
    [TOKEN_DEVICE] = rewrite_execution_space,
    [TOKEN_GLOBAL] = rewrite_execution_space,
    [TOKEN_SHARED] = rewrite_shared,
    [TOKEN_CONSTANT] = rewrite_variable_space,
    [TOKEN_MANAGED] = rewrite_variable_space,
    [TOKEN_THREAD_LOCAL] = rewrite_thread_local,
    [TOKEN_QUAD] = refuse_quad,
    [TOKEN_ASM] = rewrite_asm,
    [TOKEN_SHIFT_LEFT] = rewrite_launch,
    [TOKEN_PRAGMA] = rewrite_pragma,
    ['<'] = rewrite_texture_reference,
    ['['] = rewrite_unroll_attribute,
};

bool rewrite_source(struct rewrite *rewrite) {
    unsigned errors = rewrite->diag->errors;
    rewrite->functions = outline_functions(rewrite->source);
    rewrite_functions(rewrite);
    SOURCE_EACH (token, rewrite->source)
        if (rules[token->kind] && !(token->flags & IS_DROPPED)) rules[token->kind](rewrite, token);
    return rewrite->diag->errors == errors;
}
