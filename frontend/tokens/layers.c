#include "frontend/tokens/layers.h"

#include "frontend/tokens/origin.h"

#include <string.h>

enum {
    /* Less text than this parses faster than a layer of its own is made. */
    SMALLEST_LAYER = 200 * 1024,
    UNNAMED = MOST_LAYERS,
};

struct movable {
    const struct token *start, *end;
    unsigned namesake; /* 1 + the index of the one before it with its name */
    unsigned layer;
};

struct division {
    const struct source *source;
    const struct edited_text *edited;
    const struct token *ends[MOST_LAYERS];
    unsigned count;
    LIST(struct movable) movables; /* in the order of the text */
    struct table names;            /* 1 + the index of the last movable with the name */
};

/* A precompiled header loses what these two pragmas have pushed. */
static int pragma_depth(const struct source *source, const struct token *token) {
    if (token->kind != TOKEN_PRAGMA) return 0;
    struct bytes text = source_spelling(source, token);
    if (!memmem(text.data, text.size, " visibility ", 12) &&
        !memmem(text.data, text.size, " attribute ", 11))
        return 0;
    return !!memmem(text.data, text.size, "push", 4) - !!memmem(text.data, text.size, "pop", 3);
}

static void add_end(struct division *division, const struct token *end) {
    if (!division->count ||
        end->offset - division->ends[division->count - 1]->offset >= SMALLEST_LAYER)
        division->ends[division->count++] = end;
}

/* Clang numbers a namespace's lambdas afresh after a precompiled header, so that two could get one
 * symbol. */
static bool starts_namespace_lambda(const struct token *token) {
    return token->kind == '[' && token[1].kind != '[' && token[-1].kind != '[' &&
           token[-1].kind < TOKEN_NAME && !strchr("])", token[-1].kind) &&
           !(token->flags & (IN_TOOLKIT | IN_TEMPLATE | IN_CLASS));
}

/* The first token that must be in the last layer. */
static const struct token *first_unshared(const struct source *source, function_list functions) {
    const struct token *token = source->first;
    for (size_t next = 0; token < source->end; token++) {
        if (source->files.items[token->file].quoted == source->main_file) break;
        if (!starts_namespace_lambda(token)) continue;
        while (next < functions.count && functions.items[next].last < token) next++;
        if (next == functions.count || !functions.items[next].body ||
            functions.items[next].start > token)
            break;
    }
    return token;
}

/* Layers end with a declaration of a library, so that edits to the user's last header, and the
 * headers that only one source has, leave them as they are. */
static void find_ends(struct division *division, function_list functions) {
    const struct source *source = division->source;
    const struct token *prelude = source->first, *libraries = prelude, *headers = prelude;
    const struct token *first_users = source->first, *unshared = first_unshared(source, functions);
    while (first_users->flags & IN_LIBRARY && first_users < source->end) first_users++;
    int depth = 0;
    for (struct token *t = source->first; token_skip(t) <= unshared;) {
        const struct token *start = t;
        t = token_skip(t);
        depth += pragma_depth(source, start);
        /* Braces that end a file also end their declaration. */
        bool ends = start->kind == ';' || (start->kind == '{' && t->file != t[-1].file);
        if (!ends || depth || !(t[-1].flags & IN_LIBRARY)) continue;
        headers = t;
        if (t > first_users) continue;
        libraries = t;
        if (t[-1].flags & IN_TOOLKIT && origin_is_in_file(source, t - 1, PRELUDE)) prelude = t;
    }
    add_end(division, prelude);
    add_end(division, libraries);
    add_end(division, headers);
    division->ends[division->count++] = source->end;
}

/* These files' functions do nothing unless they are named, and mean the same further down. Besides
 * the toolkit's they are libstdc++'s special functions, which <cmath> brings in. */
static bool has_movable_functions(const struct source_file *file) {
    return file->in_toolkit || strstr(file->name, "/tr1/") || strstr(file->name, "/bits/specfun.h");
}

static void find_movables(struct division *division, function_list functions) {
    const struct source *source = division->source;
    LIST_EACH (function, functions) {
        const struct token *name = function->name, *start = function->start;
        if (function->last >= division->ends[0]) break;
        /* With anything else before the body, the outline may have taken a type for the name. */
        if (token_skip(function->parameters) != function->body || function->owner ||
            name->kind != TOKEN_NAME || name->flags & (IN_CLASS | IN_FUNCTION) ||
            function->traits & FUNCTION_KERNEL || start->kind == TOKEN_PRAGMA ||
            !has_movable_functions(&source->files.items[name->file]))
            continue;
        unsigned *last = table_at(source->arena, &division->names, source_spelling(source, name));
        LIST_PUSH(source->arena, division->movables,
                  (struct movable){start, function->last + 1, *last, UNNAMED});
        *last = division->movables.count;
    }
}

static void note_names(struct division *division, const struct token *first,
                       const struct token *end, unsigned layer);

static void note_name(struct division *division, struct bytes name, unsigned layer) {
    for (unsigned index = table_get(&division->names, name); index;) {
        struct movable *movable = &division->movables.items[index - 1];
        if (movable->layer != UNNAMED) return;
        movable->layer = layer;
        note_names(division, movable->start, movable->end, layer);
        index = movable->namesake;
    }
}

