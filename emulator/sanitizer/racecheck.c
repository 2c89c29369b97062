/* Finds races in shared memory: two warps touch one byte, one of them writes it, and nothing
 * orders them. Two atomics do not race, nor do two writes of the same value.
 *
 * The hardware's barrier orders everything, and starts a new phase. Within a phase, a word that is
 * swapped atomically orders the warps that use it, by vector clocks: locks, named barriers and
 * mbarrier objects are all such words. */
#include "emulator/fault.h"
#include "emulator/sanitizer/sanitizer.h"

#include <string.h>

enum { WARP_SIZE = 32, MAX_WARPS = MAX_BLOCK_SIZE / WARP_SIZE };
enum { MAX_DOUBTS = ISA_MAX_LANES * 16 };
/* Words share these by their address, which can hide a race but never invents one. */
enum { WORD_CLOCKS = 64 };

struct touch {
    uint64_t pc;
    const char *mnemonic; /* NULL for none */
    uint32_t time;        /* on its warp's own clock */
    uint32_t serial;      /* of the access, which all of its lanes share */
    uint16_t thread;
    uint8_t rights;
    bool swaps;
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

struct clock {
    uint32_t of_warp[MAX_WARPS];
};

struct race_shadow {
    uint32_t serial;
    unsigned doubt_count;
    struct doubt doubts[MAX_DOUBTS];
    /* They only grow, so what an earlier phase left in them orders nothing in this one. */
    struct clock warps[MAX_WARPS], words[WORD_CLOCKS];
    struct cell cells[];
};

static unsigned warp_of(const struct touch *touch) { return touch->thread / WARP_SIZE; }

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

static bool are_unordered(const struct block *block, const struct touch *earlier,
                          const struct touch *later) {
    return earlier->mnemonic && warp_of(earlier) != warp_of(later) && !earlier->swaps &&
           !later->swaps &&
           block->race_shadow->warps[warp_of(later)].of_warp[warp_of(earlier)] <= earlier->time;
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
        else if (touch->rights == ISA_WRITE && touch->serial != cell->write.serial &&
                 shadow->doubt_count < MAX_DOUBTS)
            shadow->doubts[shadow->doubt_count++] =
                (struct doubt){cell->write, *touch, offset, block->lds[offset]};
    }
    cell->write = *touch;
}

static void check_read(struct block *block, struct cell *cell, uint32_t offset,
                       const struct touch *touch) {
    if (are_unordered(block, &cell->write, touch)) report_race(block, offset, &cell->write, touch);
    cell->reads[cell->reads[0].mnemonic && warp_of(&cell->reads[0]) != warp_of(touch)] = *touch;
}

static void merge(struct clock *into, const struct clock *from) {
    for (int i = 0; i < MAX_WARPS; i++)
        if (from->of_warp[i] > into->of_warp[i]) into->of_warp[i] = from->of_warp[i];
}

static void synchronize(struct race_shadow *shadow, const struct touch *touch, uint32_t offset) {
    struct clock *warp = &shadow->warps[warp_of(touch)];
    struct clock *word = &shadow->words[offset / sizeof(uint64_t) % WORD_CLOCKS];
    merge(warp, word);
    if (!(touch->rights & ISA_WRITE)) return;
    warp->of_warp[warp_of(touch)]++;
    merge(word, warp);
}

static void check_lane(struct block *block, const struct touch *touch, uint64_t start,
                       unsigned size) {
    const uint32_t lds_size = block->dispatch->isa.lds_size;
    bool is_swapped_word = touch->swaps;
    for (uint64_t offset = start; offset - start < size && offset < lds_size; offset++) {
        struct cell *cell = &block->race_shadow->cells[offset];
        if (cell->phase != block->phase) *cell = (struct cell){.phase = block->phase};
        if (cell->write.swaps)
            is_swapped_word = true;
        else
            (touch->rights & ISA_WRITE ? check_write : check_read)(block, cell, offset, touch);
    }
    if (is_swapped_word) synchronize(block->race_shadow, touch, start);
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
    const unsigned wave_size = isa_wave_size(isa);
    /* The compiler drops the barriers of a kernel whose blocks fit in one wave. */
    if (block->dispatch->kernel->kernel->max_threads <= wave_size) return;
    if (!block->race_shadow)
        block->race_shadow =
            must_allocate(sizeof(struct race_shadow) + isa->lds_size * sizeof(struct cell));
    racecheck_settle(block);
    struct race_shadow *shadow = block->race_shadow;
    struct touch touch = {.pc = access->pc,
                          .mnemonic = access->mnemonic,
                          .serial = ++shadow->serial,
                          .rights = access->rights,
                          .swaps = access->atomic && (strstr(access->mnemonic, "cmp") ||
                                                      strstr(access->mnemonic, "xchg"))};
    EACH_LANE(lane, access) {
        touch.thread = wave->index * wave_size + lane;
        touch.time = shadow->warps[warp_of(&touch)].of_warp[warp_of(&touch)];
        check_lane(block, &touch, access->addresses[lane], access->size);
    }
}
