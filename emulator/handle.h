/* The objects that the program holds handles to, so that a stale or wild handle is noticed. */
#pragma once

#include <stdint.h>

enum handle_kind {
    HANDLE_SIGNAL,
    HANDLE_READER,
    HANDLE_EXECUTABLE,
    HANDLE_SYMBOL,
    HANDLE_PHYSICAL,
    HANDLE_KIND_COUNT
};

/* Returns the handle, which is the object's address. */
uint64_t handle_add(enum handle_kind kind, void *object);
void handle_remove(enum handle_kind kind, void *object);
/* NULL when there is no such object. */
void *handle_find(enum handle_kind kind, uint64_t handle);
/* Any object of the kind, or NULL. */
void *handle_any(enum handle_kind kind);
