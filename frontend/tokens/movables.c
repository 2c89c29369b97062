#include "frontend/tokens/movables.h"

#include <string.h>

#define BUILTIN_PREFIX "__builtin_"

/* Clang looks these up itself: for braced lists, loops over ranges and launches, and to bind names
 * to a pair's members. */
#define IMPLICIT_NAMES                                                                             \
    "initializer_list begin end cudaLaunchKernel cudaLaunchKernel_ptsz "                           \
    "__cudaPushCallConfiguration __hipPushCallConfiguration"
#define NAMES_WITH_PAIR "get tuple_size tuple_element"

static bool is_one_of(const struct token *token, const char *kinds) {
    return token->kind != TOKEN_END && token->kind < TOKEN_NAME && strchr(kinds, token->kind);
}

/* An operator template is of no use without the class of a parameter `const Name<...> &`. */
static const struct token *operand_class(const struct function *function) {
    struct token *end = function->parameters + function->parameters->partner;
    for (struct token *t = function->parameters + 1; t < end; t = token_skip(t))
        if (is_one_of(t - 1, "(,") && t->kind == TOKEN_CONST && t[1].kind == TOKEN_NAME &&
            t[2].kind == '<' && outline_skip_angles(t + 2)->kind == '&')
            return t + 1;
    return NULL;
}

static const struct token *function_name(const struct source *source,
                                         const struct function *function) {
    if (function->owner || function->traits & FUNCTION_KERNEL) return NULL;
    /* With anything else after the parameters, the outline may have taken a type for the name. */
    struct token *t = token_skip(function->parameters);
    while (t->kind == TOKEN_NOT_A_CALL || t->kind == TOKEN_ASM)
        t = t[1].kind == '(' ? token_skip(t + 1) : t + 1;
    if (source_spells(source, t, "->")) t = token_find(t, "{;=");
    if (t->kind == '=' && source_spells(source, t + 1, "delete")) t += 2;
    if (function->body ? t != function->body : t != function->last || t->kind != ';') return NULL;
    if (function->name->kind == TOKEN_NAME) return function->name;
    return function->name->flags & IN_TEMPLATE ? operand_class(function) : NULL;
}

/* Of a class, alias or variable template, or a specialization of one. */
static const struct token *template_name(struct token *keyword) {
    struct token *t = keyword[1].kind == '<' ? outline_skip_angles(keyword + 1) : keyword;
    if (t <= keyword + 2) return NULL;
    while (t->kind == TOKEN_NAME || t->kind == TOKEN_CLASS || t->kind == TOKEN_TYPEDEF ||
           t->kind == TOKEN_CONSTEXPR || t->kind == TOKEN_NOT_A_CALL) {
        struct token *next = t[1].kind == '<' ? outline_skip_angles(t + 1) : t + 1;
        if (t->kind == TOKEN_NAME && is_one_of(next, "{:;=")) return t;
        t = t->kind == TOKEN_NOT_A_CALL ? token_skip(next) : next;
    }
    return NULL;
}

/* Only a library's own helpers, since Clang knows some public classes, and others have vtables
 * whose visibility a pragma sets. */
static const struct token *helper_name(const struct source *source, const struct token *key) {
    bool is_helper =
        key[1].kind == TOKEN_NAME && bytes_start_with(source_spelling(source, key + 1), "__");
    return is_helper && key[2].kind == '{' && key[3 + key[2].partner].kind == ';' ? key + 1 : NULL;
}

/* `using space::name;` */
static const struct token *used_name(const struct token *keyword) {
    const struct token *t = keyword + 1 + (keyword[1].kind == TOKEN_NAME);
    return t->kind == TOKEN_SCOPE && t[1].kind == TOKEN_NAME && t[2].kind == ';' ? t + 1 : NULL;
}

static const struct token *other_name(const struct source *source, struct token *start) {
    start += source_spells(source, start, "__extension__");
    if (start->kind == TOKEN_TEMPLATE) return template_name(start);
    if (start->kind == TOKEN_CLASS) return helper_name(source, start);
    return source_spells(source, start, "using") ? used_name(start) : NULL;
}

