/* The host's end of device printf and assert. support/device_abi.h describes the ring. */
#pragma once

#include "runtime/core/api.h"

struct context;

struct printer {
    struct print_ring *ring; /* NULL until a kernel that can print is launched */
    void *writer;            /* in device memory */
    uint64_t capacity;
    bool has_searched; /* for the records that a failure left */
};

cudaError_t printer_prepare(struct context *context);
/* Prints the records that are complete. */
void printer_drain(struct context *context);
bool printer_saw_assert(struct context *context);
/* No kernel may be running. */
void printer_release(struct context *context);
