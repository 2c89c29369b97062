#include "emulator/scheduler.h"

#include "emulator/block.h"
#include "emulator/copy.h"
#include "emulator/fault.h"
#include "emulator/settings.h"
#include "emulator/watchdog.h"
#include "support/thread.h"

#include <fenv.h>

#define SHORTEST_POLL (MILLISECOND / 20)
#define LONGEST_POLL (100 * MILLISECOND)
#define SHORTEST_LULL (MILLISECOND / 10)
#define NAP MILLISECOND

static TAILQ_HEAD(, dispatch) dispatches = TAILQ_HEAD_INITIALIZER(dispatches);
static pthread_cond_t work_arrived = PTHREAD_COND_INITIALIZER;
static pthread_cond_t work_left = PTHREAD_COND_INITIALIZER;
static unsigned workers, idle_workers, running_slices, pauses;

/* A block that could only spin is left alone until the epoch changes: when anything progresses,
 * and at ever longer intervals since the host may write its memory unseen. */
static uint64_t epoch = 1;
static uint64_t stalled_since, next_poll; /* 0 while there is progress */

static void note_progress(void) {
    epoch++;
    stalled_since = 0;
    if (idle_workers == workers && !TAILQ_EMPTY(&dispatches)) scheduler_wake();
}

void scheduler_note_change(void) {
    watchdog_reset();
    note_progress();
}

/* The newest goes first, so that packets without a barrier bit overtake each other. */
void scheduler_add(struct dispatch *dispatch) {
    watchdog_reset();
    dispatch->random = settings.seed;
    TAILQ_INSERT_HEAD(&dispatches, dispatch, link);
}

static bool is_cancelled(const struct dispatch *dispatch) {
    return dispatch->packet->queue->is_stopped;
}

static bool can_admit(const struct dispatch *dispatch) {
    return dispatch->next_block < dispatch->block_count &&
           dispatch->gpu->occupied + dispatch->share <= WHOLE_GPU;
}

static void evict(struct block *block) {
    block->dispatch->gpu->occupied -= block->dispatch->share;
    TAILQ_INSERT_HEAD(&block->dispatch->spare, block, link);
}

static struct block *admit(struct dispatch *dispatch) {
    if (!can_admit(dispatch)) return NULL;
    struct block *block = TAILQ_FIRST(&dispatch->spare);
    if (block)
        TAILQ_REMOVE(&dispatch->spare, block, link);
    else
        block = block_create(dispatch);
    dispatch->gpu->occupied += dispatch->share;
    if (block_claim(block)) return block;
    evict(block);
    return NULL;
}

static void pause_block(struct block *block) {
    TAILQ_INSERT_TAIL(&block->dispatch->paused, block, link);
    block->dispatch->paused_count++;
}

static struct block *unpause_block(struct block *block) {
    TAILQ_REMOVE(&block->dispatch->paused, block, link);
    block->dispatch->paused_count--;
    return block;
}

static struct block *first_resumable(const struct dispatch *dispatch) {
    struct block *block = TAILQ_FIRST(&dispatch->paused);
    while (block && block->stuck_in == epoch) block = TAILQ_NEXT(block, link);
    return block;
}

static bool is_runnable(const struct dispatch *dispatch) {
    return !is_cancelled(dispatch) && (can_admit(dispatch) || first_resumable(dispatch));
}

/* Fills the GPU, then takes any resident block. */
static struct block *choose_shuffled(struct dispatch *dispatch) {
    for (struct block *block; (block = admit(dispatch));) pause_block(block);
    struct block *block = TAILQ_FIRST(&dispatch->paused);
    for (uint64_t n = random_below(&dispatch->random, dispatch->paused_count); n > 0; n--)
        block = TAILQ_NEXT(block, link);
    return unpause_block(block);
}

/* New and resident blocks take turns, so that neither waits long for the other. */
static struct block *choose_in_order(struct dispatch *dispatch) {
    struct block *resident = first_resumable(dispatch);
    struct block *fresh = resident && dispatch->admitted_last ? NULL : admit(dispatch);
    dispatch->admitted_last = fresh;
    return fresh || !resident ? fresh : unpause_block(resident);
}

static struct dispatch *first_runnable(void) {
    struct dispatch *dispatch = pauses ? NULL : TAILQ_FIRST(&dispatches);
    while (dispatch && !is_runnable(dispatch)) dispatch = TAILQ_NEXT(dispatch, link);
    return dispatch;
}

/* Waves that sleep or watch the clock need not repeat themselves, so they are never stuck. A
 * thread that has met only such waves, in every resident block, spends most of its time asleep. */
static _Thread_local struct {
    uint64_t since, slices;
} lull;

static void note_lull(const struct slice *slice) {
    const struct isa_core *core = &slice->core;
    const bool watches_clock =
        core->clock_reads && !core->executed[ISA_CLASS_MEMORY] && !core->executed[ISA_CLASS_LDS];
    if (core->stores || slice->waves_started || slice->end == SLICE_EMPTIED ||
        (slice->did_work && !watches_clock))
        lull.slices = 0;
    else if (lull.slices++ == 0)
        lull.since = clock_now();
}

static bool takes_nap(uint64_t *deadline) {
    if (!lull.slices) return false;
    uint64_t resident = 0;
    for (struct dispatch *each = TAILQ_FIRST(&dispatches); each; each = TAILQ_NEXT(each, link))
        resident += each->paused_count;
    const uint64_t now = clock_now();
    if (lull.slices <= 2 * resident || now - lull.since < SHORTEST_LULL) return false;
    lull.slices = 0;
    *deadline = lesser(*deadline, now + NAP);
    return true;
}

