/* Which object a value from the user stands for, so that a stale or wrong one is an error. */
#pragma once

#include "runtime/core/api.h"

enum handle_kind {
    HANDLE_CONTEXT,
    HANDLE_STREAM,
    HANDLE_EVENT,
    HANDLE_LIBRARY,
    HANDLE_KERNEL,
    HANDLE_MODULE,
    HANDLE_FUNCTION,
    HANDLE_STUB,   /* a kernel, by its host function */
    HANDLE_SHADOW, /* a variable, by its host twin */
    HANDLE_LINK,
    HANDLE_POOL,
    HANDLE_PHYSICAL_MEMORY,
    HANDLE_RESERVATION,
    HANDLE_ARRAY,
    HANDLE_MIPMAP,
    HANDLE_TEXTURE,
    HANDLE_SURFACE,
    HANDLE_NOTIFICATION,
    HANDLE_GRAPH,
    HANDLE_NODE,
    HANDLE_GRAPH_EXEC,
    HANDLE_USER_OBJECT,
    HANDLE_CONDITION,
    HANDLE_CAPTURED_STREAM,
    HANDLE_CAPTURED_EVENT,
};

/* Several objects may share a key, as the copies of one template kernel do. The oldest is found. */
cudaError_t handle_add(enum handle_kind kind, const void *key, void *object);
/* Does nothing when the object was never added. */
void handle_remove(enum handle_kind kind, const void *key, const void *object);
/* NULL when there is none. */
void *handle_find(enum handle_kind kind, const void *key);
/* Calls `visit` for every object of the kind, in no order. It may add and remove none. */
void handle_visit(enum handle_kind kind, void (*visit)(const void *key, void *object, void *state),
                  void *state);
/* Zeroed memory that is its own key. NULL when the host has none. */
void *handle_new(enum handle_kind kind, size_t size);
void handle_delete(enum handle_kind kind, void *object);

/* Declares `name`, or returns. */
#define FIND(type, name, kind, key)                                                                \
    type *name = handle_find(kind, (const void *)(key));                                           \
    REQUIRE(name, cudaErrorInvalidResourceHandle, "%p is no live " #name, (const void *)(key))
