#include "codegen/armour.h"

#include <resolv.h>
#include <string.h>

#define DIRECTIVE "\n.carmine_bitcode"

enum { BYTES_A_LINE = 57, LINE_SIZE = BYTES_A_LINE / 3 * 4 + 1 };

struct bytes armour_wrap(struct arena *arena, struct bytes bitcode, unsigned arch) {
    const char *head = arena_format(arena,
                                    "// Carmine's portable bitcode in base 64. It loads where PTX "
                                    "does, under Carmine only.\n"
                                    ".version 9.0\n.target sm_%u\n.address_size 64" DIRECTIVE "\n",
                                    arch);
    char *text = arena_alloc(arena, strlen(head) + (bitcode.size / BYTES_A_LINE + 2) * LINE_SIZE);
    char *end = stpcpy(text, head);
    for (size_t done = 0; done < bitcode.size; done += BYTES_A_LINE) {
        size_t count = bitcode.size - done < BYTES_A_LINE ? bitcode.size - done : BYTES_A_LINE;
        end += b64_ntop((const unsigned char *)bitcode.data + done, count, end, LINE_SIZE);
        *end++ = '\n';
    }
    return (struct bytes){text, end - text};
}

bool armour_unwrap(struct arena *arena, struct bytes *contents) {
    const char *directive = strstr(contents->data, DIRECTIVE);
    if (!directive) return true;
    unsigned char *bitcode = arena_alloc(arena, contents->size);
    int size = b64_pton(directive + strlen(DIRECTIVE), bitcode, contents->size);
    if (size <= 0) return false;
    *contents = (struct bytes){(const char *)bitcode, size};
    return true;
}
