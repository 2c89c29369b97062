/* A case is a C expression over the 64-bit inputs `a`, `b` and `c`. For a GPU it becomes a kernel;
 * for the host, the function that the kernel is held to. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A block ends in a partial wave. */
enum { CASE_BLOCK = 112, CASE_INPUTS = 100 * CASE_BLOCK, CASE_UNIFORM_INPUTS = 1000 };

struct case_data {
    uint64_t a, b, c, result;
};

struct host_case {
    const char *name;
    uint64_t (*function)(uint64_t a, uint64_t b, uint64_t c);
    bool has_uniform_kernel;
    const struct host_case *next;
};
