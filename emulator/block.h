/* A place for one resident block, and the order in which its waves run. One thread at a time runs
 * a block, for a time slice, without the lock. */
#pragma once

#include "emulator/dispatch.h"

enum wave_state { WAVE_READY, WAVE_SLEEPING, WAVE_SPINNING, WAVE_AT_BARRIER, WAVE_ENDED };

struct wave {
    struct isa_wave *isa;
    struct block *block;
    unsigned index;
    enum wave_state state;
    unsigned quiet_runs; /* in a row, with no store */
};

struct block {
    struct dispatch *dispatch;
    uint64_t number; /* in the grid, counting through x, then y, then z */
    uint32_t id[3], shape[3];
    bool is_started;
    unsigned wave_count, live_count, barrier_count;
    uint64_t phase;    /* changes whenever all its waves meet: at its start and at each barrier */
    uint64_t stuck_in; /* the scheduler's epoch in which it last could only spin */
    uint64_t random;
    char *lds;
    struct race_shadow *race_shadow;
    TAILQ_ENTRY(block) link;
    struct wave waves[];
};

struct slice {
    enum {
        SLICE_EMPTIED, /* the block ended, and no other has taken its place */
        SLICE_PAUSED,
        SLICE_STUCK,  /* nothing changed: each wave spins or waits at the barrier */
        SLICE_FAILED, /* `culprit` stopped with `stop` */
    } end;
    struct wave *culprit;
    enum isa_stop stop;
    struct isa_core core;
    uint64_t waves_started;
    bool did_work; /* some wave did more than spin or sleep */
};

struct block *block_create(struct dispatch *dispatch);
void block_release(struct block *block);
/* Takes the grid's next block, if one is left. Needs no lock. */
bool block_claim(struct block *block);
/* When the block ends early, the next ones of the grid take its place. */
void block_run(struct block *block, struct slice *slice);

/* A number below `bound`, from the sequence that *state determines. */
uint64_t random_below(uint64_t *state, uint64_t bound);
