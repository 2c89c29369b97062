/* A user's resource whose life graphs prolong. */
#pragma once

#include "runtime/core/api.h"

struct user_object {
    uint64_t references;
    cudaHostFn_t destroy;
    void *data;
};

/* The last release runs the destructor, on a thread of its own as CUDA does. */
void user_object_release(struct user_object *object);
