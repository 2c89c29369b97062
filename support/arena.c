#include "support/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* AddressSanitizer sees an overrun only where each allocation is a block of its own. */
#ifdef __SANITIZE_ADDRESS__
enum { BLOCK_SIZE = 0, GRANULE = 1 };
#else
enum { BLOCK_SIZE = 256 * 1024, GRANULE = alignof(max_align_t) };
#endif

struct arena_block {
    struct arena_block *older;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

static void add_block(struct arena *arena, size_t size) {
    struct arena_block *block = calloc(1, sizeof *block + size);
    if (!block) {
        fputs("carmine: out of memory\n", stderr);
        abort();
    }
    block->older = arena->newest;
    block->size = size;
    arena->newest = block;
}

void *arena_alloc(struct arena *arena, size_t size) {
    size = (size + GRANULE - 1) / GRANULE * GRANULE;
    if (!BLOCK_SIZE || !arena->newest || size > arena->newest->size - arena->newest->used)
        add_block(arena, size > BLOCK_SIZE ? size : BLOCK_SIZE);
    void *result = arena->newest->bytes + arena->newest->used;
    arena->newest->used += size;
    return result;
}

char *arena_copy(struct arena *arena, const void *bytes, size_t size) {
    char *copy = arena_alloc(arena, size + 1);
    if (size) memcpy(copy, bytes, size);
    return copy;
}

char *arena_vformat(struct arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = arena_alloc(arena, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_format(struct arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_make_room(struct arena *arena, void *items, size_t count, size_t *capacity,
                      size_t item_size) {
    if (count < *capacity) return items;
    *capacity = count ? 2 * count : 4;
    void *larger = arena_alloc(arena, *capacity * item_size);
    if (count) memcpy(larger, items, count * item_size);
    return larger;
}

void arena_release(struct arena *arena) {
    while (arena->newest) {
        struct arena_block *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
