/* A loaded range of code, with the instructions that have been decoded from it. */
#pragma once

#include "emulator/isa/set.h"
#include "support/arena.h"

#include <pthread.h>
#include <stdatomic.h>

typedef _Atomic(const struct inst *) inst_slot;

struct isa_code {
    const struct isa_set *set;
    uint64_t address;
    const uint8_t *bytes;
    uint32_t dwords;
    /* A slot for each dword and one past the end, for wave32 and for wave64: lane masks differ. */
    inst_slot *decoded[2];
    pthread_mutex_t lock; /* held while decoding */
    struct arena arena;
};

/* Fills a slot that was found empty. Never fails: what cannot run faults when it is run. */
const struct inst *isa_code_decode(struct isa_code *code, uint32_t index, unsigned wave_size);
