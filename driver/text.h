/* Words, lists of words and file names. Every result lives in the arena or in the argument. */
#pragma once

#include "support/arena.h"

#include <stdbool.h>

bool text_equal(const char *a, const char *b);
/* What follows `prefix`, or NULL when the text does not start with it. */
const char *text_after(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
bool text_is_number(const char *text);
/* `patterns` are shell patterns with | between them. */
bool text_matches(const char *text, const char *patterns);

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

const char *path_base(const char *path);
/* Without the double quotes that callers add for the shell that NVIDIA's nvcc runs. */
const char *path_unquote(struct arena *arena, const char *path);
/* "." for a bare name. */
const char *path_folder(struct arena *arena, const char *path);
/* The path without its last suffix. */
const char *path_stem(struct arena *arena, const char *path);

/* FNV-1a, to tell compilations apart. Start from TEXT_HASH_SEED. */
#define TEXT_HASH_SEED 0xcbf29ce484222325ULL
unsigned long long text_hash(unsigned long long hash, const char *data, size_t size);
