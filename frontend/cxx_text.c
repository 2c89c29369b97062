#include "frontend/cxx_text.h"

#include "support/host_file.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

enum { BYTES_PER_LINE = 32 };

typedef LIST(char) char_list;

static void add_text(struct arena *arena, char_list *text, const char *more) {
    for (; *more; more++) LIST_PUSH(arena, *text, *more);
}

/* A question mark could start a trigraph. */
static void add_literal(struct arena *arena, char_list *text, const char *line, size_t length) {
    add_text(arena, text, "\"");
    for (const char *c = line; c < line + length; c++) {
        if (strchr("\"\\?", *c)) add_text(arena, text, "\\");
        if ((*c >= ' ' && *c <= '~') || *c == '\t')
            LIST_PUSH(arena, *text, *c);
        else
            add_text(arena, text, arena_format(arena, "\\%03o", (unsigned char)*c));
    }
    add_text(arena, text, "\\n\"\n");
}

/* In whole words. Readers of the section pass over the zeros that this adds. */
static void add_fatbin(struct arena *arena, char_list *text, struct bytes fatbin) {
    for (size_t at = 0; at < fatbin.size; at += BYTES_PER_LINE) {
        uint64_t words[BYTES_PER_LINE / sizeof(uint64_t)] = {0};
        memcpy(words, fatbin.data + at, MIN(sizeof words, fatbin.size - at));
        add_text(arena, text, "\".quad");
        for (size_t i = 0; i < ARRAY_COUNT(words); i++)
            add_text(arena, text, arena_format(arena, "%c%#" PRIx64, i ? ',' : ' ', words[i]));
        add_text(arena, text, "\\n\"\n");
    }
}

struct bytes cxx_text_make(struct arena *arena, struct bytes assembly, struct bytes fatbin) {
    static const char label[] = HOST_OWN_FATBIN ":\n", padding[] = "\tdata16\n";
    char_list text = {0};
    /* The compiler goes on in the section that it was in. */
    add_text(arena, &text, "__asm__(\n\".pushsection .text\\n\"\n");
    for (const char *line = assembly.data; *line;) {
        size_t length = strcspn(line, "\n");
        /* It pads a thread-local access, and GNU's assembler warns of it on a line of its own. */
        if (strncmp(line, padding, strlen(padding)) == 0)
            add_text(arena, &text, "\".byte 0x66\\n\"\n");
        else
            add_literal(arena, &text, line, length);
        if (strncmp(line, label, strlen(label)) == 0) add_fatbin(arena, &text, fatbin);
        line += length + (line[length] == '\n');
    }
    add_text(arena, &text, "\".popsection\\n\");\n");
    return (struct bytes){text.items, text.count};
}
