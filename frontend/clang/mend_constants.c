/* What nvcc computes while compiling, and Clang does not: with `const` floating-point variables,
 * with arithmetic that C++ leaves undefined, and with a few functions of the C library. */
#include "frontend/clang/mend.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_CHAIN = 32 };

static bool spells_one_of(const struct source *source, const struct token *token,
                          const char *words) {
    return token->kind == TOKEN_NAME &&
           strstr(words,
                  arena_format(source->arena, " %s ", source_join(source, token, token + 1)));
}

/* The `const` or `constexpr` before `name`, if that is declared there with a value. */
static struct token *qualifier_of(struct token *name) {
    if (name[1].kind != '=') return NULL;
    struct token *qualifier = NULL, *t = name - 1;
    for (; !strchr(";{}", t->kind) && t->kind != TOKEN_PRAGMA; t = token_skip_back(t)) {
        if (t->kind == ',')
            while (!strchr("=;{}(", t->kind)) t = token_skip_back(t);
        else if (t->kind == TOKEN_CONST || t->kind == TOKEN_CONSTEXPR)
            qualifier = qualifier && qualifier->kind == TOKEN_CONSTEXPR ? qualifier : t;
        else if (t->kind != TOKEN_NAME && t->kind != TOKEN_STATIC && t->kind != TOKEN_AUTO)
            return NULL;
        if (strchr(";{}(", t->kind)) return NULL;
    }
    return qualifier;
}

static struct token *nearest_qualifier(const struct source *source, struct token *use) {
    for (struct token *t = use - 1, *qualifier; t >= source->first; t--)
        if (!(t->flags & IN_LIBRARY) && t->kind == TOKEN_NAME &&
            source_same_spelling(source, t, use) && (qualifier = qualifier_of(t)))
            return qualifier;
    return NULL;
}

/* Makes the declaration that `name` refers to constexpr, with those that it rests on, if they come
 * down to literals. Returns false if they do not. */
static bool promote(struct source *source, struct token *name, int depth, bool *changed) {
    if (spells_one_of(source, name, " int long unsigned size_t float double static_cast "))
        return true;
    struct token *qualifier = depth < LONGEST_CHAIN ? nearest_qualifier(source, name) : NULL;
    if (!qualifier) return false;
    if (qualifier->kind == TOKEN_CONSTEXPR || edit_replacement(source, qualifier)) return true;
    struct token *end = token_find(qualifier, ";");
    if (end > name) return depth > 0; /* an earlier declarator of the same declaration */
    for (struct token *t = token_find(qualifier, "="); t < end; t++) {
        bool is_declared = t[-1].kind == ',' && t[1].kind == '=';
        bool divides_by_zero = t[-1].kind == '/' && t->kind == TOKEN_NUMBER &&
                               strtod(source_join(source, t, t + 1), NULL) == 0;
        if (divides_by_zero ||
            (t->kind == TOKEN_NAME && !is_declared && !promote(source, t, depth + 1, changed)))
            return false;
    }
    edit_instead(source, qualifier, "constexpr");
    return *changed = true;
}

/* Clang points at the variable, or before it in the expression. */
bool mend_const_variables(struct fault f) {
    bool changed = false;
    const struct token *end = token_find(f.token, ";{");
    for (struct token *t = f.token; t < end && !(t->flags & IN_LIBRARY); t++)
        if (t->kind == TOKEN_NAME) promote(f.source, t, 0, &changed);
    return changed;
}

/* Clang points at the constexpr variable. Its folding wraps an overflow, and divides a float by
 * zero, as nvcc does. */
bool mend_undefined_arithmetic(struct fault f) {
    bool is_undefined = false;
    LIST_EACH (note, f.message->notes)
        is_undefined |= strstr(note->text, "is outside the range of representable values") ||
                        strstr(note->text, "division by zero");
    struct token *end = token_find(f.token, ",;");
    if (!is_undefined || f.token[1].kind != '=' || f.token[2].kind == '{' || end->kind != ';')
        return false;
    /* Folding would shorten a count that is too large, and a >> may close a template instead. */
    for (const struct token *t = f.token; t < end; t++)
        if (t->kind == TOKEN_SHIFT_RIGHT && t[1].kind != TOKEN_NUMBER) return false;
    edit_after(f.source, f.token + 1, "__builtin_constant_p(0) ? (");
    edit_before(f.source, end,
                arena_format(f.source->arena, ") : (%s)", source_join(f.source, f.token + 2, end)));
    for (; f.token < end; f.token++)
        if (f.token->kind == TOKEN_SHIFT_LEFT) mend_shift(f);
    return true;
}

bool mend_shift(struct fault f) {
    bool is_left = f.token->kind == TOKEN_SHIFT_LEFT;
    if ((!is_left && f.token->kind != TOKEN_SHIFT_RIGHT) || f.token->edit || f.token[1].kind == '=')
        return false;
    edit_after(f.source, f.token,
               is_left ? " ::__carmine_any_count() << " : " ::__carmine_any_count() >> ");
    return true;
}

bool mend_library_call(struct fault f) {
    struct token *name = f.token + (f.token->kind == TOKEN_SCOPE);
    if (source_spells(f.source, name, "std") && name[1].kind == TOKEN_SCOPE) name += 2;
    if (name->flags & IN_LIBRARY || name->edit || name[1].kind != '(' ||
        !spells_one_of(f.source, name, " abs ceil ceilf fabs fabsf floor floorf strlen "))
        return false;
    struct token *first = name - (name[-1].kind == TOKEN_SCOPE), *end = token_skip(name + 1);
    if (first < name && first[-1].kind == TOKEN_NAME) first--;
    if (first + 2 == name && !source_spells(f.source, first, "std")) return false;
    edit_before(f.source, name,
                arena_format(f.source->arena, "decltype(%s)(::__carmine_constant::",
                             source_join(f.source, first, end)));
    edit_after(f.source, end - 1, ")");
    edit_drop(first, name);
    return true;
}

/* Clang points at the variable. */
bool mend_device_initializer(struct fault f) {
    bool changed = false;
    const struct token *end = token_find(f.token, ",;");
    while (++f.token < end)
        if (f.token->kind == TOKEN_NAME && !(f.token->flags & IS_DROPPED))
            changed |= mend_library_call(f);
    return changed;
}
