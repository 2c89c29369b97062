/* Declarations that nvcc lets pass with at most a warning. */
#include "frontend/clang/mend.h"

#include <string.h>

bool mend_extra_qualification(struct fault f) {
    if (f.token[-1].kind != TOKEN_SCOPE || f.token[-2].kind != TOKEN_NAME) return false;
    edit_drop(f.token - 2, f.token);
    return true;
}

/* Clang points at `inline`, or past `static`. */
bool mend_instantiation_specifier(struct fault f) {
    for (struct token *t = f.token; !strchr(";{}", t->kind); t = token_skip_back(t)) {
        if (t->kind != TOKEN_STATIC && !source_spells(f.source, t, "inline") &&
            !source_spells(f.source, t, "__inline__") && !source_spells(f.source, t, "__inline"))
            continue;
        if (t->flags & IS_DROPPED) continue;
        edit_drop(t, t + 1);
        return true;
    }
    return false;
}

/* `__device__ [[nodiscard]] int f()` becomes `__device__ int f [[nodiscard]] ()`. */
bool mend_late_attributes(struct fault f) {
    const struct function *function = outline_function_at(f.rewrite->functions, f.token);
    if (!function || f.token > function->name || f.token->kind != '[') return false;
    edit_before(f.source, function->parameters,
                source_join(f.source, f.token, token_skip(f.token)));
    edit_drop(f.token, token_skip(f.token));
    return true;
}

/* The end of the scope that `name` is declared in, or NULL where brackets alone do not show it. */
static const struct token *scope_end(const struct source *source, struct token *name) {
    struct token *close = token_find(name, "");
    if (close->kind == '}') return close;
    if (close->kind != ')') return NULL;
    struct token *end = token_find(close + 1, "{;");
    bool is_whole = end == close + 1 || (end->kind == ';' && close[1].kind != TOKEN_LOOP);
    end = token_skip(end);
    return is_whole && !source_spells(source, end, "else") ? end : NULL;
}

/* The local variable or type gets another name. */
bool mend_hidden_template_parameter(struct fault f) {
    const struct token *end = f.token->flags & IN_FUNCTION ? scope_end(f.source, f.token) : NULL;
    if (!end) return false;
    const char *name =
        arena_format(f.source->arena, "__inner_%s", source_join(f.source, f.token, f.token + 1));
    edit_instead(f.source, f.token, name);
    /* An alias is not declared until its own declaration ends. */
    struct token *t = f.token[-1].kind == TOKEN_TYPEDEF ? token_find(f.token, ";") : f.token;
    for (; t < end; t++)
        if (source_same_spelling(f.source, t, f.token) && t[-1].kind != '.' &&
            t[-1].kind != TOKEN_SCOPE && !source_spells(f.source, t - 1, "->"))
            edit_instead(f.source, t, name);
    return true;
}
