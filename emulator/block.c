#include "emulator/block.h"

#include "emulator/backing.h"
#include "emulator/sanitizer/sanitizer.h"
#include "emulator/settings.h"

#include <stdlib.h>

/* In instructions: a wave's turn, and a block's time slice. */
enum { TURN = 2048, SLICE = 65536, SHUFFLED_TURN = 64, SHUFFLED_SLICE = 1024 };
enum { MAX_WAVES = MAX_BLOCK_SIZE / 32 };
/* A wave is examined for a loop of this many branches, nested ever deeper as it stays quiet. */
enum { LOOP_BRANCHES = 64, DEEPEST_PROBE = 1024, RUNS_PER_LAP = 4 };

uint64_t random_below(uint64_t *state, uint64_t bound) {
    /* SplitMix64. */
    uint64_t z = *state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return (z ^ z >> 31) % bound;
}

struct block *block_create(struct dispatch *dispatch) {
    struct block *block =
        must_allocate(sizeof *block + dispatch->waves_per_block * sizeof(struct wave));
    block->dispatch = dispatch;
    return block;
}

void block_release(struct block *block) {
    for (unsigned i = 0; i < block->dispatch->waves_per_block; i++)
        if (block->waves[i].isa) isa_wave_release(block->waves[i].isa);
    free(block->race_shadow);
    free(block->lds);
    free(block);
}

bool block_claim(struct block *block) {
    block->number = block->dispatch->next_block++;
    block->is_started = false;
    block->stuck_in = 0;
    return block->number < block->dispatch->block_count;
}

static void start(struct block *block) {
    const struct dispatch *dispatch = block->dispatch;
    uint64_t rest = block->number;
    for (int axis = 0; axis < 3; axis++) {
        block->id[axis] = rest % dispatch->grid[axis];
        rest /= dispatch->grid[axis];
    }
    block->live_count = block->wave_count =
        isa_block_shape(&dispatch->isa, block->id, block->shape);
    block->barrier_count = 0;
    block->phase++;
    block->is_started = true;
    block->random = settings.seed * 0x100000001b3 + block->number;
    if (!block->lds) block->lds = must_allocate(dispatch->isa.lds_size);
    backing_fill_with_junk(block->lds, dispatch->isa.lds_size);
    for (unsigned i = 0; i < block->wave_count; i++) {
        struct wave *wave = &block->waves[i];
        struct isa_wave *engine = wave->isa ? wave->isa : isa_wave_create(&dispatch->isa);
        if (!engine) report_exhaustion();
        *wave = (struct wave){.isa = engine, .block = block, .index = i};
        isa_wave_start(engine, block->id, i, block->lds, wave);
    }
}

static bool can_go_on(enum isa_stop stop) { return stop == ISA_BUDGET || stop == ISA_SLEEP; }

/* Steps a wave from branch to branch. True when it comes back to the very same state, having
 * stored nothing: it will then do so until someone else changes what it reads. */
static bool probe(struct wave *wave, struct isa_core *core, enum isa_stop *stop) {
    const uint64_t pc = isa_wave_pc(wave->isa), hash = isa_wave_hash(wave->isa);
    const uint64_t stores = core->stores;
    unsigned laps = 1 + lesser(wave->quiet_runs, DEEPEST_PROBE) / RUNS_PER_LAP;
    for (unsigned steps = laps * LOOP_BRANCHES; steps && laps; steps--) {
        *stop = isa_wave_run(wave->isa, core, 1);
        if (!can_go_on(*stop) || core->stores != stores) return false;
        if (isa_wave_pc(wave->isa) != pc) continue;
        if (isa_wave_hash(wave->isa) == hash) return true;
        laps--;
    }
    return false;
}

static bool is_worth_probing(unsigned quiet_runs) {
    return (quiet_runs & (quiet_runs - 1)) == 0 || quiet_runs % DEEPEST_PROBE == 0;
}