static void account(struct block *block, const struct slice *slice, uint64_t began_in) {
    struct dispatch *dispatch = block->dispatch;
    dispatch->waves += slice->waves_started;
    for (int class = 0; class < ISA_CLASS_COUNT; class++)
        dispatch->executed[class] += slice->core.executed[class];
    if (slice->end == SLICE_FAILED && !is_cancelled(dispatch))
        fault_raise(slice->culprit, slice->stop);
    watchdog_note_slice(slice);
    note_lull(slice);
    if (slice->end == SLICE_STUCK)
        block->stuck_in = began_in;
    else
        note_progress();
    if (slice->end == SLICE_EMPTIED)
        evict(block);
    else
        pause_block(block);
}

static bool run_one_slice(void) {
    struct dispatch *dispatch = first_runnable();
    if (!dispatch) return false;
    TAILQ_REMOVE(&dispatches, dispatch, link);
    TAILQ_INSERT_TAIL(&dispatches, dispatch, link);
    struct block *block = (settings.shuffles ? choose_shuffled : choose_in_order)(dispatch);
    if (!block) return true;
    if (first_runnable()) scheduler_wake();

    const uint64_t began_in = epoch;
    struct slice slice;
    dispatch->running_count++;
    running_slices++;
    machine_unlock();
    block_run(block, &slice);
    machine_lock();
    dispatch->running_count--;
    if (--running_slices == 0 && pauses) pthread_cond_broadcast(&work_left);
    account(block, &slice, began_in);
    return true;
}

static bool is_over(const struct dispatch *dispatch) {
    bool is_done = dispatch->next_block >= dispatch->block_count && !dispatch->paused_count;
    return !dispatch->running_count && (is_done || is_cancelled(dispatch));
}

static void retire_dispatches(void) {
    for (struct dispatch *dispatch = TAILQ_FIRST(&dispatches), *next; dispatch; dispatch = next) {
        next = TAILQ_NEXT(dispatch, link);
        if (!is_over(dispatch)) continue;
        while (dispatch->paused_count) evict(unpause_block(TAILQ_FIRST(&dispatch->paused)));
        TAILQ_REMOVE(&dispatches, dispatch, link);
        if (is_cancelled(dispatch)) pthread_cond_broadcast(&work_left);
        queue_finish(dispatch->packet);
    }
}

static void check_for_hang(void) {
    if (TAILQ_EMPTY(&dispatches) || watchdog_verdict() == VERDICT_NONE) return;
    scheduler_pause();
    const enum verdict verdict = watchdog_verdict();
    for (struct dispatch *each = TAILQ_FIRST(&dispatches); each; each = TAILQ_NEXT(each, link)) {
        if (!each->paused_count || is_cancelled(each)) continue;
        if (verdict == VERDICT_DEADLOCK) fault_raise_deadlock(each);
        if (verdict == VERDICT_SUSPECT) fault_warn_of_hang(each);
    }
    if (verdict == VERDICT_DEADLOCK) scheduler_note_change();
    if (verdict == VERDICT_SUSPECT) watchdog_acknowledge();
    scheduler_resume();
}

/* Called when no block can run. Returns true when it is time to look at them again. */
static bool watch_stall(uint64_t *deadline) {
    if (TAILQ_EMPTY(&dispatches) || running_slices || pauses) return false;
    const uint64_t now = clock_now();
    if (!stalled_since) {
        stalled_since = now;
        next_poll = now + SHORTEST_POLL;
    }
    if (now < next_poll) {
        *deadline = lesser(*deadline, next_poll);
        return false;
    }
    const uint64_t stalled = now - stalled_since;
    next_poll = now + lesser(SHORTEST_POLL + stalled / 8, LONGEST_POLL);
    epoch++;
    return true;
}

static void *work(void *unused) {
    /* The program's rounding and flushing modes, which threads inherit, are not the GPU's. */
    fesetenv(FE_DFL_ENV);
    machine_lock();
    idle_workers--;
    for (;;) {
        uint64_t deadline = NEVER;
        check_for_hang();
        retire_dispatches();
        queues_advance(&deadline);
        if (copies_run_one(&deadline)) continue;
        if (!takes_nap(&deadline) && (run_one_slice() || watch_stall(&deadline))) continue;
        idle_workers++;
        machine_sleep(&work_arrived, deadline);
        idle_workers--;
    }
    return unused;
}

void scheduler_wake(void) {
    if (idle_workers) {
        pthread_cond_signal(&work_arrived);
    } else if (workers < settings.threads && thread_start("gpu", work, NULL)) {
        workers++;
        idle_workers++;
    } else if (!workers) {
        report_exhaustion();
    }
}

void scheduler_wake_for_copies(void) {
    if (copies_are_pending()) scheduler_wake();
}

static bool has_cancelled_dispatch(void) {
    for (struct dispatch *each = TAILQ_FIRST(&dispatches); each; each = TAILQ_NEXT(each, link))
        if (is_cancelled(each)) return true;
    return false;
}

void scheduler_drain(void) {
    while (has_cancelled_dispatch()) machine_sleep(&work_left, NEVER);
}

void scheduler_pause(void) {
    pauses++;
    while (running_slices) machine_sleep(&work_left, NEVER);
}

void scheduler_resume(void) {
    if (--pauses == 0 && !TAILQ_EMPTY(&dispatches)) scheduler_wake();
}
