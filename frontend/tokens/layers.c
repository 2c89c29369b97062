#include "frontend/tokens/layers.h"

#include "frontend/tokens/movables.h"
#include "frontend/tokens/origin.h"

#include <string.h>

/* Less text than this parses faster than a layer of its own is made. */
enum { SMALLEST_LAYER = 200 * 1024 };

/* So much of a library between two of the user's declarations ends a layer, since a project's
 * sources tend to reach Thrust by the same headers, and to differ afterwards. */
enum { LARGE_LIBRARY = 512 * 1024 };

struct division {
    const struct source *source;
    const struct edited_text *edited;
    const struct token *prelude_end, *ends[MOST_LAYERS];
    unsigned count;
    struct movables movables;
};

/* No layer ends while one of these is in force: a precompiled header loses a pushed visibility or
 * attribute, and packing would govern the classes that move. */
struct pragmas {
    int pushed;
    bool is_packed;
};

static bool holds(struct bytes text, const char *part) {
    return memmem(text.data, text.size, part, strlen(part));
}

static void follow_pragma(struct pragmas *pragmas, struct bytes text) {
    bool packs = holds(text, "pragma pack");
    if (!packs && !holds(text, " visibility ") && !holds(text, " attribute ")) return;
    int step = holds(text, "push") - holds(text, "pop");
    pragmas->pushed += step;
    if (packs && !step && !pragmas->pushed) pragmas->is_packed = !holds(text, "()");
}

static void add_end(struct division *division, const struct token *end) {
    const struct token *start =
        division->count ? division->ends[division->count - 1] : division->prelude_end;
    if (end->offset - start->offset >= SMALLEST_LAYER) division->ends[division->count++] = end;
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
    const struct token *libraries = source->first, *last_users = NULL;
    const struct token *unshared = first_unshared(source, functions);
    struct pragmas pragmas = {0};
    division->prelude_end = source->first;
    for (struct token *t = source->first; token_skip(t) <= unshared;) {
        const struct token *start = t;
        t = token_skip(t);
        if (start->kind == TOKEN_PRAGMA) follow_pragma(&pragmas, source_spelling(source, start));
        if (!(start->flags & t[-1].flags & IN_LIBRARY)) {
            bool ends_layer =
                !last_users || libraries->offset >= last_users->offset + LARGE_LIBRARY;
            if (ends_layer && division->count < MOST_LAYERS - 2) add_end(division, libraries);
            last_users = t - 1;
        }
        /* Braces that end a file also end their declaration. */
        bool ends = start->kind == ';' || (start->kind == '{' && t->file != t[-1].file);
        if (!ends || pragmas.pushed || pragmas.is_packed || !(t[-1].flags & IN_LIBRARY)) continue;
        libraries = t;
        if (!last_users && t[-1].flags & IN_TOOLKIT && origin_is_in_file(source, t - 1, PRELUDE))
            division->prelude_end = t;
    }
    add_end(division, libraries);
    division->ends[division->count++] = source->end;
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

/* The layer's movable declarations, inside their namespaces and linkage specifications. */
static void keep_movables(const struct division *division, char *text, unsigned layer) {
    struct token *token = division->source->first, *head = token;
    LIST_EACH (movable, division->movables.list) {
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
    LIST_EACH (movable, division->movables.list) {
        if (!movable->layer) continue;
        keep(division, text, next, movable->start);
        next = movable->end;
    }
    keep(division, text, next, division->prelude_end);
}

/* Clang names the module after the first line. */
static void name_module(const struct source *source, char *heading) {
    const char *name = arena_format(source->arena, "# 1 \"%s\"\n", source->main_file);
    size_t length = strlen(name);
    if (length < LAYER_HEADING)
        memcpy(heading, name, length); /* NOLINT(bugprone-not-null-terminated-result) */
}

static const struct token *own_start(const struct division *division, unsigned layer) {
    return layer ? division->ends[layer - 1] : division->prelude_end;
}

static struct bytes write_layer(const struct division *division, unsigned layer) {
    bool is_last = layer == division->count - 1;
    struct bytes all = division->edited->text;
    size_t size = is_last ? all.size : offset_before(division, division->ends[layer]);
    size_t own = offset_before(division, own_start(division, layer));
    char *heading = arena_alloc(division->source->arena, LAYER_HEADING + size);
    char *text = heading + LAYER_HEADING;
    memset(heading, ' ', LAYER_HEADING + own);
    text[-1] = '\n';
    if (is_last) name_module(division->source, heading);
    memcpy(text + own, all.data + own, size - own);
    keep_lines(division, text, offset_before(division, division->prelude_end));
    if (layer)
        keep_movables(division, text, layer);
    else
        keep_prelude(division, text);
    return (struct bytes){heading, LAYER_HEADING + size};
}

struct layers layers_divide(const struct source *source, function_list functions,
                            const struct edited_text *edited, bool keeps_prelude) {
    struct division division = {.source = source, .edited = edited, .movables.source = source};
    find_ends(&division, functions);
    if (!keeps_prelude) movables_find(&division.movables, functions, division.prelude_end);
    for (unsigned layer = 0; layer < division.count; layer++)
        movables_note_names(&division.movables, own_start(&division, layer), division.ends[layer],
                            layer);
    struct layers layers = {.count = division.count, .prelude_end = division.prelude_end};
    for (unsigned layer = 0; layer < layers.count; layer++)
        layers.texts[layer] = write_layer(&division, layer);
    return layers;
}
