#include "driver/steps.h"

#include "driver/report.h"
#include "support/path.h"
#include "support/table.h"
#include "support/text.h"
#include "support/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool read_input(struct arena *arena, struct diag *diag, const char *path,
                       struct bytes *contents) {
    return file_read(arena, path, contents) || report_failure(diag, "read", path);
}

static bool write_output(struct diag *diag, const struct job *job, struct bytes contents) {
    const char *path = job->outputs.items[0];
    return file_write(path, contents) || report_failure(diag, "write", path);
}

static bool write_texts(struct arena *arena, struct diag *diag, const struct job *job,
                        string_list texts) {
    const char *text = words_concatenate(arena, texts);
    return write_output(diag, job, (struct bytes){text, strlen(text)});
}

bool step_write(struct arena *arena, struct diag *diag, const struct job *job) {
    (void)arena;
    return write_output(diag, job, *(const struct bytes *)job->detail);
}

bool step_copy(struct arena *arena, struct diag *diag, const struct job *job) {
    struct bytes contents;
    return read_input(arena, diag, job->inputs.items[0], &contents) &&
           write_output(diag, job, contents);
}

bool step_bundle(struct arena *arena, struct diag *diag, const struct job *job) {
    planned_image_list planned = *(const planned_image_list *)job->detail;
    fatbin_image_list images = {0};
    LIST_EACH (each, planned) {
        struct fatbin_image image = each->image;
        if (each->path && !read_input(arena, diag, each->path, &image.contents)) return false;
        LIST_PUSH(arena, images, image);
    }
    return write_output(diag, job, fatbin_write(arena, images));
}

const char *steps_escape_for_make(struct arena *arena, const char *path) {
    char *escaped = arena_alloc(arena, 2 * strlen(path) + 1), *end = escaped;
    for (; *path; path++) {
        if (strchr(" #$", *path)) *end++ = *path == '$' ? '$' : '\\';
        *end++ = *path;
    }
    return escaped;
}

/* Adds the prerequisites of the first rule in `text`, which keep their escapes. */
static void add_prerequisites(struct arena *arena, const char *text, string_list *files) {
    bool after_target = false;
    for (const char *c = text; *c && *c != '\n';) {
        const char *word = c;
        while (*c && !isspace((unsigned char)*c) && !text_after(c, "\\\n"))
            c += *c == '\\' && c[1] ? 2 : 1;
        if (c == word) {
            c += *c == '\\' ? 2 : 1;
            continue;
        }
        const char *file = arena_copy(arena, word, c - word);
        while (text_after(file, "./")) file += 1 + strspn(file + 1, "/");
        if (after_target && !words_contain(*files, file)) LIST_PUSH(arena, *files, file);
        after_target |= c[-1] == ':';
    }
}

bool step_merge_rules(struct arena *arena, struct diag *diag, const struct job *job) {
    const struct dependency_rule *rule = job->detail;
    string_list inputs = job->inputs, files = {0}, texts = {0}, empty_rules = {0};
    LIST_EACH (input, inputs) {
        struct bytes text;
        if (!read_input(arena, diag, *input, &text)) return false;
        add_prerequisites(arena, text.data, &files);
    }
    words_append(arena, &texts, WORDS(rule->target, " :"));
    LIST_EACH (file, files) {
        if (strstr(*file, path_base(rule->scratch))) continue;
        bool is_source = file == files.items;
        words_append(arena, &texts, WORDS(is_source ? " " : " \\\n    ", *file));
        if (rule->phony_targets && !is_source)
            words_append(arena, &empty_rules, WORDS("\n", *file, ":\n"));
    }
    LIST_PUSH(arena, texts, "\n");
    words_append(arena, &texts, empty_rules);
    return write_texts(arena, diag, job, texts);
}

/* Adds the quoted file names of the line markers in `text`. */
static void add_marked_files(struct arena *arena, const char *text, string_list *files) {
    for (const char *line = text; (line = strstr(line, "\n# 1 \"")); line++) {
        const char *name = strchr(line, '"');
        const char *end = memrchr(name, '"', strcspn(name, "\n"));
        const char *file = arena_copy(arena, name, end + 1 - name);
        if (!words_contain(*files, file)) LIST_PUSH(arena, *files, file);
    }
}

/* ccache takes the text as the object's key, and its line markers as the list of headers. */
bool step_merge_passes(struct arena *arena, struct diag *diag, const struct job *job) {
    string_list inputs = job->inputs, files = {0}, texts = {0};
    unsigned long long digest = table_hash((struct bytes){0});
    size_t shown_files = 0;
    LIST_EACH (input, inputs) {
        struct bytes text;
        if (!read_input(arena, diag, *input, &text)) return false;
        add_marked_files(arena, text.data, &files);
        digest = table_hash_on(digest, text);
        if (input > inputs.items) continue;
        LIST_PUSH(arena, texts, text.data);
        shown_files = files.count;
    }
    for (size_t i = shown_files; i < files.count; i++)
        words_append(arena, &texts, WORDS("\n# 1 ", files.items[i]));
    const char *setting = job->detail;
    LIST_PUSH(arena, texts,
              arena_format(arena, "\n/* %s; all passes %016llx */\n", setting, digest));
    return write_texts(arena, diag, job, texts);
}
