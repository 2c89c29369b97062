/* Clang refuses a launch in a kernel, but lets a kernel call a host function that holds one. So a
 * launch in device code is wrapped in a host lambda, and ir/launches.c does the rest. */
#include "frontend/tokens/rewrite.h"

static bool is_identifier(const struct source *source, const struct token *token) {
    return token->kind == TOKEN_NAME && !source_spells(source, token, "else") &&
           !source_spells(source, token, "return");
}

static int angle_depth(const struct token *token) {
    return token->kind == '>' ? 1 : token->kind == TOKEN_SHIFT_RIGHT ? 2 : -(token->kind == '<');
}

/* The `<` that matches `close`, or NULL. */
static struct token *template_opening(struct token *close) {
    int depth = 0;
    for (struct token *t = close; t->kind != TOKEN_END && t->kind != ';' && !token_opens(t);
         t = token_skip_back(t))
        if ((depth += angle_depth(t)) <= 0) return t;
    return NULL;
}

static bool ends_name(const struct source *source, const struct token *token) {
    return is_identifier(source, token) || angle_depth(token) > 0;
}

/* The first token of the postfix expression that ends with `last`, or NULL. */
static struct token *expression_start(const struct source *source, struct token *last) {
    while (last) {
        struct token *before = token_skip_back(last);
        if (angle_depth(last) > 0) {
            last = template_opening(last);
            if (last) last--;
        } else if (last->kind == ']') {
            last = before;
        } else if (last->kind == ')') {
            if (!ends_name(source, before) && before->kind != ']') return before + 1;
            last = before;
        } else if (last->kind != TOKEN_NAME) {
            return NULL;
        } else {
            before -= before->kind == TOKEN_TEMPLATE;
            if (before->kind == TOKEN_SCOPE && !ends_name(source, before - 1)) return before;
            if (before->kind != TOKEN_SCOPE && before->kind != '.' &&
                !source_spells(source, before, "->"))
                return last;
            last = before - 1;
        }
    }
    return NULL;
}

void rewrite_device_launch(struct rewrite *rewrite, struct token *shift, struct token *arguments) {
    if (!rewrite->is_device || !(shift->flags & IN_DEVICE_CODE) || !token_opens(arguments)) return;
    struct token *first = expression_start(rewrite->source, shift - 1);
    if (!first) return;
    edit_before(rewrite->source, first, "[&]()__attribute__((host)){");
    edit_after(rewrite->source, arguments + arguments->partner, ";}()");
}
