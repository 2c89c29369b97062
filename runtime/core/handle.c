#include "runtime/core/handle.h"

#include <stdlib.h>

struct handle {
    enum handle_kind kind;
    const void *key;
    void *object;
    struct handle *next; /* in its bucket; of two with one key, the older comes first */
};

enum { FIRST_BITS = 8 };

static struct handle *first_buckets[1 << FIRST_BITS], **buckets = first_buckets;
static unsigned bits = FIRST_BITS;
static size_t count;

static struct handle **bucket_of(const void *key) {
    return &buckets[(uintptr_t)key * 0x9e3779b97f4a7c15 >> (64 - bits)]; /* Fibonacci hashing */
}

static void append(struct handle *handle) {
    struct handle **link = bucket_of(handle->key);
    while (*link) link = &(*link)->next;
    handle->next = NULL;
    *link = handle;
}

/* Without memory the chains only get longer. */
static void grow(void) {
    size_t old_size = (size_t)1 << bits;
    struct handle **old = buckets, **larger = calloc(4 * old_size, sizeof(struct handle *));
    if (!larger) return;
    buckets = larger;
    bits += 2;
    for (size_t i = 0; i < old_size; i++)
        for (struct handle *handle = old[i], *next; handle; handle = next) {
            next = handle->next;
            append(handle);
        }
    if (old != first_buckets) free(old);
}

cudaError_t handle_add(enum handle_kind kind, const void *key, void *object) {
    struct handle *handle = malloc(sizeof *handle);
    ALLOCATED(handle);
    *handle = (struct handle){kind, key, object, NULL};
    append(handle);
    if (++count >> bits) grow();
    return cudaSuccess;
}

void handle_remove(enum handle_kind kind, const void *key, const void *object) {
    for (struct handle **link = bucket_of(key), *handle; (handle = *link); link = &handle->next) {
        if (handle->key != key || handle->kind != kind || handle->object != object) continue;
        *link = handle->next;
        free(handle);
        count--;
        return;
    }
}

void *handle_find(enum handle_kind kind, const void *key) {
    for (const struct handle *handle = *bucket_of(key); handle; handle = handle->next)
        if (handle->key == key && handle->kind == kind) return handle->object;
    return NULL;
}

void handle_visit(enum handle_kind kind, void (*visit)(const void *key, void *object, void *state),
                  void *state) {
    for (size_t i = 0; i < (size_t)1 << bits; i++)
        for (const struct handle *handle = buckets[i]; handle; handle = handle->next)
            if (handle->kind == kind) visit(handle->key, handle->object, state);
}

void *handle_new(enum handle_kind kind, size_t size) {
    void *object = calloc(1, size);
    if (!object || handle_add(kind, object, object) == cudaSuccess) return object;
    free(object);
    return NULL;
}

void handle_delete(enum handle_kind kind, void *object) {
    handle_remove(kind, object, object);
    free(object);
}
