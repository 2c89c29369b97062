#include "support/capability_map.h"

#include "support/toolkit.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BLANKS " \t"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { MIN_CAPABILITY = 10, MAX_DIGITS = 8 };

struct line {
    struct location where;
    const char *rest;
};

/* Returns "" at the end of the line or at a comment, and points the location at the word. */
static const char *next_word(struct arena *arena, struct line *line) {
    const char *word = line->rest + strspn(line->rest, BLANKS);
    size_t length = strcspn(word, BLANKS "#");
    line->where.column = word - line->where.text + 1;
    line->rest = word + length;
    return arena_copy(arena, word, length);
}

static unsigned parse_capability(const char *word) {
    size_t digits = strspn(word, "0123456789");
    return word[digits] || digits > MAX_DIGITS ? 0 : strtoul(word, NULL, 10);
}

/* line := [TARGET-ID [CAPABILITY]] ['#' comment] */
static bool parse_line(struct arena *arena, struct diag *diag, struct line line,
                       struct capability_map *map) {
    struct capability_rule rule = {0};
    const char *word = next_word(arena, &line);
    if (!*word) return true;
    const char *problem = gpu_target_parse(word, &rule.target);
    if (problem) return diag_error(diag, line.where, "bad GPU '%s': %s", word, problem);

    word = next_word(arena, &line);
    rule.capability = parse_capability(word);
    if (*word && rule.capability < MIN_CAPABILITY)
        return diag_error(diag, line.where, "bad capability '%s': write 86 for 8.6", word);
    word = next_word(arena, &line);
    if (*word) return diag_error(diag, line.where, "unexpected '%s' after the capability", word);
    LIST_PUSH(arena, map->rules, rule);
    return true;
}

bool capability_map_parse(struct arena *arena, struct diag *diag, const char *path,
                          struct bytes text, struct capability_map *map) {
    *map = (struct capability_map){.path = path};
    if (memchr(text.data, 0, text.size))
        return diag_error(diag, (struct location){.file = path}, "a capability map is plain text");
    char *rest = arena_copy(arena, text.data, text.size);
    if (strncmp(rest, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        rest += strlen(BYTE_ORDER_MARK);

    bool valid = true;
    for (unsigned number = 1; rest; number++) {
        bool ends_in_pair = strncmp(rest + strcspn(rest, "\r\n"), "\r\n", 2) == 0;
        const char *start = strsep(&rest, "\r\n");
        if (ends_in_pair) rest++;
        struct line line = {{.file = path, .line = number, .text = start}, start};
        valid &= parse_line(arena, diag, line, map);
    }
    return valid;
}

const char *capability_map_variable(void) {
    const char *path = secure_getenv("CARMINE_CCMAP");
    return path && *path ? path : NULL;
}

static const char *find_installed(struct arena *arena) {
    const char *home = secure_getenv("HOME");
    const char *places[] = {
        toolkit_path(arena, "share/carmine/ccmap.conf"),
        home ? arena_format(arena, "%s/.carmine/ccmap.conf", home) : "",
        "/etc/carmine/ccmap.conf",
    };
    for (size_t i = 0; i < ARRAY_COUNT(places); i++)
        if (access(places[i], F_OK) == 0) return places[i];
    return NULL;
}

bool capability_map_load(struct arena *arena, struct diag *diag, const char *named,
                         struct capability_map *map) {
    *map = (struct capability_map){0};
    const char *path = named ? named : capability_map_variable();
    if (!path) path = find_installed(arena);
    if (!path) return true;
    struct bytes text;
    if (!file_read(arena, path, &text))
        return diag_error(diag, NOWHERE, "cannot read the capability map '%s': %s", path,
                          strerror(errno));
    return capability_map_parse(arena, diag, path, text, map);
}

unsigned capability_map_reported(const struct capability_map *map, const struct gpu *gpu) {
    bool listed = !map->path;
    LIST_EACH (rule, map->rules) {
        if (rule->target.gpu != gpu) continue;
        if (rule->capability) return rule->capability;
        listed = true;
    }
    return listed ? CAPABILITY_DEFAULT : capability_unique(gpu);
}

const struct capability_rule *capability_map_rule(const struct capability_map *map,
                                                  unsigned capability) {
    LIST_EACH (rule, map->rules)
        if (!rule->capability || rule->capability == capability) return rule;
    return NULL;
}

/* The major number holds the version's three parts, two decimal digits each. The minor is 0. */
unsigned capability_unique(const struct gpu *gpu) {
    unsigned major = gpu->isa_version / 1000, minor = gpu->isa_version / 100 % 10;
    return (major * 10000 + minor * 100 + gpu->isa_version % 100) * 10;
}

const struct gpu *capability_owner(unsigned capability) {
    for (const struct gpu *gpu = gpu_table; gpu < gpu_table + gpu_count; gpu++)
        if (capability_unique(gpu) == capability) return gpu;
    return NULL;
}
