#include "emulator/copy.h"

#include "emulator/coherence.h"
#include "emulator/sanitizer/sanitizer.h"
#include "emulator/scheduler.h"
#include "emulator/signals.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <wchar.h>

#define LATENESS (2 * MILLISECOND)
enum { REORDER_WINDOW = 16 };

/* One side of a copy: rows of bytes. */
struct side {
    uint64_t address, pitch, slice;
    const struct allocation *first; /* NULL for pageable memory */
};

struct copy {
    struct side to, from;
    uint64_t width, height, depth;
    agent_set gpus; /* that must reach both sides */
    struct holds holds;
    uint64_t due;
    struct signal *completion;
    TAILQ_ENTRY(copy) link;
    uint32_t dependency_count;
    struct signal *dependencies[];
};

static TAILQ_HEAD(, copy) pending = TAILQ_HEAD_INITIALIZER(pending);
static unsigned moving;
static pthread_cond_t idle = PTHREAD_COND_INITIALIZER;
static bool is_profiling;

static uint64_t extent(const struct copy *copy, const struct side *side) {
    return (copy->depth - 1) * side->slice + (copy->height - 1) * side->pitch + copy->width;
}

_Noreturn static void refuse_address(const char *verb, uint64_t address, const char *why) {
    struct report report;
    report_begin(&report, "refused: a copy %s %#" PRIx64 ", %s", verb, address, why);
    allocation_describe_address(report.stream, address);
    report_end(&report);
    abort();
}

/* Checks and holds one side, which may span neighbouring virtual mappings. Only the blocking
 * functions take pageable memory. */
static void resolve(struct copy *copy, struct side *side, bool is_blocking) {
    const bool writes = side == &copy->to;
    const char *verb = writes ? "writes" : "reads";
    uint64_t size = extent(copy, side);
    if (is_blocking && !allocation_overlapping(side->address, size)) return;
    for (uint64_t at = side->address; at - side->address < size;) {
        struct allocation *allocation = allocation_find(at);
        if (!allocation) refuse_address(verb, at, "which is not live HSA memory");
        if (copy->gpus & ~(writes ? allocation->writers : allocation->readers))
            refuse_address(verb, at, "which a GPU that it names may not access");
        if (!is_blocking && !copy->gpus && allocation_is_vram(allocation))
            refuse_address(verb, at, "which is device memory, but it names no GPU");
        if (is_blocking && allocation->kind == ALLOCATION_VIRTUAL)
            refuse_address(verb, at,
                           "a virtual mapping, which hsa_memory_copy takes for the host's");
        if (at == side->address) side->first = allocation;
        holds_add(&copy->holds, allocation);
        at = allocation->base + allocation->size;
    }
}

/* Exporting an allocation moves its bytes, so a pending copy cannot keep this. */
static char *bytes_of(const struct side *side) {
    return side->first ? allocation_bytes(side->first, side->address) : as_pointer(side->address);
}

static void resolve_both(struct copy *copy, bool is_blocking) {
    resolve(copy, &copy->to, is_blocking);
    resolve(copy, &copy->from, is_blocking);
    uintptr_t to = (uintptr_t)bytes_of(&copy->to), from = (uintptr_t)bytes_of(&copy->from);
    if ((to > from ? to - from : from - to) < copy->width)
        refuse("a copy from %#" PRIx64 " to %#" PRIx64 " overlaps itself", copy->from.address,
               copy->to.address);
}

static uint64_t row_offset(const struct copy *copy, const struct side *side, uint64_t row) {
    return row / copy->height * side->slice + row % copy->height * side->pitch;
}

static void note_row(uint64_t to, uint64_t from, uint64_t width) {
    struct allocation *target = allocation_find(to), *source = allocation_find(from);
    if (source) coherence_check_copy(source, from, from + width);
    if (target) coherence_check_copy(target, to, to + width);
    if (target) coherence_note_copy(target, to, to + width);
    sanitizer_note_copy(target, to, source, from, width);
}

static void stop_moving(struct holds *holds) {
    machine_lock();
    if (--moving == 0) pthread_cond_broadcast(&idle);
    holds_release(holds);
}

static void move(struct copy *copy) {
    const uint64_t rows = copy->height * copy->depth;
    char *to = bytes_of(&copy->to), *from = bytes_of(&copy->from);
    for (uint64_t row = 0; row < rows; row++)
        note_row(copy->to.address + row_offset(copy, &copy->to, row),
                 copy->from.address + row_offset(copy, &copy->from, row), copy->width);
    moving++;
    machine_unlock();
    for (uint64_t row = 0; row < rows; row++)
        memmove(to + row_offset(copy, &copy->to, row), from + row_offset(copy, &copy->from, row),
                copy->width);
    stop_moving(&copy->holds);
    scheduler_note_change();
}

