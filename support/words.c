#include "support/words.h"

#include <ctype.h>
#include <string.h>

void words_append(struct arena *arena, string_list *list, string_list more) {
    LIST_EACH (word, more) LIST_PUSH(arena, *list, *word);
}

void words_append_each(struct arena *arena, string_list *list, const char *flag,
                       string_list values) {
    LIST_EACH (value, values) words_append(arena, list, WORDS(flag, *value));
}

bool words_contain(string_list list, const char *word) {
    LIST_EACH (item, list)
        if (strcmp(*item, word) == 0) return true;
    return false;
}

const char *words_concatenate(struct arena *arena, string_list words) {
    size_t size = 1;
    LIST_EACH (word, words) size += strlen(*word);
    char *text = arena_alloc(arena, size), *end = text;
    LIST_EACH (word, words) end = stpcpy(end, *word);
    return text;
}

static bool needs_quotes(const char *word) {
    for (const char *c = word; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("+,-./:=@_", *c)) return true;
    return !*word;
}

const char *words_quote(struct arena *arena, string_list words) {
    size_t room = 1;
    LIST_EACH (word, words) room += 2 * strlen(*word) + 3;
    char *line = arena_alloc(arena, room), *end = line;
    LIST_EACH (word, words) {
        bool quoted = needs_quotes(*word);
        if (end > line) *end++ = ' ';
        if (quoted) *end++ = '"';
        for (const char *c = *word; *c; c++) {
            if (strchr("\"\\$`", *c)) *end++ = '\\';
            *end++ = *c;
        }
        if (quoted) *end++ = '"';
    }
    return line;
}

string_list words_split(struct arena *arena, const char *text, const char *separators) {
    string_list words = {0};
    char *rest = arena_copy(arena, text, strlen(text));
    for (char *word; (word = strsep(&rest, separators));)
        if (*word) LIST_PUSH(arena, words, word);
    return words;
}

/* Words are built one after the other in a buffer as long as the text. */
struct splitter {
    struct arena *arena;
    string_list words;
    char *start, *end;
};

static struct splitter splitter_for(struct arena *arena, const char *text) {
    char *buffer = arena_alloc(arena, strlen(text) + 2);
    return (struct splitter){.arena = arena, .start = buffer, .end = buffer};
}

static void end_word(struct splitter *splitter) {
    if (splitter->end == splitter->start) return;
    LIST_PUSH(splitter->arena, splitter->words, splitter->start);
    splitter->start = ++splitter->end;
}

string_list words_split_commas(struct arena *arena, const char *text) {
    struct splitter splitter = splitter_for(arena, text);
    bool quoted = false;
    for (const char *c = text; *c; c++) {
        if (*c == '\\' && c[1]) {
            /* Inside quotes the other escapes are those of a C string. */
            if (!strchr(quoted ? "," : ",\"\\ ", c[1])) *splitter.end++ = *c;
            *splitter.end++ = *++c;
        } else if (*c == ',' && !quoted) {
            end_word(&splitter);
        } else {
            quoted ^= *c == '"';
            *splitter.end++ = *c;
        }
    }
    end_word(&splitter);
    return splitter.words;
}

string_list words_split_quoted(struct arena *arena, const char *text, const char *separators,
                               const char *quotes) {
    struct splitter splitter = splitter_for(arena, text);
    char open = 0;
    for (const char *c = text; *c; c++) {
        if (*c == '\\' && c[1] && open != '\'') {
            /* Before a comma the backslash stays, for whoever splits at commas next. */
            if (!strchr("\"'\\$ ", c[1])) *splitter.end++ = *c;
            *splitter.end++ = *++c;
        } else if (open ? *c == open : strchr(quotes, *c) != NULL) {
            open = open ? 0 : *c;
        } else if (!open && strchr(separators, *c)) {
            end_word(&splitter);
        } else {
            *splitter.end++ = *c;
        }
    }
    end_word(&splitter);
    return splitter.words;
}
