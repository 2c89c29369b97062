#include "ptx/source.h"

#include <ctype.h>

enum { LONGEST_EXCERPT = 400 };

static struct location locate_in_text(struct arena *arena, const struct ptx_source *source,
                                      struct ptx_span at) {
    const char *line = at.text - (at.column - 1);
    size_t left = source->text.data + source->text.size - line;
    size_t length = left < LONGEST_EXCERPT ? left : LONGEST_EXCERPT;
    return (struct location){source->file, at.line, at.column, arena_copy(arena, line, length)};
}

static bool is_word_character(char c) { return isalnum((unsigned char)c) || c == '_'; }

/* Whether the token stands at `place` as a whole word. An escape such as \t is no part of one. */
static bool stands_at(const char *start, const char *place, struct ptx_span token) {
    if (strncmp(place, token.text, token.length) != 0) return false;
    bool joins_before = place > start && (is_word_character(place[-1]) || place[-1] == '.') &&
                        !(place - start > 1 && place[-2] == '\\');
    return !(is_word_character(token.text[0]) && joins_before) &&
           !(is_word_character(token.text[token.length - 1]) &&
             is_word_character(place[token.length]));
}

static const char *find_position(const char *text, struct location where) {
    for (unsigned line = 1; text && line < where.line; line++)
        if ((text = strchr(text, '\n'))) text++;
    return text && where.column && where.column <= strcspn(text, "\n") ? text + where.column - 1
                                                                       : NULL;
}

/* The token's occurrence number `skip` in the strings of the asm statement at `start`. */
static const char *find_in_strings(const char *start, struct ptx_span token, unsigned skip) {
    bool in_string = false;
    for (const char *c = start; *c && (in_string || (*c != ':' && *c != ';')); c++) {
        if (*c == '"' && (c == start || c[-1] != '\\'))
            in_string = !in_string;
        else if (in_string && stands_at(start, c, token) && skip-- == 0)
            return c;
    }
    return NULL;
}

/* Clang keeps only the position of the asm keyword, so the token is sought from there. Fails where
 * a macro made the text. */
static bool locate_in_asm(struct ir *ir, const struct ptx_source *source, struct ptx_span at,
                          struct location *where) {
    struct bytes file;
    *where = ir_location(ir, source->call);
    if (!at.length || !where->file || !file_read(ir->arena, where->file, &file)) return false;
    const char *start = find_position(file.data, *where);
    if (!start || strncmp(start + strspn(start, "_"), "asm", 3) != 0) return false;
    unsigned earlier = 0;
    for (const char *c = source->text.data; c < at.text; c++)
        earlier += stands_at(source->text.data, c, at);
    const char *found = find_in_strings(start, at, earlier);
    for (const char *c = start; found && c < found; c++) {
        where->line += *c == '\n';
        where->column = *c == '\n' ? 1 : where->column + 1;
    }
    return found;
}

struct location ptx_locate(struct ir *ir, const struct ptx_source *source, struct ptx_span at) {
    if (!source->call) return locate_in_text(ir->arena, source, at);
    struct location where;
    locate_in_asm(ir, source, at, &where);
    return where;
}

const char *ptx_render_error(struct ir *ir, const struct ptx_source *source,
                             struct ptx_error error) {
    struct location in_text = locate_in_text(ir->arena, source, error.at), in_file;
    if (!source->call) return diag_render(ir->arena, in_text, "error", error.message);
    bool is_exact = locate_in_asm(ir, source, error.at, &in_file);
    const char *message = diag_render(ir->arena, in_file, "error", error.message);
    if (is_exact) return message;
    return arena_format(ir->arena, "%s%s", message,
                        diag_render(ir->arena, in_text, "note", "in this PTX"));
}
