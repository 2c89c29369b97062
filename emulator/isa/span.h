/* A span is a straight line of instructions whose checks can all be made before the first. When
 * one of those fails, they run one at a time instead, each with its own, which finds any fault. */
#pragma once

#include "emulator/isa/step.h"

#include <stdalign.h>

struct step_list {
    const struct step *items;
    size_t count;
};

/* What is needed to enter it comes first, and fills two lines of the host's cache. */
struct span {
    alignas(64) struct register_filter touched;
    struct register_filter written;
    struct register_filter addresses; /* that must have been set before it */
    union register_counts ends;
    uint32_t mode;
    uint32_t next; /* in dwords */
    uint32_t executed[ISA_CLASS_COUNT];
    _Atomic(routine *) entries[2]; /* by `is_masked`; NULL until planned */
    uint32_t length;               /* in instructions */
    uint32_t register_count;
    const uint16_t *registers; /* exactly those that it touches */

    uint32_t first;
    uint64_t checked; /* a bit for each instruction that touches what an earlier one loads */
    struct step_list steps[2]; /* for an entry that has no host code */
};

/* Each fills what was found empty. The span is made for the `mode` of the first wave to reach it.
 */
struct span *isa_span_create(struct isa_code *code, const struct isa_wave *wave);
void isa_span_plan(struct isa_code *code, const struct isa_wave *wave, struct span *span,
                   bool is_masked);

/* For the end of a routine: the next one, once it is entered, or one that returns true. */
routine *isa_wave_follow(struct isa_wave *wave);
routine *isa_wave_jump(struct isa_wave *wave);
/* The routine of every span that has no host code. */
routine isa_wave_run_steps;
