/* Launch brackets, which nvcc also takes split by spaces and with braced sizes. */
#include "frontend/tokens/rewrite.h"

static unsigned angle_count(const struct token *token) {
    return token->kind == '>' ? 1 : token->kind == TOKEN_SHIFT_RIGHT ? 2 : 0;
}

static bool touches_next(const struct token *token) {
    return token->offset + token->length == token[1].offset;
}

/* Writes the `>` from `first` up to `end` so that the last three are one token. */
static void join_closing(struct source *source, struct token *first, struct token *end,
                         unsigned count) {
    bool joined = count == 3;
    for (struct token *t = first; t + 1 < end; t++) joined &= touches_next(t);
    if (joined) return;
    edit_drop(first + 1, end);
    edit_instead(source, first, ">>>");
    for (; count > 3; count--) edit_before(source, first, "> ");
}

void rewrite_launch(struct rewrite *rewrite, struct token *shift) {
    struct source *source = rewrite->source;
    if (shift[1].kind != '<') return;
    if (shift[-1].kind == TOKEN_OPERATOR) {
        edit_after(source, shift, " ");
        return;
    }
    if (!touches_next(shift)) {
        edit_instead(source, shift, "<<<");
        edit_drop(shift + 1, shift + 2);
    }
    const struct token *limit = token_find(shift + 2, ";");
    for (struct token *t = shift + 2; t < limit; t = token_skip(t)) {
        if (t->kind == '{' && (t == shift + 2 || t[-1].kind == ','))
            edit_before(source, t, "::dim3");
        unsigned count = 0;
        struct token *end = t;
        while (angle_count(end)) count += angle_count(end++);
        if (count >= 3 && end->kind == '(') {
            join_closing(source, t, end, count);
            rewrite_device_launch(rewrite, shift, end);
            return;
        }
        if (count) t = end - 1;
    }
}
