/* A loaded range of code, with all that has been made of it so far. */
#pragma once

#include "emulator/isa/set.h"
#include "support/arena.h"

#include <pthread.h>
#include <stdatomic.h>

/* Written once, under the lock, and read without. */
typedef _Atomic(struct span *) span_slot;

/* Runs a span, and perhaps others after it. False when the wave stops. */
typedef bool routine(struct isa_wave *wave);

enum { CONSTANT_BUCKETS = 256 };

struct isa_code {
    const struct isa_set *set;
    uint64_t address;
    const uint8_t *bytes;
    uint32_t dwords;
    /* A slot for each dword and one past the end, for wave32 and for wave64: lane masks differ. */
    struct inst **decoded[2];
    span_slot *spans[2];

    pthread_mutex_t lock; /* held while anything is added */
    struct arena arena;
    struct constant *constants[CONSTANT_BUCKETS];
    LIST(struct step) steps; /* of the span that is being planned */
    struct {
        uint8_t *at, *end; /* the room that is left for host code */
        bool is_refused;
    } native;
};

/* These need the lock. The first gives memory of the arena that starts a line of the host's cache,
 * and the second a row that holds `low` in every lane, followed by one that holds `high`. */
void *isa_code_allocate_lines(struct isa_code *code, size_t size);
const uint32_t *isa_code_constant(struct isa_code *code, uint32_t low, uint32_t high);