static bool is_due(const struct copy *copy, uint64_t now, uint64_t *deadline) {
    for (uint32_t i = 0; i < copy->dependency_count; i++) {
        struct signal_condition condition = signal_is_zero(copy->dependencies[i]);
        if (!signal_test(&condition, NULL, deadline)) return false;
    }
    const unsigned *uses = copy->completion->uses;
    if (now >= copy->due || uses[SIGNAL_WAITED] || uses[SIGNAL_GATES] || uses[SIGNAL_GATES_COPY])
        return true;
    *deadline = lesser(*deadline, copy->due);
    return false;
}

static void dequeue(struct copy *copy) {
    TAILQ_REMOVE(&pending, copy, link);
    for (uint32_t i = 0; i < copy->dependency_count; i++)
        signal_let_go(copy->dependencies[i], SIGNAL_GATES_COPY);
}

bool copies_run_one(uint64_t *deadline) {
    if (TAILQ_EMPTY(&pending)) return false;
    const uint64_t start = clock_now();
    struct copy *copy = NULL;
    unsigned looked_further = 0;
    /* Of those that are due, a later one goes first. */
    for (struct copy *each = TAILQ_FIRST(&pending); each && looked_further < REORDER_WINDOW;
         each = TAILQ_NEXT(each, link)) {
        looked_further += copy != NULL;
        if (is_due(each, start, deadline)) copy = each;
    }
    if (!copy) return false;
    dequeue(copy);
    move(copy);
    if (is_profiling) signal_set_times(copy->completion, TIMES_OF_COPY, start);
    signal_complete(copy->completion);
    free(copy);
    return true;
}

bool copies_are_pending(void) { return !TAILQ_EMPTY(&pending); }

void copies_wait_until_idle(void) {
    while (moving) machine_sleep(&idle, NEVER);
}

void copies_cancel_all(void) {
    copies_wait_until_idle();
    while (!TAILQ_EMPTY(&pending)) {
        struct copy *copy = TAILQ_FIRST(&pending);
        dequeue(copy);
        signal_let_go(copy->completion, SIGNAL_COMPLETES);
        holds_release(&copy->holds);
        free(copy);
    }
    is_profiling = false;
}

static hsa_status_t submit(const struct copy *shape, uint32_t dependency_count,
                           const hsa_signal_t *dependencies, hsa_signal_t completion_handle) {
    REQUIRE(!dependency_count == !dependencies, INVALID_ARGUMENT);
    struct signal *completion = signal_find(completion_handle);
    REQUIRE(completion, INVALID_SIGNAL);
    for (uint32_t i = 0; i < dependency_count; i++)
        REQUIRE(signal_find(dependencies[i]), INVALID_SIGNAL);
    /* As in ROCr, an empty copy succeeds and never signals. */
    if (!shape->width || !shape->height || !shape->depth) return HSA_STATUS_SUCCESS;

    struct copy *copy = must_allocate(sizeof *copy + dependency_count * sizeof(struct signal *));
    *copy = *shape;
    resolve_both(copy, false);
    for (; copy->dependency_count < dependency_count; copy->dependency_count++) {
        struct signal *dependency = signal_find(dependencies[copy->dependency_count]);
        signal_hold(dependency, SIGNAL_GATES_COPY);
        copy->dependencies[copy->dependency_count] = dependency;
    }
    if (completion->uses[SIGNAL_GATES_COPY])
        refuse("a copy depends on one that was submitted later, which can deadlock a DMA engine");
    signal_hold(completion, SIGNAL_COMPLETES);
    copy->completion = completion;
    copy->due = clock_now() + LATENESS;
    TAILQ_INSERT_TAIL(&pending, copy, link);
    scheduler_wake();
    return HSA_STATUS_SUCCESS;
}

static struct copy linear_copy(void *to, const void *from, size_t size) {
    return (struct copy){.to.address = (uintptr_t)to,
                         .from.address = (uintptr_t)from,
                         .width = size,
                         .height = 1,
                         .depth = 1};
}

hsa_status_t hsa_amd_memory_async_copy(void *dst, hsa_agent_t dst_agent, const void *src,
                                       hsa_agent_t src_agent, size_t size, uint32_t num_dep_signals,
                                       const hsa_signal_t *dep_signals,
                                       hsa_signal_t completion_signal) {
    ENTER();
    struct copy copy = linear_copy(dst, src, size);
    REQUIRE(dst && src, INVALID_ARGUMENT);
    REQUIRE(agent_set_from((hsa_agent_t[]){dst_agent, src_agent}, 2, &copy.gpus), INVALID_AGENT);
    copy.gpus &= all_gpus();
    return submit(&copy, num_dep_signals, dep_signals, completion_signal);
}

