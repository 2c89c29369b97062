/* One kernel launch, from its packet's doorbell to its completion. */
#pragma once

#include "emulator/holds.h"
#include "emulator/isa/isa.h"
#include "emulator/loader.h"
#include "emulator/queue.h"

#include <stdatomic.h>

#define WHOLE_GPU (UINT64_C(1) << 32)

TAILQ_HEAD(block_list, block);

struct dispatch {
    struct isa_dispatch isa;
    struct packet *packet;
    struct agent *gpu;
    const struct symbol *kernel;
    struct holds holds;
    const struct allocation *kernarg_memory;
    char *kernargs;                                /* as they were at the doorbell */
    uint64_t accepted_at, started_at, acquired_at; /* moments */

    uint32_t grid[3]; /* in blocks */
    uint64_t block_count;
    unsigned waves_per_block;
    uint64_t share; /* of WHOLE_GPU, for each resident block */

    /* The scheduler's. */
    atomic_uint_fast64_t next_block; /* may pass block_count */
    struct block_list paused, spare;
    unsigned paused_count, running_count;
    bool admitted_last;
    uint64_t random;
    uint64_t waves, executed[ISA_CLASS_COUNT];
    TAILQ_ENTRY(dispatch) link;
};

/* Checks a kernel dispatch packet and sets its `dispatch`. Returns the status for the queue. */
int dispatch_create(struct packet *packet);
void dispatch_start(struct dispatch *dispatch);
/* For a dispatch that ran to its end. Sets *host_output as coherence_note_kernel does. */
void dispatch_finish(struct dispatch *dispatch, struct device_write *host_output);
void dispatch_release(struct dispatch *dispatch);
/* The "kernel" line of a report. */
void dispatch_describe(FILE *stream, const struct dispatch *dispatch);

/* A kernel's view of memory. These are called without the lock, on the thread that runs it. */
struct mapping {
    struct isa_region region;
    struct allocation *allocation; /* NULL for the packet */
};

/* Each time slice starts with this. */
void mappings_forget(void);
/* NULL when the kernel has no such rights there. Valid until the next call. */
const struct mapping *mapping_find(struct dispatch *dispatch, uint64_t address, unsigned rights);
/* As isa_dispatch wants it. */
bool mapping_answer(void *dispatch, uint64_t address, unsigned rights, struct isa_region *region);
