/* Declarations and template arguments that nvcc lets pass with at most a warning. */
#include "frontend/clang/mend.h"

#include <string.h>

bool mend_extra_qualification(struct fault f) {
    struct token *owner = f.token - 2;
    if (owner->kind == '>') {
        while (!strchr("<;{}", owner->kind)) owner--;
        if (outline_skip_angles(owner) != f.token - 1) return false;
        owner--;
    }
    if (f.token[-1].kind != TOKEN_SCOPE || owner->kind != TOKEN_NAME) return false;
    edit_drop(owner, f.token);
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

/* The `,` or `)` that ends the parameter which `token` is in. */
static struct token *parameter_end(struct token *token) {
    while (token->kind != TOKEN_END && token->kind != ',' && token->partner >= 0)
        token = token->kind == '<' ? outline_skip_angles(token) : token_skip(token);
    return token;
}

static size_t parameter_count(const struct function *function) {
    size_t count = 0;
    for (struct token *t = function->parameters; !count++ || t->kind == ',';)
        t = parameter_end(t + 1);
    return count;
}

static const struct function *declaration_in_class(struct fault f, const struct function *defined) {
    LIST_EACH (other, f.rewrite->functions)
        if (other->name->flags & IN_CLASS && !other->body && other->owner && defined->owner &&
            source_same_spelling(f.source, other->name, defined->name) &&
            source_same_spelling(f.source, other->owner, defined->owner) &&
            parameter_count(other) == parameter_count(defined))
            return other;
    return NULL;
}

bool mend_late_default_arguments(struct fault f) {
    const struct function *defined = outline_function_at(f.rewrite->functions, f.token);
    const struct function *declared = defined ? declaration_in_class(f, defined) : NULL;
    if (!declared) return false;
    struct token *from = defined->parameters, *to = declared->parameters;
    do {
        struct token *equals = token_find(from + 1, "=");
        from = parameter_end(from + 1);
        to = parameter_end(to + 1);
        if (equals >= from || equals->flags & IS_DROPPED) continue;
        edit_before(f.source, to,
                    arena_format(f.source->arena, " %s", source_join(f.source, equals, from)));
        edit_drop(equals, from);
    } while (from->kind == ',');
    return true;
}

/* The place of `name` among the template parameters of `function`, or -1. */
static int template_position(const struct source *source, const struct function *function,
                             const char *name, const char *kind) {
    int position = 0;
    for (struct token *t = function->start; t < function->first; t++) {
        if (t->kind == TOKEN_TEMPLATE) position = 0;
        position += t->kind == ',';
        if (source_spells(source, t, name) && (!kind || source_spells(source, t - 1, kind)))
            return position;
    }
    return -1;
}

/* `template <class T> void f<T>(T)` is no specialization if it only repeats its parameters. */
bool mend_repeated_template_parameters(struct fault f) {
    const struct function *function = outline_function_at(f.rewrite->functions, f.token);
    if (!function || function->name[1].kind != '<') return false;
    int position = 0;
    for (struct token *t = function->name + 2; t < function->parameters; t += 2)
        if (template_position(f.source, function, source_join(f.source, t, t + 1), NULL) !=
            position++)
            return false;
    edit_drop(function->name + 1, function->parameters);
    return true;
}

/* `f<FLAGS & 4>()`. The note points at the template, and ends with its parameter's name. */
static bool convert_to_bool(struct fault f, const struct message *note) {
    static const char cause[] = "invalid explicitly-specified argument for template parameter '";
    const char *name = strstr(note->text, cause);
    const struct function *callee =
        name && note->token ? outline_function_at(f.rewrite->functions, note->token) : NULL;
    if (!callee) return false;
    name += strlen(cause);
    name = arena_copy(f.source->arena, name, strcspn(name, "'"));
    int position = template_position(f.source, callee, name, "bool");
    struct token *before = token_find(f.token, "<(;");
    if (position < 0 || before->kind != '<') return false;
    struct token *close = outline_skip_angles(before) - 1;
    while (position-- && before < close) before = parameter_end(before + 1);
    if (before >= close || close->kind != '>') return false;
    struct token *end = parameter_end(before + 1);
    edit_after(f.source, before, "!!(");
    edit_before(f.source, end < close ? end : close, ")");
    return true;
}

bool mend_template_arguments(struct fault f) {
    bool changed = mend_const_variables(f);
    LIST_EACH (note, f.message->notes) changed |= convert_to_bool(f, note);
    return changed;
}
