/* Memory that lives as long as one compilation, and lists that grow in it. A zeroed arena or list
 * is empty. An arena aborts when memory runs out, so no result needs a check. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define ARRAY_COUNT(array) (sizeof(array) / sizeof *(array))

struct arena {
    struct arena_block *newest;
};

/* Zeroed, and aligned for any type. */
void *arena_alloc(struct arena *arena, size_t size);
/* The copy is followed by a zero byte. */
char *arena_copy(struct arena *arena, const void *bytes, size_t size);
char *arena_format(struct arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
char *arena_vformat(struct arena *arena, const char *format, va_list arguments);
void arena_release(struct arena *arena);

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* A push may move the items. `list` is evaluated more than once. */
#define LIST_PUSH(arena, list, ...)                                                                \
    ((list).items = (__typeof__((list).items))arena_make_room(arena, (void *)(list).items,         \
                                                              (list).count, &(list).capacity,      \
                                                              sizeof(__typeof__(*(list).items))),  \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

#define LIST_EACH(item, list)                                                                      \
    for (__typeof__(&*(list).items) item = (list).items;                                           \
         item && item < (list).items + (list).count; item++)

/* Returns `items`, or a larger copy when all of `capacity` is in use. */
void *arena_make_room(struct arena *arena, void *items, size_t count, size_t *capacity,
                      size_t item_size);

typedef LIST(const char *) string_list;