static void add(struct movables *movables, const struct token *name, const struct token *start,
                const struct token *end) {
    const struct source *source = movables->source;
    unsigned *last = table_at(source->arena, &movables->names, source_spelling(source, name));
    LIST_PUSH(source->arena, movables->list, (struct movable){start, end, *last, MOVABLE_UNNAMED});
    *last = movables->list.count;
}

/* Any other pragma may be about the declaration that follows it. */
static bool starts_declaration(const struct source *source, const struct token *token) {
    if (!(token->flags & IN_LIBRARY) || token->flags & (IN_CLASS | IN_FUNCTION) ||
        token->kind == TOKEN_PRAGMA)
        return false;
    do token--;
    while (token->kind == TOKEN_PRAGMA &&
           bytes_start_with(source_spelling(source, token), "#pragma GCC diagnostic"));
    return is_one_of(token, ";{}");
}

static bool starts_at(const struct function *function, const struct token *token) {
    const struct token *start = function->start;
    while (start->kind == TOKEN_PRAGMA) start++;
    return start == token;
}

static void find(struct movables *movables, function_list functions, const struct token *end) {
    const struct source *source = movables->source;
    size_t next = 0;
    for (struct token *t = source->first; t < end; t++) {
        if (!starts_declaration(source, t)) continue;
        while (next < functions.count && functions.items[next].name < t) next++;
        const struct function *function = next < functions.count ? &functions.items[next] : NULL;
        if (function && !starts_at(function, t)) function = NULL;
        const struct token *name =
            function ? function_name(source, function) : other_name(source, t);
        if (!name) continue;
        struct token *last = function ? function->last : token_find(t, ";");
        if (last >= end || (!function && last->kind != ';')) continue;
        add(movables, name, t, last + 1);
        t = last;
    }
}

static void note_names_in_text(struct movables *movables, const char *text, unsigned layer);

static void note_name(struct movables *movables, struct bytes name, unsigned layer) {
    /* A builtin may become a call of the function that it is named after. */
    size_t prefix = strlen(BUILTIN_PREFIX);
    if (bytes_start_with(name, BUILTIN_PREFIX))
        note_name(movables, (struct bytes){name.data + prefix, name.size - prefix}, layer);
    for (unsigned index = table_get(&movables->names, name); index;) {
        struct movable *movable = &movables->list.items[index - 1];
        if (movable->layer != MOVABLE_UNNAMED) return;
        movable->layer = layer;
        movables_note_names(movables, movable->start, movable->end, layer);
        index = movable->namesake;
        if (!index && name.size == strlen("pair") && bytes_start_with(name, "pair"))
            note_names_in_text(movables, NAMES_WITH_PAIR, layer);
    }
}

static void note_names_in_text(struct movables *movables, const char *text, unsigned layer) {
    for (struct lexeme next; text && (next = lexer_next(text)).kind != TOKEN_END;
         text = next.start + next.length)
        if (next.kind == TOKEN_NAME)
            note_name(movables, (struct bytes){next.start, next.length}, layer);
}

void movables_note_names(struct movables *movables, const struct token *first,
                         const struct token *end, unsigned layer) {
    const struct source *source = movables->source;
    for (const struct token *token = first; token < end; token++) {
        if (token->flags & IS_DROPPED) continue;
        struct bytes text = source_spelling(source, token);
        if (token->kind == TOKEN_NAME) note_name(movables, text, layer);
        if (token->kind == TOKEN_PRAGMA)
            note_names_in_text(movables, arena_copy(source->arena, text.data, text.size), layer);
        if (!token->edit) continue;
        const struct edit *edit = &source->edits.items[token->edit - 1];
        note_names_in_text(movables, edit->before, layer);
        note_names_in_text(movables, edit->instead, layer);
        note_names_in_text(movables, edit->after, layer);
    }
}

void movables_find(struct movables *movables, function_list functions, const struct token *end) {
    find(movables, functions, end);
    note_names_in_text(movables, IMPLICIT_NAMES, 0);
    const struct token *next = movables->source->first;
    LIST_EACH (movable, movables->list) {
        movables_note_names(movables, next, movable->start, 0);
        next = movable->end;
    }
    movables_note_names(movables, next, end, 0);
}
