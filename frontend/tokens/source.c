#include "frontend/tokens/source.h"

#include <stdlib.h>
#include <string.h>

enum { PADDING = 8 };

struct reader {
    struct source *source;
    const char *toolkit;
    struct table file_numbers;
    LIST(struct token) tokens;
    LIST(uint32_t) open_brackets;
    uint32_t line, file;
    uint8_t flags;
    /* The text is closed up in place: `kept` bytes are done, and those from `run` on still move. */
    char *text;
    size_t kept;
    const char *run, *last_token_end;
};

static char *unquote(struct arena *arena, struct bytes quoted) {
    char *name = arena_copy(arena, quoted.data, quoted.size), *out = name;
    for (const char *c = name; *c; out++) {
        if (*c != '\\' || !c[1]) {
            *out = *c++;
        } else if (strspn(c + 1, "01234567") >= 3) {
            *out = (char)((c[1] - '0') << 6 | (c[2] - '0') << 3 | (c[3] - '0'));
            c += 4;
        } else {
            *out = c[1] == 't' ? '\t' : c[1] == 'n' ? '\n' : c[1];
            c += 2;
        }
    }
    *out = 0;
    return name;
}

static void enter_file(struct reader *reader, struct bytes quoted, bool is_system) {
    struct source *source = reader->source;
    unsigned *number = table_at(source->arena, &reader->file_numbers, quoted);
    if (!*number) {
        struct source_file file = {.name = unquote(source->arena, quoted)};
        file.quoted = arena_copy(source->arena, quoted.data, quoted.size);
        file.in_toolkit = strncmp(file.name, reader->toolkit, strlen(reader->toolkit)) == 0;
        LIST_PUSH(source->arena, source->files, file);
        *number = source->files.count;
    }
    reader->file = *number - 1;
    reader->flags = (is_system ? IN_SYSTEM_HEADER : 0) |
                    (source->files.items[reader->file].in_toolkit ? IN_TOOLKIT : 0);
}

static void keep_run(struct reader *reader, const char *end) {
    memmove(reader->text + reader->kept, reader->run, end - reader->run);
    reader->kept += end - reader->run;
}

/* # LINE "FILE" FLAGS, where the flag 3 marks a system header. Such a marker makes those since the
 * last token needless, once the flags 1 and 2 that pair them up are gone. */
static void read_line_marker(struct reader *reader, const char *marker, const char *end) {
    char *rest;
    reader->line = strtoul(marker + 1, &rest, 10) - 1;
    struct lexeme name = lexer_next(rest);
    char *flags = rest + (name.start + name.length - rest);
    if (name.kind != TOKEN_STRING || name.length < 2 || flags > end) return;
    enter_file(reader, (struct bytes){name.start + 1, name.length - 2},
               memchr(flags, '3', end - flags));
    for (; flags < end; flags++)
        if (*flags == '1' || *flags == '2') *flags = ' ';
    if (reader->last_token_end > reader->run) {
        keep_run(reader, reader->last_token_end);
        reader->text[reader->kept++] = '\n';
    }
    reader->run = marker;
}

static void pair_bracket(struct reader *reader, uint8_t kind) {
    uint32_t index = reader->tokens.count - 1;
    if (kind == '(' || kind == '[' || kind == '{') {
        LIST_PUSH(reader->source->arena, reader->open_brackets, index);
    } else if ((kind == ')' || kind == ']' || kind == '}') && reader->open_brackets.count) {
        uint32_t open = reader->open_brackets.items[reader->open_brackets.count - 1];
        if (reader->tokens.items[open].kind != (kind == ')' ? '(' : kind == ']' ? '[' : '{'))
            return;
        reader->open_brackets.count--;
        reader->tokens.items[open].partner = (int32_t)(index - open);
        reader->tokens.items[index].partner = -(int32_t)(index - open);
    }
}