static void note_names_in_text(struct division *division, const char *text, unsigned layer) {
    for (struct lexeme next; text && (next = lexer_next(text)).kind != TOKEN_END;
         text = next.start + next.length)
        if (next.kind == TOKEN_NAME)
            note_name(division, (struct bytes){next.start, next.length}, layer);
}

static void note_names(struct division *division, const struct token *first,
                       const struct token *end, unsigned layer) {
    const struct source *source = division->source;
    for (const struct token *token = first; token < end; token++) {
        if (token->flags & IS_DROPPED) continue;
        if (token->kind == TOKEN_NAME) note_name(division, source_spelling(source, token), layer);
        if (!token->edit) continue;
        const struct edit *edit = &source->edits.items[token->edit - 1];
        note_names_in_text(division, edit->before, layer);
        note_names_in_text(division, edit->instead, layer);
        note_names_in_text(division, edit->after, layer);
    }
}

static void assign_layers(struct division *division, bool keeps_unnamed) {
    const struct token *next = division->source->first;
    LIST_EACH (movable, division->movables) {
        note_names(division, next, movable->start, 0);
        next = movable->end;
    }
    for (unsigned layer = 0; layer < division->count; next = division->ends[layer++])
        note_names(division, next, division->ends[layer], layer);
    LIST_EACH (movable, division->movables)
        if (keeps_unnamed && movable->layer == UNNAMED) movable->layer = division->count - 1;
}

/* Where the space in front of `token` starts in the edited text. */
static size_t offset_before(const struct division *division, const struct token *token) {
    return edit_end_of(division->edited, token - 1);
}

static void keep(const struct division *division, char *text, const struct token *first,
                 const struct token *end) {
    size_t from = offset_before(division, first);
    memcpy(text + from, division->edited->text.data + from, offset_before(division, end) - from);
}

/* Keeps the newlines and the line markers, so that every token that is put back has its place. */
static void keep_lines(const struct division *division, char *text, size_t size) {
    const char *all = division->edited->text.data;
    for (const char *line = all, *end; (end = memchr(line, '\n', all + size - line));
         line = end + 1) {
        const char *from = line[0] == '#' && line[1] == ' ' ? line : end;
        memcpy(text + (from - all), from, end + 1 - from);
    }
}

/* The layer's movable functions, inside their namespaces and linkage specifications. */
static void keep_movables(const struct division *division, char *text, unsigned layer) {
    struct token *token = division->source->first, *head = token;
    LIST_EACH (movable, division->movables) {
        if (movable->layer != layer) continue;
        while (token < movable->start) {
            struct token *next = token_skip(token);
            if (next > movable->start) {
                keep(division, text, head, token + 1);
                keep(division, text, next - 1, next);
                next = token + 1;
            }
            if (strchr(";{}", token->kind) || token->kind == TOKEN_PRAGMA) head = next;
            token = next;
        }
        keep(division, text, movable->start, movable->end);
    }
}

static void keep_prelude(const struct division *division, char *text) {
    const struct token *next = division->source->first;
    LIST_EACH (movable, division->movables) {
        if (!movable->layer) continue;
        keep(division, text, next, movable->start);
        next = movable->end;
    }
    keep(division, text, next, division->ends[0]);
}

/* Clang names the module after the first line. */
static void name_module(const struct source *source, char *text, size_t room) {
    const char *name = arena_format(source->arena, "# 1 \"%s\"\n", source->main_file);
    size_t length = strlen(name);
    char *line_end = length < room ? memchr(text + length, '\n', room - length) : NULL;
    if (!line_end) return;
    memset(text, ' ', line_end - text);
    memcpy(text, name, length); /* NOLINT(bugprone-not-null-terminated-result) */
}

static struct bytes write_layer(const struct division *division, unsigned layer) {
    bool is_last = layer == division->count - 1;
    struct bytes all = division->edited->text;
    size_t size = is_last ? all.size : offset_before(division, division->ends[layer]);
    size_t own = layer ? offset_before(division, division->ends[layer - 1]) : size;
    size_t prelude_size = offset_before(division, division->ends[0]);
    char *text = memset(arena_alloc(division->source->arena, size), ' ', own);
    memcpy(text + own, all.data + own, size - own);
    keep_lines(division, text, prelude_size);
    if (layer)
        keep_movables(division, text, layer);
    else
        keep_prelude(division, text);
    if (is_last) name_module(division->source, text, prelude_size);
    return (struct bytes){text, size};
}

struct layers layers_divide(const struct source *source, function_list functions,
                            const struct edited_text *edited, bool keeps_unnamed) {
    struct division division = {.source = source, .edited = edited};
    find_ends(&division, functions);
    find_movables(&division, functions);
    assign_layers(&division, keeps_unnamed);
    struct layers layers = {.count = division.count};
    for (unsigned layer = 0; layer < layers.count; layer++)
        layers.texts[layer] = write_layer(&division, layer);
    return layers;
}
