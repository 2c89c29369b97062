#include "libraries/nvrtc/log.h"

#include <regex.h>
#include <stdbool.h>
#include <string.h>

#define PLACE "^(\\./)?(.*):([0-9]+):[0-9]+: "
enum { PART_FILE = 2, PART_LINE, PART_KIND, PART_HEADER = 6, PART_COUNT };
static const char message_start[] = PLACE "(warning|error|fatal error): ('(.*)' file not found)?";

static const char *part_of(struct arena *arena, const char *line, regmatch_t part) {
    return arena_copy(arena, line + part.rm_so, part.rm_eo - part.rm_so);
}

static const char *joined(struct arena *arena, string_list texts) {
    size_t size = 1;
    LIST_EACH (text, texts) size += strlen(*text);
    char *all = arena_alloc(arena, size), *end = all;
    LIST_EACH (text, texts) end = stpcpy(end, *text);
    return all;
}

const char *log_arrange(struct arena *arena, const char *log, const char *file_name,
                        const char *program_name) {
    regex_t pattern;
    if (regcomp(&pattern, message_start, REG_EXTENDED)) return log;
    string_list lines = {0};
    while (*log) {
        size_t length = strcspn(log, "\n");
        const char *line = arena_copy(arena, log, length + (log[length] == '\n'));
        log += strlen(line);
        /* NVIDIA's log has no such line, and a program that cuts out a message would leave it. */
        if (strstr(line, "In file included from ") == line) continue;
        regmatch_t parts[PART_COUNT];
        bool starts = *line != ' ' && regexec(&pattern, line, PART_COUNT, parts, 0) == 0;
        if (starts && lines.count) LIST_PUSH(arena, lines, "\n");
        if (starts && parts[PART_HEADER].rm_so >= 0) {
            const char *file = part_of(arena, line, parts[PART_FILE]);
            LIST_PUSH(arena, lines,
                      arena_format(arena,
                                   "%s(%s): catastrophic error: cannot open source file \"%s\"\n",
                                   strcmp(file, file_name) == 0 ? program_name : file,
                                   part_of(arena, line, parts[PART_LINE]),
                                   part_of(arena, line, parts[PART_HEADER])));
        }
        LIST_PUSH(arena, lines, line);
    }
    regfree(&pattern);
    return joined(arena, lines);
}
