/* Executes AMDGPU machine code, one wave at a time. This is the only header that the rest of the
 * emulator includes. The caller owns global memory, LDS and scheduling; a wave owns its registers
 * and its scratch memory. Different waves may run on different threads at once, provided that
 * waves which share an LDS block do not. */
#pragma once

#include "support/gpu.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ISA_MAX_LANES = 64, ISA_DESCRIPTOR_SIZE = 64 };

/* Whether the GPU's instruction set is emulated. */
bool isa_supports(const struct gpu *gpu);

/* One loaded range of code, decoded as it is first reached. Any number of threads may run it.
 * `bytes` is borrowed and must not change. NULL when memory runs out. */
struct isa_code *isa_code_create(const struct gpu *gpu, uint64_t address, const void *bytes,
                                 size_t size);
void isa_code_release(struct isa_code *code);

enum isa_right { ISA_READ = 1, ISA_WRITE = 2 }; /* an atomic needs both */

struct isa_region {
    uint64_t base, size; /* as the GPU addresses it */
    void *host;          /* where `base` is in this process; congruent to it modulo 16 */
    unsigned rights;     /* enum isa_right */
};

enum isa_space { ISA_GLOBAL, ISA_LDS, ISA_SCRATCH };

/* One instruction's access to global memory or LDS. */
struct isa_access {
    enum isa_space space;
    unsigned rights;
    bool atomic;
    bool scalar;               /* a load for the whole wave, shown as lane 0's; may be widened */
    unsigned size;             /* bytes for each lane */
    uint64_t lanes;            /* a bit for each lane that takes part */
    const uint64_t *addresses; /* by lane; in LDS, offsets into the block */
    uint64_t pc;
    const char *mnemonic;
};

/* What the waves of one kernel launch share. It must outlive them, unchanged. */
struct isa_dispatch {
    struct isa_code *code;
    uint8_t descriptor[ISA_DESCRIPTOR_SIZE]; /* a copy of the kernel descriptor */
    uint64_t descriptor_address;
    uint64_t packet_address, queue_address, kernarg_address, dispatch_id;
    uint32_t grid_size[3], block_size[3];       /* in work-items, as in the packet */
    uint32_t lds_size, scratch_size;            /* the packet's group and private segment sizes */
    uint64_t shared_aperture, private_aperture; /* each a multiple of 4 GiB */

    /* Finds the region that holds `address`, with at least `rights`; false makes the access fault.
     * The answer is cached in the core, so granting no more than was asked for shows the caller
     * the first write to each region. A scalar load that starts in a region may run past its end,
     * since LLVM widens such loads: it reads junk there. */
    bool (*map)(void *context, uint64_t address, unsigned rights, struct isa_region *region);
    /* Optional. Called before each global and LDS access, with the wave's own `owner`. */
    void (*observe)(void *context, void *owner, const struct isa_access *access);
    void *context;
};

/* NULL when the descriptor can be run; otherwise, what is wrong with it. */
const char *isa_dispatch_check(const struct isa_dispatch *dispatch);
/* 32 or 64, as the descriptor says. */
unsigned isa_wave_size(const struct isa_dispatch *dispatch);
/* The block's size in each dimension, which is smaller at the edge of a ragged grid. Returns the
 * number of waves; work-item `wave * wave size + lane` counts through x, then y, then z. */
unsigned isa_block_shape(const struct isa_dispatch *dispatch, const uint32_t block_id[3],
                         uint32_t shape[3]);

enum isa_class {
    ISA_CLASS_VECTOR,
    ISA_CLASS_SCALAR,
    ISA_CLASS_LDS,
    ISA_CLASS_MEMORY,
    ISA_CLASS_SCALAR_MEMORY,
    ISA_CLASS_BRANCH,
    ISA_CLASS_MATRIX,
    ISA_CLASS_CONTROL, /* waits, barriers and hints */
    ISA_CLASS_COUNT
};
extern const char *const isa_class_names[ISA_CLASS_COUNT];

/* What one host thread keeps while it runs the waves of one dispatch. It starts zeroed. */
struct isa_core {
    uint64_t executed[ISA_CLASS_COUNT]; /* wave-instructions */
    uint64_t stores; /* stores to global memory or LDS, and atomics that changed it */
    uint64_t clock_reads;
    struct isa_region regions[16]; /* answers of `map`: zero them when they may be stale */
    unsigned next_region;
    uint8_t likely_regions[256]; /* the one that an instruction used last, by its address */
};

enum isa_fault_kind {
    ISA_FAULT_INSTRUCTION,    /* unknown, not executed, or with an illegal operand */
    ISA_FAULT_PC,             /* control left the code */
    ISA_FAULT_UNMAPPED,       /* `map` refused, or the access runs past the region's end */
    ISA_FAULT_MISALIGNED,     /* in any space */
    ISA_FAULT_OVERRUN,        /* beyond the dispatch's LDS or scratch size */
    ISA_FAULT_REGISTER_COUNT, /* a register beyond the descriptor's counts */
    ISA_FAULT_UNSET_REGISTER, /* use of a value that nothing has set */
    ISA_FAULT_MISSING_WAIT,   /* use of a result before its s_waitcnt, or its s_nop on gfx9 */
};

struct isa_fault {
    enum isa_fault_kind kind;
    uint64_t pc;
    const char *mnemonic; /* never NULL; lives as long as the process */
    int lane;             /* -1 when the whole wave is at fault */
    /* For the three kinds that concern memory: */
    enum isa_space space;
    uint64_t address;
    unsigned size, rights;
    char detail[96]; /* what went wrong, as a phrase: "v3 is still being loaded" */
};

enum isa_stop {
    ISA_ENDED,
    ISA_BARRIER, /* run it again once each wave of its block has arrived or ended */
    ISA_SLEEP,   /* s_sleep: it waits for something, so let others run */
    ISA_BUDGET,
    ISA_MESSAGE, /* s_sendmsg; it may go on */
    ISA_TRAP,    /* s_trap or s_sethalt; it may not go on */
    ISA_FAULT,   /* nor after this */
};

struct isa_event {
    uint32_t code;          /* ISA_TRAP: the trap's id. ISA_MESSAGE: the message */
    uint32_t m0;            /* ISA_MESSAGE: its payload */
    struct isa_fault fault; /* ISA_FAULT; `pc`, `mnemonic` and `lane` also for ISA_TRAP */
};

/* Storage for one wave of a checked dispatch. It can be started any number of times, which is
 * much cheaper than creating it. NULL when memory runs out. */
struct isa_wave *isa_wave_create(const struct isa_dispatch *dispatch);
void isa_wave_release(struct isa_wave *wave);
/* Makes it wave `index` of a block, at the kernel's entry. `lds` holds `lds_size` bytes. */
void isa_wave_start(struct isa_wave *wave, const uint32_t block_id[3], unsigned index, void *lds,
                    void *owner);
/* Runs at least `budget` instructions, up to the next branch taken, unless it stops earlier. */
enum isa_stop isa_wave_run(struct isa_wave *wave, struct isa_core *core, unsigned budget);

/* The details of the last stop. */
const struct isa_event *isa_wave_event(const struct isa_wave *wave);
/* Where the wave goes on. After ISA_BARRIER, the barrier is the 4 bytes before. */
uint64_t isa_wave_pc(const struct isa_wave *wave);
uint64_t isa_wave_exec(const struct isa_wave *wave);
/* A hash of the registers. A wave that comes back to the same pc with the same hash, with no
 * store by anyone in between, is spinning. */
uint64_t isa_wave_hash(const struct isa_wave *wave);
