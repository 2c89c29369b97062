/* The token pass and the repairs. The first byte chooses the side and the
 * dialect, and the second the token that every known error is said to be at. */
#include "frontend/clang/repair.h"
#include "frontend/tokens/origin.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

static const char *const errors[] = {
    "missing 'typename' prior to dependent type",
    "use 'template' keyword to treat 'f'",
    "explicit qualification required to use member",
    "cast from pointer to smaller type",
    "is outside the valid range of values for 'E'",
    "variable-length arrays in __",
    "variable-sized object may not be initialized",
    "jump bypasses variable initialization",
    "not allowed on non-static local variables",
    "ordered comparison between pointer and zero",
    "default arguments cannot be added to an out-of-line definition",
    "does not match any declaration in",
    "use of undeclared identifier",
    "builtin is not supported on this target",
    "requires 128 bit size",
    "in asm",
    "arithmetic on a pointer to void",
    "cannot initialize a variable of type 'int (*)[n]' with an rvalue of type 'int (*)[n]'",
    "a type specifier is required for all declarations",
    "function multiversioning is not supported",
    "non-scalar arg to printf",
};

/* Every token that is left must be found again at its place in the edited text. */
static void check_positions(struct source *source) {
    struct edited_text edited = edit_apply(source);
    SOURCE_EACH (token, source) {
        if (token->edit || token->flags & IS_DROPPED) continue;
        size_t start = edit_end_of(&edited, token) - token->length;
        CHECK(memcmp(edited.text.data + start, source_spelling(source, token).data,
                     token->length) == 0);
        CHECK(edit_origin(source, &edited, start) == token);
    }
}

void fuzz(struct arena *arena, struct diag *diag, struct bytes input) {
    const uint8_t *data = (const uint8_t *)input.data;
    size_t size = input.size;
    /* A line marker with a slash could name any file. */
    if (size < 2 || memchr(data, '/', size)) return;
    struct source source;
    source_read(&source, arena, arena_copy(arena, data + 2, size - 2), "toolkit");
    struct rewrite rewrite = {&source, diag, .is_device = data[0] & 1,
                              .clang_dialect = data[0] & 2};
    rewrite_source(&rewrite);
    check_positions(&source);
    if (source.first < source.end) {
        struct token *token = source.first + data[1] % (source.end - source.first);
        struct repair repair = {.rewrite = &rewrite};
        message_list messages = {0};
        for (size_t i = 0; i < ARRAY_COUNT(errors); i++)
            LIST_PUSH(arena, messages, (struct message){true, errors[i], .token = token});
        repair_errors(&repair, messages);
        check_positions(&source);
        origin_of(&source, token);
    }
}
