#include "frontend/tokens/outline.h"

#include <string.h>

/* Scopes nested deeper than this are left as plain brackets, which bounds the recursion. */
enum { DEEPEST_SCOPE = 256 };

struct outline {
    struct source *source;
    function_list functions;
    unsigned depth;
};

/* What has been seen of one declaration. */
struct declaration {
    struct function function;
    struct token *class_key; /* class, struct, union or enum, while a body may follow */
    bool is_template, is_namespace, is_alias, has_initializer, has_member_initializers;
};

static void read_scope(struct outline *outline, struct token *brace, struct token *owner);

static void set_flags(struct token *first, struct token *last, unsigned clear, unsigned set) {
    for (struct token *token = first; token <= last; token++)
        token->flags = (token->flags & ~clear) | set;
}

struct token *outline_skip_angles(struct token *less) {
    int depth = 0;
    for (struct token *t = less; t->kind && t->kind != ';' && t->partner >= 0; t = token_skip(t)) {
        if (t->kind == '<')
            depth += t == less || t[-1].kind == TOKEN_NAME || t[-1].kind == TOKEN_TEMPLATE;
        depth -= t->kind == '>' ? 1 : t->kind == TOKEN_SHIFT_RIGHT ? 2 : 0;
        if (depth <= 0) return t + 1;
        /* Braces in an argument, as in `is_pod<T>{}`, are followed by an operator. */
        uint8_t next = token_skip(t)->kind;
        bool continues = next == TOKEN_SHIFT_RIGHT || next == TOKEN_OTHER_OPERATOR ||
                         (next && strchr(">,.&|(?:", next));
        if (t->kind == '{' && !continues) break;
    }
    return less + 1;
}

/* The name in front of the template arguments that end at `last`, or `last` itself. */
static struct token *name_before_angles(struct token *last, const struct token *start) {
    int depth = 0;
    for (struct token *t = last; t > start; t = token_skip_back(t)) {
        depth += t->kind == '>' ? 1 : t->kind == TOKEN_SHIFT_RIGHT ? 2 : t->kind == '<' ? -1 : 0;
        if (depth <= 0) return t == last ? last : t - 1;
    }
    return last;
}

static void note_name(struct declaration *d, struct token *name, struct token *parameters) {
    d->function.name = name;
    d->function.parameters = parameters;
    if (name[-1].kind == '~') {
        d->function.traits |= FUNCTION_DESTRUCTOR;
        name--;
    }
    if (name[-1].kind == TOKEN_SCOPE)
        d->function.owner = name_before_angles(name - 2, d->function.start);
}

/* `(` outside any other bracket. A declarator in parentheses, as in `int (*p)(int)`, is no name,
 * but `(max)(a, b)` is. */
static void read_parenthesis(struct declaration *d, struct token *open) {
    if (d->function.name || d->has_initializer || d->is_alias) return;
    if (token_skip(open)->kind == '(') {
        if (open->partner == 2 && open[1].kind == TOKEN_NAME)
            note_name(d, open + 1, token_skip(open));
        return;
    }
    struct token *name = name_before_angles(open - 1, d->function.start);
    if (name >= d->function.start && name->kind == TOKEN_NAME) note_name(d, name, open);
}

static struct token *read_operator(struct declaration *d, struct token *keyword) {
    struct token *token = keyword[1].kind == '(' ? token_skip(keyword + 1) : keyword + 1;
    struct token *open = token_find(token, "(;{");
    if (open->kind == '(' && !d->function.name && !d->has_initializer && !d->is_alias)
        note_name(d, keyword, open);
    return open->kind == '(' ? token_skip(open) : open;
}

static struct token *read_template_header(struct declaration *d, struct token *keyword) {
    if (keyword[1].kind != '<') return keyword + 1;
    struct token *next = outline_skip_angles(keyword + 1);
    d->is_template = true;
    if (d->function.first == keyword) d->function.first = next;
    return next;
}

static bool switches_check_off(const struct source *source, const struct token *pragma) {
    return source_spells(source, pragma, "#pragma nv_exec_check_disable") ||
           source_spells(source, pragma, "#pragma hd_warning_disable");
}

static const unsigned trait_of_keyword[TOKEN_KIND_COUNT] = {
    [TOKEN_HOST] = FUNCTION_HOST,       [TOKEN_DEVICE] = FUNCTION_DEVICE,
    [TOKEN_GLOBAL] = FUNCTION_KERNEL,   [TOKEN_CONSTEXPR] = FUNCTION_CONSTEXPR,
    [TOKEN_VIRTUAL] = FUNCTION_VIRTUAL, [TOKEN_OVERRIDE] = FUNCTION_VIRTUAL,
};

/* Takes in one token that does not end the declaration. Returns the next one to read. */
static struct token *read_token(struct outline *outline, struct declaration *d, struct token *t) {
    d->function.traits |= trait_of_keyword[t->kind];
    switch (t->kind) {
    case TOKEN_TEMPLATE: return read_template_header(d, t);
    case TOKEN_OPERATOR: return read_operator(d, t);
    case '<':
        return t[-1].kind == TOKEN_NAME && !d->has_initializer ? outline_skip_angles(t) : t + 1;
    case '(': read_parenthesis(d, t); break;
    case TOKEN_NAMESPACE: d->is_namespace = true; break;
    case TOKEN_EXTERN: d->is_namespace |= t[1].kind == TOKEN_STRING && t[2].kind == '{'; break;
    case TOKEN_TYPEDEF: d->is_alias = true; break;
    case ':': d->has_member_initializers = d->function.name; break;
    case TOKEN_CLASS:
    case TOKEN_ENUM:
        if (!d->class_key) d->class_key = t;
        break;
    case '=':
        d->has_initializer = true;
        if (t[1].kind == TOKEN_DEFAULT) d->function.traits |= FUNCTION_DEFAULTED;
        break;
    case TOKEN_PRAGMA:
        if (switches_check_off(outline->source, t)) d->function.traits |= FUNCTION_UNCHECKED;
        if (d->function.first == t) d->function.first++;
        break;
    }
    return token_skip(t);
}

