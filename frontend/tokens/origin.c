#include "frontend/tokens/origin.h"

#include <string.h>

/* Matching costs the product of the two lines' lengths. */
enum { LARGEST_MATCH = 1 << 22 };

typedef LIST(struct lexeme) lexeme_list;

struct written_line {
    const char *start;
    const char *first_token; /* at or after `start`; lexing from there would mistake comments */
};

struct written_file {
    LIST(struct written_line) lines;
};

static struct written_file *read_written(struct arena *arena, const char *path) {
    struct written_file *file = arena_alloc(arena, sizeof *file);
    struct bytes contents;
    if (!file_read(arena, path, &contents)) return file;
    const char *line = contents.data;
    if (strncmp(line, "\xef\xbb\xbf", 3) == 0) line += 3;
    for (struct lexeme next = lexer_next(line); line; line = strchr(line, '\n'), line += !!line) {
        while (next.kind != TOKEN_END && next.start < line)
            next = lexer_next(next.start + next.length);
        LIST_PUSH(arena, file->lines, (struct written_line){line, next.start});
    }
    return file;
}

static lexeme_list lex_line(struct arena *arena, struct written_line line) {
    lexeme_list written = {0};
    const char *end = line.start + strcspn(line.start, "\n");
    for (struct lexeme next = lexer_next(line.first_token);
         next.kind != TOKEN_END && next.start < end; next = lexer_next(next.start + next.length))
        LIST_PUSH(arena, written, next);
    return written;
}

static bool matches(const struct source *source, const struct token *token, struct lexeme written) {
    return token->length == written.length &&
           memcmp(source->text.data + token->offset, written.start, written.length) == 0;
}

/* The index in `written` of tokens[wanted], by their longest common subsequence. For a token with
 * no match, that of the first written token before it that has none either. */
static size_t match_token(const struct source *source, struct arena *arena,
                          const struct token *tokens, size_t count, size_t wanted,
                          lexeme_list written) {
    size_t width = written.count + 1;
    if (count * width > LARGEST_MATCH || tokens[wanted].kind == TOKEN_PRAGMA) return 0;
    uint16_t *common = arena_alloc(arena, (count + 1) * width * sizeof *common);
    for (size_t i = count; i--;) {
        for (size_t j = written.count; j--;) {
            uint16_t *here = &common[i * width + j];
            *here = here[1] > here[width] ? here[1] : here[width];
            if (matches(source, tokens + i, written.items[j])) *here = here[width + 1] + 1;
        }
    }
    size_t i = 0, j = 0, macro = SIZE_MAX;
    while (j < written.count) {
        const uint16_t *here = &common[i * width + j];
        if (matches(source, tokens + i, written.items[j])) {
            if (i++ == wanted) return j;
            j++;
        } else if (here[1] >= here[width]) {
            if (written.items[j].kind >= TOKEN_NAME) macro = j;
            j++;
        } else if (i++ == wanted) {
            break;
        }
    }
    return macro != SIZE_MAX ? macro : j < written.count ? j : written.count - 1;
}

static bool on_same_line(const struct token *a, const struct token *b) {
    return a->kind != TOKEN_END && a->line == b->line && a->file == b->file;
}

struct location origin_of(const struct source *source, const struct token *token) {
    struct source_file *file = &source->files.items[token->file];
    struct location where = {.file = file->name, .line = token->line};
    if (!file->written) file->written = read_written(source->arena, file->name);
    if (token->line - 1 >= file->written->lines.count) return where;
    struct written_line line = file->written->lines.items[token->line - 1];
    where.text = line.start;
    struct arena scratch = {0};
    lexeme_list written = lex_line(&scratch, line);
    if (written.count && token->kind != TOKEN_END) {
        const struct token *first = token, *end = token;
        while (on_same_line(first - 1, token)) first--;
        while (on_same_line(end, token)) end++;
        size_t index = match_token(source, &scratch, first, end - first, token - first, written);
        where.column = written.items[index].start - line.start + 1;
    }
    arena_release(&scratch);
    return where;
}

bool origin_is_in_file(const struct source *source, const struct token *token, const char *file) {
    const char *name = source->files.items[token->file].name;
    size_t length = strlen(name), wanted = strlen(file);
    if (wanted > length || strcmp(name + length - wanted, file) != 0) return false;
    return wanted == length || name[length - wanted - 1] == '/';
}

struct token *origin_find(const struct source *source, struct location where, struct token *first,
                          const struct token *end) {
    if (!where.file) return NULL;
    struct token *found = NULL;
    for (struct token *token = first; token < end; token++) {
        if (token->line != where.line || !origin_is_in_file(source, token, where.file)) continue;
        if (found && source_column(source, token) > where.column) break;
        found = token;
    }
    return found;
}
