/* What compiled kernels and the runtime agree on. Stored programs depend on every offset here. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { DEVICE_ABI_VERSION = 1 };

/* A read-only symbol of every code object that Carmine makes. */
#define DEVICE_MODULE_SYMBOL "__carmine_module"
struct device_module {
    uint32_t abi_version;
    uint32_t arch;      /* 86 for compute_86 */
    uint32_t warp_size; /* 32, or the wave size under --warp-size=64 */
    uint32_t reserved;
};

/* The hidden kernel arguments of code object v5. They follow the explicit ones, aligned to 8. */
struct hidden_arguments {
    uint32_t block_count[3]; /* of this packet */
    uint16_t block_size[3];
    uint16_t remainder[3];
    uint64_t tool_correlation;
    /* Carmine's, in bytes that v5 reserves: a packet counts at most 2^32 - 1 work-items an axis,
     * so a wider grid takes several packets. */
    uint32_t first_block_x, grid_size_x;
    uint64_t global_offset[3];
    uint16_t dimensions;
    uint16_t unused_a[3];
    uint64_t print_buffer;
    uint64_t hostcall_buffer;
    uint64_t grid_sync;
    uint64_t heap;
    uint64_t default_queue;
    uint64_t completion_action;
    uint32_t dynamic_shared_size;
    uint32_t unused_b[33];
};
_Static_assert(offsetof(struct hidden_arguments, grid_sync) == 88, "fixed by code object v5");
_Static_assert(sizeof(struct hidden_arguments) == 256, "fixed by code object v5");
