/* Finds races in shared memory: two warps touch one byte with no barrier in between, and one of
 * them writes it. Two atomics do not race, nor do two writes of the same value. */
#include "emulator/fault.h"
#include "emulator/sanitizer/sanitizer.h"

enum { WARP_SIZE = 32, MAX_DOUBTS = ISA_MAX_LANES * 16 };

struct touch {
    uint64_t pc;
    const char *mnemonic; /* NULL for none */
    uint16_t thread;
    uint8_t rights;
};

/* What has happened to one byte in one phase of its block. */
struct cell {
    uint64_t phase;
    struct touch write, reads[2]; /* the reads are of different warps */
};

/* A write over another warp's, which is a race if it changes the byte. */
struct doubt {
    struct touch earlier, later;
    uint32_t offset;
    char value;
};

struct race_shadow {
    unsigned doubt_count;
    struct doubt doubts[MAX_DOUBTS];
    struct cell cells[];
};

static void describe_touch(FILE *stream, const struct block *block, const char *when,
                           const struct touch *touch) {
    fprintf(stream, "%s %s:\n", when, fault_access_name(touch->rights));
    fault_describe_thread(stream, block, touch->thread);
    fault_describe_instruction(stream, block->dispatch, touch->pc, touch->mnemonic);
}

static void report_race(const struct block *block, uint32_t offset, const struct touch *earlier,
                        const struct touch *later) {
    LOCKED;
    if (!sanitizer_is_new(earlier->pc, later->pc)) return;
    struct report report;
    report_begin(&report, "race on shared memory at 0x%x: %s after %s with no barrier between",
                 offset, fault_access_name(later->rights), fault_access_name(earlier->rights));
    dispatch_describe(report.stream, block->dispatch);
    describe_touch(report.stream, block, "First the", earlier);
    describe_touch(report.stream, block, "Then the", later);
    report_end(&report);
}

/* The compiler drops the barriers of a kernel whose blocks fit in one wave. */
static bool are_unordered(const struct block *block, const struct touch *a, const struct touch *b) {
    const struct dispatch *dispatch = block->dispatch;
    return a->mnemonic && a->thread / WARP_SIZE != b->thread / WARP_SIZE &&
           dispatch->kernel->kernel->max_threads > isa_wave_size(&dispatch->isa);
}

static void check_write(struct block *block, struct cell *cell, uint32_t offset,
                        const struct touch *touch) {
    struct race_shadow *shadow = block->race_shadow;
    for (int i = 0; i < 2; i++)
        if (are_unordered(block, &cell->reads[i], touch))
            report_race(block, offset, &cell->reads[i], touch);
    if (are_unordered(block, &cell->write, touch)) {
        if (cell->write.rights != touch->rights)
            report_race(block, offset, &cell->write, touch);
        else if (touch->rights == ISA_WRITE && shadow->doubt_count < MAX_DOUBTS)
            shadow->doubts[shadow->doubt_count++] =
                (struct doubt){cell->write, *touch, offset, block->lds[offset]};
    }
    cell->write = *touch;
}

static void check_read(struct block *block, struct cell *cell, uint32_t offset,
                       const struct touch *touch) {
    if (are_unordered(block, &cell->write, touch)) report_race(block, offset, &cell->write, touch);
    cell->reads[are_unordered(block, &cell->reads[0], touch)] = *touch;
}

void racecheck_settle(struct block *block) {
    struct race_shadow *shadow = block->race_shadow;
    for (const struct doubt *doubt = shadow->doubts; doubt < shadow->doubts + shadow->doubt_count;
         doubt++)
        if (block->lds[doubt->offset] != doubt->value)
            report_race(block, doubt->offset, &doubt->earlier, &doubt->later);
    shadow->doubt_count = 0;
}

void racecheck_observe(struct wave *wave, const struct isa_access *access) {
    struct block *block = wave->block;
    const struct isa_dispatch *isa = &block->dispatch->isa;
    if (!block->race_shadow)
        block->race_shadow =
            must_allocate(sizeof(struct race_shadow) + isa->lds_size * sizeof(struct cell));
    racecheck_settle(block);
    EACH_LANE(lane, access) {
        const struct touch touch = {access->pc, access->mnemonic,
                                    wave->index * isa_wave_size(isa) + lane, access->rights};
        const uint64_t start = access->addresses[lane];
        for (uint64_t offset = start; offset - start < access->size && offset < isa->lds_size;
             offset++) {
            struct cell *cell = &block->race_shadow->cells[offset];
            if (cell->phase != block->phase) *cell = (struct cell){.phase = block->phase};
            (access->rights & ISA_WRITE ? check_write : check_read)(block, cell, offset, &touch);
        }
    }
}