enum { BOTH_ENGINES = 3 };

NEWER_API(hsa_amd_memory_copy_engine_status, hsa_agent_t dst_agent, hsa_agent_t src_agent,
          uint32_t *free_engines) {
    ENTER();
    REQUIRE(agent_find(dst_agent) && agent_find(src_agent), INVALID_AGENT);
    REQUIRE(free_engines, INVALID_ARGUMENT);
    *free_engines = BOTH_ENGINES;
    return HSA_STATUS_SUCCESS;
}

NEWER_API(hsa_amd_memory_async_copy_on_engine, void *dst, hsa_agent_t dst_agent, const void *src,
          hsa_agent_t src_agent, size_t size, uint32_t num_dep_signals,
          const hsa_signal_t *dep_signals, hsa_signal_t completion_signal, uint32_t engine,
          bool forces_dma) {
    (void)forces_dma;
    REQUIRE(engine & BOTH_ENGINES, INVALID_ARGUMENT);
    return hsa_amd_memory_async_copy(dst, dst_agent, src, src_agent, size, num_dep_signals,
                                     dep_signals, completion_signal);
}

static bool side_of_rectangle(const hsa_pitched_ptr_t *rows, const hsa_dim3_t *offset,
                              const hsa_dim3_t *range, struct side *side) {
    if (!rows || !offset || ((uintptr_t)rows->base | rows->pitch | rows->slice) % 4) return false;
    *side = (struct side){(uintptr_t)rows->base + offset->z * rows->slice +
                              offset->y * rows->pitch + offset->x,
                          rows->pitch, rows->slice, NULL};
    if ((uint64_t)offset->x + range->x > rows->pitch) return false;
    return rows->slice ? ((uint64_t)offset->y + range->y) * rows->pitch <= rows->slice
                       : range->z <= 1;
}

hsa_status_t
hsa_amd_memory_async_copy_rect(const hsa_pitched_ptr_t *dst, const hsa_dim3_t *dst_offset,
                               const hsa_pitched_ptr_t *src, const hsa_dim3_t *src_offset,
                               const hsa_dim3_t *range, hsa_agent_t copy_agent,
                               hsa_amd_copy_direction_t dir, uint32_t num_dep_signals,
                               const hsa_signal_t *dep_signals, hsa_signal_t completion_signal) {
    ENTER();
    const struct agent *agent = agent_find(copy_agent);
    REQUIRE(agent && agent->gpu, INVALID_AGENT);
    REQUIRE(range && dir != hsaHostToHost, INVALID_ARGUMENT);
    struct copy copy = {
        .width = range->x, .height = range->y, .depth = range->z, .gpus = agent_bit(agent)};
    REQUIRE(side_of_rectangle(dst, dst_offset, range, &copy.to) &&
                side_of_rectangle(src, src_offset, range, &copy.from),
            INVALID_ARGUMENT);
    return submit(&copy, num_dep_signals, dep_signals, completion_signal);
}

hsa_status_t hsa_memory_copy(void *dst, const void *src, size_t size) {
    ENTER();
    REQUIRE(dst && src, INVALID_ARGUMENT);
    if (!size) return HSA_STATUS_SUCCESS;
    struct copy copy = linear_copy(dst, src, size);
    resolve_both(&copy, true);
    move(&copy);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_fill(void *ptr, uint32_t value, size_t count) {
    ENTER();
    REQUIRE(ptr && (uintptr_t)ptr % 4 == 0, INVALID_ARGUMENT);
    if (!count) return HSA_STATUS_SUCCESS;
    struct allocation *allocation = allocation_find((uintptr_t)ptr);
    REQUIRE(allocation && count <= (allocation->base + allocation->size - (uintptr_t)ptr) / 4,
            INVALID_ALLOCATION);
    /* ROCr falls back to memset on host memory that no GPU maps. */
    if (!(allocation->writers & all_gpus())) value = (value & 0xff) * 0x01010101;
    wchar_t *words = (wchar_t *)allocation_bytes(allocation, (uintptr_t)ptr);
    struct holds holds = {0};
    holds_add(&holds, allocation);
    note_row((uintptr_t)ptr, 0, count * 4);
    moving++;
    machine_unlock();
    wmemset(words, value, count);
    stop_moving(&holds);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_profiling_async_copy_enable(bool enable) {
    ENTER();
    is_profiling = enable;
    return HSA_STATUS_SUCCESS;
}
