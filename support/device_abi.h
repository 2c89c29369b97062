/* What compiled kernels and the runtime agree on. Stored programs depend on every offset here. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { DEVICE_ABI_VERSION = 1 };

enum device_feature {
    DEVICE_FEATURE_NESTED = 1,       /* it uses support/nested_abi.h */
    DEVICE_FEATURE_BORROWS_WORD = 2, /* every launch needs a word of dynamic shared memory */
};

/* A read-only symbol of every code object that Carmine makes. */
#define DEVICE_MODULE_SYMBOL "__carmine_module"
struct device_module {
    uint32_t abi_version;
    uint32_t arch;      /* 86 for compute_86 */
    uint32_t warp_size; /* 32, or the wave size under --warp-size=64 */
    uint32_t features;  /* enum device_feature */
};

/* Read only by a kernel whose shared memory lies in global memory. The runtime compiles those
 * itself, so no stored program depends on this. A packet is a row of blocks, which stand for the
 * grid's from `first_block` on, and each has the slot of its place in the row. */
enum { OVERFLOW_SLOT_SIZE = 256 << 10 };
struct overflow_arguments {
    uint64_t slots; /* aligned to the size of one */
    uint32_t first_block[3], grid_size[3];
    uint32_t dynamic_shared_size, unused;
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
    uint64_t printf_buffer;
    /* Carmine puts structures of its own here. LLVM lists each of these slots in the metadata of
     * the kernels that may read it, so the others need not be given one. */
    uint64_t hostcall_buffer;   /* struct print_writer */
    uint64_t grid_sync;         /* struct grid_barrier in a cooperative launch, else 0 */
    uint64_t heap;              /* struct device_heap */
    uint64_t default_queue;     /* struct nested_writer */
    uint64_t completion_action; /* nested_writer.errors */
    uint32_t dynamic_shared_size;
    uint32_t unused_b;
    struct overflow_arguments overflow; /* Carmine's, in bytes that v5 reserves */
    uint32_t unused_c[22];
};
_Static_assert(offsetof(struct hidden_arguments, grid_sync) == 88, "fixed by code object v5");
_Static_assert(sizeof(struct hidden_arguments) == 256, "fixed by code object v5");

/* printf and assert. Kernels append records to a ring in fine-grained host memory, which stays
 * readable after a trap. The counter that they add to is in device memory, since not every PCIe
 * path carries atomics. Positions count 64-bit words from the start and never wrap. */
struct print_writer {
    uint64_t claimed;
    uint64_t ring;     /* struct print_ring */
    uint64_t capacity; /* a power of two */
    uint64_t reserved[5];
};

struct print_ring {
    uint64_t consumed;      /* the host zeroes a record, then moves this past it */
    uint32_t assert_failed; /* set before the trap */
    uint32_t refused;       /* set when a record was too long */
    uint64_t reserved[6];
    uint64_t words[];
};

/* A record is a header, the format, then a word for each number and the text for each string. Text
 * ends in a zero byte and is padded to whole words. The header is written last: its high half is
 * a print_target, its low half the record's length in words. */
enum print_target { PRINT_TO_OUTPUT = 0x7f00c0de, PRINT_TO_ERRORS = 0x7f01c0de };
/* A record takes at most this fraction of the ring, so that a whole wavefront's records fit. */
enum { PRINT_LONGEST_FRACTION = 128 };

/* malloc and free. The runtime zeroes the cursors and the map. */
enum { HEAP_GRANULE = 32, HEAP_GRANULES_PER_WORD = 64 };
struct device_heap {
    uint64_t memory;                     /* the first granule */
    uint64_t word_count;                 /* of `map` */
    uint64_t small_cursor, large_cursor; /* where the next search starts; 0 until the first use */
    uint64_t reserved[4];
    uint64_t map[]; /* a bit for each granule in use */
};

/* Starts zeroed, and is ready for the next kernel whenever no block waits in it. */
struct grid_barrier {
    uint32_t arrived, generation;
    uint32_t reserved[14];
};
