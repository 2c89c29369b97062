#include "runtime/core/handle.h"

#include <search.h>
#include <stdlib.h>

struct handle {
    enum handle_kind kind;
    const void *key;
    void *object;
    struct handle *namesake; /* added later; only the first is in the tree */
};

static void *tree;

static int compare(const void *left, const void *right) {
    const struct handle *a = left, *b = right;
    if (a->key != b->key) return (uintptr_t)a->key < (uintptr_t)b->key ? -1 : 1;
    return (int)a->kind - (int)b->kind;
}

cudaError_t handle_add(enum handle_kind kind, const void *key, void *object) {
    struct handle *handle = malloc(sizeof *handle);
    ALLOCATED(handle);
    *handle = (struct handle){kind, key, object, NULL};
    struct handle **link = tsearch(handle, &tree, compare);
    if (!link) free(handle);
    ALLOCATED(link);
    if (*link == handle) return cudaSuccess;
    while (*link) link = &(*link)->namesake;
    *link = handle;
    return cudaSuccess;
}

void handle_remove(enum handle_kind kind, const void *key, const void *object) {
    struct handle **first = tfind(&(struct handle){.kind = kind, .key = key}, &tree, compare);
    if (!first) return;
    struct handle **link = first;
    while (*link && (*link)->object != object) link = &(*link)->namesake;
    struct handle *handle = *link;
    if (!handle) return;
    if (link == first && !handle->namesake)
        tdelete(handle, &tree, compare);
    else
        *link = handle->namesake;
    free(handle);
}

void *handle_find(enum handle_kind kind, const void *key) {
    struct handle **found = tfind(&(struct handle){.kind = kind, .key = key}, &tree, compare);
    return found ? (*found)->object : NULL;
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
