#include "support/text.h"

#include "support/words.h"

#include <fnmatch.h>
#include <string.h>

bool text_equal(const char *a, const char *b) { return a && b && strcmp(a, b) == 0; }

const char *text_after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    return length >= strlen(suffix) && text_equal(text + length - strlen(suffix), suffix);
}

bool text_is_number(const char *text) { return *text && !text[strspn(text, "0123456789")]; }

bool text_matches(const char *text, const char *patterns) {
    struct arena arena = {0};
    string_list each = words_split(&arena, patterns, "|");
    bool matches = false;
    LIST_EACH (pattern, each) matches |= fnmatch(*pattern, text, 0) == 0;
    arena_release(&arena);
    return matches;
}
