/* What a kernel that launches kernels and the runtime agree on. Stored programs depend on every
 * offset and number here.
 *
 * A grid appends requests to a log in fine-grained host memory, which the runtime reads once the
 * grid has ended. The counters are in device memory, since not every PCIe path carries atomics. */
#pragma once

#include <stdint.h>

/* The device library's functions that use the writer start with this, and are never inlined. */
#define NESTED_FUNCTION_PREFIX "__carmine_opaque_nested_"

/* hidden_arguments.default_queue points to one. Its counters are zero when a grid starts. */
struct nested_writer {
    uint64_t claimed, pending; /* bytes and requests, with those that were refused */
    uint64_t log;              /* struct nested_log */
    uint64_t capacity, pending_limit;
    /* A uint16_t for each thread, its last error. hidden_arguments.completion_action points to them
     * too, so that the metadata tells which kernels read them. The others get none. */
    uint64_t errors, error_count;
    uint32_t max_grid[3], max_block[3], max_threads, max_shared_size;
    uint64_t reserved[5];
};

struct nested_log {
    uint32_t has_errors; /* some call has failed */
    uint32_t reserved[15];
    uint64_t words[]; /* requests, one after another, and then zeros */
};

enum nested_kind { NESTED_LAUNCH = 1, NESTED_COPY, NESTED_FILL };
/* The handles cudaStreamTailLaunch and cudaStreamFireAndForget. */
enum { NESTED_TAIL_STREAM = 3, NESTED_DETACHED_STREAM = 4 };

struct nested_launch {
    uint64_t entry; /* the address of the kernel's first instruction */
    uint32_t grid[3], block[3];
    uint64_t shared_size;
};

struct nested_transfer {
    uint64_t to, to_pitch;
    uint64_t from, from_pitch; /* for a fill, `from` is the byte */
    uint64_t width, height;
};

struct nested_request {
    uint32_t size; /* in bytes, with the arguments; whole words */
    uint32_t kind;
    uint64_t stream;
    union {
        struct nested_launch launch;
        struct nested_transfer transfer;
        uint64_t reserved[10];
    };
    uint64_t arguments[]; /* as the kernel lays them out */
};