static void add_token(struct reader *reader, struct lexeme lexeme) {
    LIST_PUSH(reader->source->arena, reader->tokens,
              (struct token){.offset = reader->kept + (lexeme.start - reader->run),
                             .length = lexeme.length,
                             .line = reader->line,
                             .file = reader->file,
                             .kind = lexeme.kind,
                             .flags = reader->flags});
    pair_bracket(reader, lexeme.kind);
    reader->last_token_end = lexeme.start + lexeme.length;
}

static void read_tokens(struct reader *reader) {
    const char *text = reader->text;
    for (const char *counted = text, *next = text;;) {
        struct lexeme lexeme = lexer_next(next);
        for (; counted < lexeme.start; counted++) reader->line += *counted == '\n';
        if (lexeme.kind == TOKEN_END) return;
        if (lexeme.kind == '#' && (lexeme.start == text || lexeme.start[-1] == '\n'))
            lexeme = (struct lexeme){lexeme.start, strcspn(lexeme.start, "\n"), TOKEN_PRAGMA};
        next = lexeme.start + lexeme.length;
        if (lexeme.kind == TOKEN_PRAGMA && lexeme.start[1] == ' ')
            read_line_marker(reader, lexeme.start, next);
        else
            add_token(reader, lexeme);
        if (lexeme.kind != TOKEN_STRING) counted = next;
    }
}

void source_read(struct source *source, struct arena *arena, char *text, const char *toolkit) {
    *source = (struct source){.arena = arena};
    struct reader reader = {.source = source,
                            .toolkit = toolkit,
                            .line = 1,
                            .text = text,
                            .run = text,
                            .last_token_end = text};
    size_t size = strlen(text);
    /* Pages that stay untouched cost nothing, while growing would copy. */
    reader.tokens.capacity = size / 3 + 2 * PADDING;
    reader.tokens.items = arena_alloc(arena, reader.tokens.capacity * sizeof(struct token));
    reader.tokens.count = PADDING;
    enter_file(&reader, (struct bytes){"<stdin>", 7}, false);
    read_tokens(&reader);
    for (int i = 0; i < PADDING; i++)
        add_token(&reader, (struct lexeme){text + size, 0, TOKEN_END});
    keep_run(&reader, text + size + 1);
    source->text = (struct bytes){text, reader.kept - 1};
    source->main_file = source->files.items[source->files.count > 1].quoted;
    source->first = reader.tokens.items + PADDING;
    source->end = reader.tokens.items + reader.tokens.count - PADDING;
}

struct bytes source_spelling(const struct source *source, const struct token *token) {
    return (struct bytes){source->text.data + token->offset, token->length};
}

bool source_spells(const struct source *source, const struct token *token, const char *text) {
    return token->length == strlen(text) &&
           memcmp(source->text.data + token->offset, text, token->length) == 0;
}

bool source_same_spelling(const struct source *source, const struct token *a,
                          const struct token *b) {
    const char *text = source->text.data;
    return a->length == b->length && memcmp(text + a->offset, text + b->offset, a->length) == 0;
}

char *source_join(const struct source *source, const struct token *first, const struct token *end) {
    size_t size = 1;
    for (const struct token *token = first; token < end; token++) size += token->length + 1;
    char *text = arena_alloc(source->arena, size), *out = text;
    for (const struct token *token = first; token < end; token++) {
        if (token->kind == TOKEN_PRAGMA) continue;
        if (token > first && token[-1].offset + token[-1].length < token->offset) *out++ = ' ';
        out = mempcpy(out, source->text.data + token->offset, token->length);
    }
    return text;
}

struct token *source_token_at(const struct source *source, size_t offset) {
    struct token *low = source->first, *high = source->end;
    while (high - low > 1) {
        struct token *middle = low + (high - low) / 2;
        *(middle->offset <= offset ? &low : &high) = middle;
    }
    return low;
}

unsigned source_column(const struct source *source, const struct token *token) {
    const char *newline = memrchr(source->text.data, '\n', token->offset);
    return newline ? source->text.data + token->offset - newline : token->offset + 1;
}

struct token *token_find(struct token *token, const char *kinds) {
    while (token->kind != TOKEN_END && token->partner >= 0 && !strchr(kinds, token->kind))
        token = token_skip(token);
    return token;
}