/* Gives a wave one turn, and returns how it stopped. Leaves it WAVE_SPINNING only if it was. */
static enum isa_stop take_turn(struct wave *wave, struct isa_core *core, bool *began_to_spin) {
    enum isa_stop stop;
    if (wave->state == WAVE_SPINNING) {
        if (probe(wave, core, &stop)) return stop;
        wave->state = WAVE_READY;
        wave->quiet_runs = 0;
        return stop;
    }
    const uint64_t stores = core->stores;
    /* Turns of one length could end at the same place of a loop for ever, such as inside a lock. */
    unsigned turn =
        (settings.shuffles ? 1 : TURN) + random_below(&wave->block->random, SHUFFLED_TURN);
    stop = isa_wave_run(wave->isa, core, turn);
    wave->state = stop == ISA_SLEEP ? WAVE_SLEEPING : WAVE_READY;
    wave->quiet_runs = can_go_on(stop) && core->stores == stores ? wave->quiet_runs + 1 : 0;
    if (wave->quiet_runs && is_worth_probing(wave->quiet_runs) && probe(wave, core, &stop)) {
        wave->state = WAVE_SPINNING;
        *began_to_spin = true;
    }
    return stop;
}

static void open_barrier_if_full(struct block *block) {
    if (block->barrier_count < block->live_count) return;
    for (unsigned i = 0; i < block->wave_count; i++)
        if (block->waves[i].state == WAVE_AT_BARRIER) block->waves[i].state = WAVE_READY;
    block->barrier_count = 0;
    block->phase++;
}

/* False when the wave cannot go on. */
static bool handle_stop(struct wave *wave, enum isa_stop stop) {
    struct block *block = wave->block;
    if (stop == ISA_ENDED) {
        wave->state = WAVE_ENDED;
        block->live_count--;
    } else if (stop == ISA_BARRIER) {
        wave->state = WAVE_AT_BARRIER;
        block->barrier_count++;
    } else if (stop == ISA_MESSAGE) {
        /* An interrupt: the wave has written a signal. */
        LOCKED;
        signals_wake();
    }
    return stop == ISA_TRAP ? memcheck_take_trap(wave) : stop != ISA_FAULT;
}

static void choose_order(struct block *block, unsigned order[MAX_WAVES]) {
    for (unsigned i = 0; i < block->wave_count; i++) {
        unsigned place = settings.shuffles ? random_below(&block->random, i + 1) : i;
        if (place != i) order[i] = order[place];
        order[place] = i;
    }
}

/* Gives each wave a turn. Returns whether any has more to do at once, not just wait. */
static bool run_round(struct block *block, struct slice *slice) {
    unsigned order[MAX_WAVES];
    bool is_busy = false;
    choose_order(block, order);
    for (unsigned i = 0; i < block->wave_count; i++) {
        struct wave *wave = &block->waves[order[i]];
        if (wave->state == WAVE_AT_BARRIER || wave->state == WAVE_ENDED) continue;
        bool began_to_spin = false;
        enum isa_stop stop = take_turn(wave, &slice->core, &began_to_spin);
        if (!handle_stop(wave, stop)) {
            slice->end = SLICE_FAILED;
            slice->culprit = wave;
            slice->stop = stop;
            return false;
        }
        if (block->race_shadow) racecheck_settle(block);
        if (wave->state != WAVE_SPINNING || began_to_spin) slice->end = SLICE_PAUSED;
        is_busy |= wave->state != WAVE_SPINNING && wave->state != WAVE_SLEEPING;
    }
    open_barrier_if_full(block);
    return is_busy;
}

static uint64_t executed(const struct isa_core *core) {
    uint64_t total = 0;
    for (int class = 0; class < ISA_CLASS_COUNT; class++) total += core->executed[class];
    return total;
}

void block_run(struct block *block, struct slice *slice) {
    *slice = (struct slice){.end = SLICE_STUCK};
    mappings_forget();
    for (uint64_t length = SLICE;;) {
        if (!block->is_started) {
            start(block);
            slice->waves_started += block->wave_count;
        }
        if (settings.shuffles) length = random_below(&block->random, SHUFFLED_SLICE);
        bool is_busy = run_round(block, slice), has_time = executed(&slice->core) < length;
        slice->did_work |= is_busy;
        if (block->live_count == 0 && (!has_time || settings.shuffles || !block_claim(block))) {
            slice->end = SLICE_EMPTIED;
            return;
        }
        if (!is_busy || !has_time) return;
    }
}
