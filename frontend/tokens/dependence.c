#include "frontend/tokens/dependence.h"

#include <string.h>

static bool holds(const struct token *first, const struct token *end, uint8_t kind) {
    for (const struct token *t = first; t < end; t++)
        if (t->kind == kind) return true;
    return false;
}

bool dependence_is_template(const struct function *function) {
    return function->name->flags & IN_TEMPLATE ||
           holds(function->parameters, token_skip(function->parameters), TOKEN_AUTO);
}

static bool mentions(const struct source *source, struct table *names, const struct token *first,
                     const struct token *end) {
    for (const struct token *t = first; t < end; t++)
        if (t->kind == TOKEN_AUTO ||
            (t->kind == TOKEN_NAME && table_get(names, source_spelling(source, t))))
            return true;
    return false;
}

static void add_names(const struct source *source, struct table *names, const struct token *first,
                      const struct token *end) {
    for (const struct token *t = first; t < end; t++)
        if (t->kind == TOKEN_NAME) *table_at(source->arena, names, source_spelling(source, t)) = 1;
}

/* A template's parameter ends its declaration, or comes before its default. */
static void add_template_parameters(const struct source *source, struct table *names,
                                    const struct function *around) {
    for (const struct token *t = around->start; t < around->first; t++)
        if (t[1].kind != TOKEN_NAME && t[1].kind != '*' && t[1].kind != '&')
            add_names(source, names, t, t + 1);
}

/* Any name that shares a parameter or a statement with a dependent one may be declared by it. */
static void spread(const struct source *source, struct table *names, struct token *first,
                   const struct token *end, const char *separators) {
    for (struct token *next; first < end; first = next + 1) {
        next = first;
        while (next < end && !strchr(separators, next->kind))
            next = next->kind == '<' && *separators == ',' ? outline_skip_angles(next) : next + 1;
        if (mentions(source, names, first, next)) add_names(source, names, first, next);
    }
}

/* Each instantiation has its own local types, closures and name, and its own branches of an
 * `if constexpr`. */
static bool may_vary_unnamed(const struct source *source, const struct token *first,
                             const struct token *end) {
    for (const struct token *t = first; t < end; t++) {
        bool starts_lambda = t->kind == '[' && strchr("(,={", t[-1].kind);
        if (t->kind == TOKEN_CLASS || t->kind == TOKEN_ENUM || starts_lambda ||
            (t->kind == TOKEN_CONSTEXPR && t[1].kind == '(') ||
            source_spells(source, t, "__func__") || source_spells(source, t, "__FUNCTION__") ||
            source_spells(source, t, "__PRETTY_FUNCTION__"))
            return true;
    }
    return false;
}

const struct token *dependence_fixed_callee(const struct source *source,
                                            const struct function *around, struct token *call) {
    if (!around->body || call < around->body) return NULL;
    struct token *name = call + (call->kind == TOKEN_SCOPE);
    while (name[1].kind == TOKEN_SCOPE) name += 2;
    struct token *arguments = name[1].kind == '<' ? outline_skip_angles(name + 1) : name + 1;
    if (name->kind != TOKEN_NAME || arguments->kind != '(') return NULL;
    struct token *end = token_skip(arguments);
    if (may_vary_unnamed(source, around->body, end)) return NULL;

    /* The outline does not say what a class's members and template parameters are. */
    if (around->owner || around->name->flags & IN_CLASS)
        return name == call && !holds(name + 1, end, TOKEN_NAME) ? name : NULL;

    struct table dependent = {0};
    add_template_parameters(source, &dependent, around);
    if (mentions(source, &dependent, name, name + 1)) return NULL;
    spread(source, &dependent, around->parameters + 1, token_skip(around->parameters) - 1, ",");
    spread(source, &dependent, around->body + 1, call, ";");
    bool is_fixed =
        !mentions(source, &dependent, call, name) && !mentions(source, &dependent, name + 1, end);
    return is_fixed ? name : NULL;
}
