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
    uint64_t facts; /* struct nested_facts */
    uint64_t reserved[8];
};

/* What device code can ask about a kernel of its module. */
struct nested_kernel {
    uint64_t entry;          /* the address of its first instruction */
    uint64_t attributes[18]; /* a cudaFuncAttributes */
    uint32_t max_threads, static_shared_size, max_dynamic_shared_size;
    uint32_t reserved[5];
    /* Without dynamic shared memory, for blocks of up to 32, 64, 96... threads. */
    uint8_t occupancy[32];
};
enum { NESTED_OCCUPANCY_STEP = 32 };

/* And about its device. One for each module, in device memory. */
struct nested_facts {
    uint64_t kernels; /* sorted by entry */
    uint32_t kernel_count, kernel_size;
    uint32_t device, device_count, runtime_version;
    uint32_t max_grid[3], max_block[3];
    uint32_t shared_size, shared_granule; /* of a multiprocessor */
    uint32_t limit_count, attribute_count;
    uint32_t reserved[15];
    uint64_t limits[16];
    int32_t attributes[256];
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
