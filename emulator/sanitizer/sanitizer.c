#include "emulator/sanitizer/sanitizer.h"

#include "emulator/settings.h"
#include "emulator/source.h"

#include <execinfo.h>
#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FRAMES = 24 };

struct origin {
    int count;
    void *frames[MAX_FRAMES];
};

void sanitizer_track(struct allocation *allocation) {
    if (settings.tool == SANITIZER_NONE) return;
    allocation->origin = must_allocate(sizeof *allocation->origin);
    allocation->origin->count = backtrace(allocation->origin->frames, MAX_FRAMES);
    /* The host writes its own memory unseen. */
    if (settings.tool == SANITIZER_INITCHECK && allocation_is_vram(allocation))
        allocation->written = must_allocate(allocation->size);
}

void sanitizer_untrack(struct allocation *allocation) {
    free(allocation->written);
    allocation->written = NULL;
}

void sanitizer_describe_origin(FILE *stream, const struct allocation *allocation) {
    if (!allocation->origin) return;
    fputs("It was allocated at:\n", stream);
    source_print_host_frames(stream, allocation->origin->frames, allocation->origin->count);
}

static void report_if_leaked(void *item, void *unused) {
    (void)unused;
    const struct allocation *allocation = item;
    if (allocation->kind != ALLOCATION_POOL || allocation->is_freed || !allocation->user_data)
        return;
    struct report report;
    report_begin(&report, "leak of %" PRIu64 " bytes", allocation->size);
    fputs("Nothing freed ", report.stream);
    allocation_describe(report.stream, allocation);
    fputc('\n', report.stream);
    sanitizer_describe_origin(report.stream, allocation);
    report_end(&report);
}

void sanitizer_report_leaks(void) {
    if (settings.checks_leaks) allocations_visit(report_if_leaked, NULL);
}

enum { PAIR_SIZE = 2 * sizeof(uint64_t) };

static int compare_pairs(const void *a, const void *b) { return memcmp(a, b, PAIR_SIZE); }

bool sanitizer_is_new(uint64_t pc, uint64_t other_pc) {
    static void *seen;
    const uint64_t pair[] = {lesser(pc, other_pc), pc + other_pc - lesser(pc, other_pc)};
    if (tfind(pair, &seen, compare_pairs)) return false;
    if (!tsearch(memcpy(must_allocate(PAIR_SIZE), pair, PAIR_SIZE), &seen, compare_pairs))
        report_exhaustion();
    return true;
}

void sanitizer_observe(void *dispatch, void *wave, const struct isa_access *access) {
    (void)dispatch;
    if (settings.tool == SANITIZER_RACECHECK && access->space == ISA_LDS)
        racecheck_observe(wave, access);
    else if (settings.tool == SANITIZER_MEMCHECK && access->space == ISA_GLOBAL)
        memcheck_observe(wave, access);
    else if (settings.tool == SANITIZER_INITCHECK && access->space == ISA_GLOBAL)
        initcheck_observe(wave, access);
}