/* The last name of the class head, before any base. */
static struct token *class_name(struct token *key) {
    struct token *name = NULL;
    for (struct token *t = key + 1; t->kind && t->kind != ':' && t->kind != '{';) {
        if (t->kind == TOKEN_NAME) name = t;
        t = t->kind == '<' ? outline_skip_angles(t) : token_skip(t);
    }
    return name;
}

static void read_class(struct outline *outline, struct token *key, struct token *brace) {
    set_flags(brace + 1, brace + brace->partner - 1, IN_FUNCTION, IN_CLASS);
    if (key->kind != TOKEN_ENUM) read_scope(outline, brace, class_name(key));
}

/* The `{` of the class that `key` defines inside a function, or NULL. */
static struct token *local_class_body(struct token *key) {
    if (key[-1].kind == TOKEN_ENUM || key[-1].kind == '<' || key[-1].kind == ',') return NULL;
    struct token *t = key + 1;
    while (t->kind == TOKEN_NOT_A_CALL || t->kind == TOKEN_ALIGNAS) t = token_skip(t + 1);
    if (t->kind == TOKEN_NAME) t++;
    if (t->kind == TOKEN_OVERRIDE) t++;
    if (t->kind == ':') t = token_find(t, "{;");
    return t->kind == '{' && token_opens(t) ? t : NULL;
}

static void read_body(struct outline *outline, struct token *first, struct token *last) {
    for (struct token *t = first; t <= last; t++) {
        t->flags = (t->flags & ~IN_CLASS) | IN_FUNCTION;
        struct token *brace = t->kind == TOKEN_CLASS ? local_class_body(t) : NULL;
        if (!brace) continue;
        read_class(outline, t, brace);
        t = brace + brace->partner - 1;
    }
}

/* Returns true when the braces end the declaration. */
static bool read_braces(struct outline *outline, struct declaration *d, struct token *brace) {
    if (!token_opens(brace)) return false;
    if (d->is_namespace) {
        read_scope(outline, brace, NULL);
        return true;
    }
    uint8_t before = brace[-1].kind;
    bool initializes_member =
        d->has_member_initializers &&
        (before == TOKEN_NAME || before == '>' || before == TOKEN_SHIFT_RIGHT);
    bool is_requirement = before == TOKEN_REQUIRES ||
                          (before == ')' && token_skip_back(brace - 1)->kind == TOKEN_REQUIRES &&
                           token_skip(brace)->kind == '{');
    if (d->function.name && !d->has_initializer && !initializes_member && !is_requirement) {
        d->function.body = brace;
        return true;
    }
    if (d->class_key && !d->function.name && !d->has_initializer)
        read_class(outline, d->class_key, brace);
    else
        read_body(outline, brace + 1, brace + brace->partner - 1); /* as it may be a lambda's */
    d->class_key = NULL;
    return false;
}

static void add_function(struct outline *outline, struct declaration *d) {
    struct function *function = &d->function;
    unsigned spaces = function->traits & FUNCTION_SPACES;
    if (spaces && !(spaces & FUNCTION_HOST))
        set_flags(d->function.start, function->last, 0, IN_DEVICE_CODE);
    if (function->body) {
        struct token *from = token_find(token_skip(function->parameters), ":{");
        read_body(outline, from + 1, function->last - 1);
    }
    LIST_PUSH(outline->source->arena, outline->functions, *function);
}

static struct token *read_declaration(struct outline *outline, struct token *start,
                                      const struct token *end, struct token *owner) {
    struct declaration d = {.function = {.start = start, .first = start, .owner = owner}};
    struct token *t = start;
    for (bool done = false; t < end && !done;) {
        done = t->kind == ';' || (t->kind == ':' && t[-1].kind == TOKEN_ACCESS) ||
               (t->kind == '{' && read_braces(outline, &d, t));
        t = done ? token_skip(t) : read_token(outline, &d, t);
    }
    d.function.last = t - 1;
    if (d.is_template) set_flags(start, t - 1, 0, IN_TEMPLATE);
    if (d.function.name && !d.is_namespace) add_function(outline, &d);
    return t;
}

static void read_scope(struct outline *outline, struct token *brace, struct token *owner) {
    if (outline->depth == DEEPEST_SCOPE) return;
    outline->depth++;
    const struct token *end = brace + brace->partner;
    for (struct token *t = brace + 1; t < end;) t = read_declaration(outline, t, end, owner);
    outline->depth--;
}

function_list outline_functions(struct source *source) {
    struct outline outline = {.source = source};
    for (struct token *t = source->first; t < source->end;)
        t = read_declaration(&outline, t, source->end, NULL);
    return outline.functions;
}

struct function *outline_function_at(function_list functions, const struct token *token) {
    LIST_EACH (function, functions)
        if (function->first <= token && token <= function->last) return function;
    return NULL;
}
