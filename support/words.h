/* Lists of words, such as command lines. Every result lives in the arena. */
#pragma once

#include "support/arena.h"

#include <stdbool.h>

#define WORDS(...)                                                                                 \
    ((string_list){(const char *[]){__VA_ARGS__},                                                  \
                   sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *), 0})

void words_append(struct arena *arena, string_list *list, string_list more);
/* Appends `flag` before each of `values`. */
void words_append_each(struct arena *arena, string_list *list, const char *flag,
                       string_list values);
bool words_contain(string_list list, const char *word);
const char *words_concatenate(struct arena *arena, string_list words);
/* One line that a shell would read back as these words. */
const char *words_quote(struct arena *arena, string_list words);

/* The splitters drop empty pieces. This one knows no quoting. */
string_list words_split(struct arena *arena, const char *text, const char *separators);
/* At commas, except after a backslash or between double quotes, which stay. */
string_list words_split_commas(struct arena *arena, const char *text);
/* At `separators`, as a shell would: any of `quotes` groups and is dropped, a backslash escapes. */
string_list words_split_quoted(struct arena *arena, const char *text, const char *separators,
                               const char *quotes);
