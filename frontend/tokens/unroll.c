/* #pragma unroll and [[clang::loop_unroll N]]. nvcc ignores the pragma where no loop follows and
 * takes any constant as its count; Clang does neither. */
#include "frontend/tokens/rewrite.h"

#include <string.h>

static bool is_word(struct lexeme lexeme, const char *word) {
    return lexeme.length == strlen(word) && memcmp(lexeme.start, word, lexeme.length) == 0;
}

static const char *counted_pragma(struct arena *arena, const char *count) {
    return arena_format(arena, "#pragma unroll ((%s) > 0 ? (int)(%s) : 1)", count, count);
}

void rewrite_pragma(struct rewrite *rewrite, struct token *pragma) {
    struct source *source = rewrite->source;
    struct bytes line = source_spelling(source, pragma);
    const char *text = arena_copy(source->arena, line.data, line.size);
    struct lexeme directive = lexer_next(text + 1);
    struct lexeme name = lexer_next(directive.start + directive.length);
    if (!is_word(name, "unroll") && !is_word(name, "nounroll")) return;
    struct lexeme count = lexer_next(name.start + name.length);
    if (!rewrite->is_device || pragma[1].kind != TOKEN_LOOP)
        edit_drop(pragma, pragma + 1);
    else if (count.kind != TOKEN_END)
        edit_instead(source, pragma, counted_pragma(source->arena, count.start));
}

void rewrite_unroll_attribute(struct rewrite *rewrite, struct token *open) {
    struct source *source = rewrite->source;
    if (open[1].kind != '[' || open[3].kind != TOKEN_SCOPE || open[1].partner < 4 ||
        open->partner != open[1].partner + 2 || !source_spells(source, open + 2, "clang") ||
        !source_spells(source, open + 4, "loop_unroll"))
        return;
    struct token *count = open + 5, *end = open + open->partner - 1;
    const char *pragma = "#pragma unroll";
    if (count < end) pragma = counted_pragma(source->arena, source_join(source, count, end));
    edit_instead(source, open, arena_format(source->arena, "\n%s\n", pragma));
    edit_drop(open + 1, token_skip(open));
}
