/* Answers a running kernel's questions about addresses. An allocation that it touches is held
 * until it ends, so an answer stays true and each thread can remember it. */
#include "emulator/coherence.h"
#include "emulator/dispatch.h"
#include "emulator/settings.h"

enum { REMEMBERED = 64, WIDEST_ACCESS = 16 };

/* Aligned, because GCC 12's LeakSanitizer crashes on a library's thread-local storage that starts
 * 16 bytes into a page. */
static _Thread_local _Alignas(32) struct mapping remembered[REMEMBERED];
static _Thread_local unsigned remembered_count;

void mappings_forget(void) { remembered_count = 0; }

static bool allows(const struct allocation *allocation, const struct agent *gpu, unsigned rights) {
    return allocation && !allocation->is_freed &&
           (!(rights & ISA_READ) || allocation->readers & agent_bit(gpu)) &&
           (!(rights & ISA_WRITE) || allocation->writers & agent_bit(gpu));
}

/* Compiled code reaches the bytes at either end of an allocation through their whole word. An
 * access may also straddle two neighbouring virtual mappings. */
static uint64_t reachable_size(struct dispatch *dispatch, const struct allocation *allocation,
                               unsigned rights) {
    uint64_t end = allocation->base + allocation->size;
    struct allocation *next = allocation->kind == ALLOCATION_VIRTUAL ? allocation_find(end) : NULL;
    if (allows(next, dispatch->gpu, rights) && next->host == allocation->host + allocation->size) {
        holds_add(&dispatch->holds, next);
        return allocation->size + WIDEST_ACCESS;
    }
    return round_up(end, settings.bounds_granule) - allocation->base;
}

static bool look_up(struct dispatch *dispatch, uint64_t address, unsigned rights,
                    struct mapping *mapping) {
    union aql_packet *packet = &dispatch->packet->aql;
    if (address - (uintptr_t)packet < sizeof *packet) {
        *mapping = (struct mapping){{(uintptr_t)packet, sizeof *packet, packet, ISA_READ}, NULL};
        return rights == ISA_READ;
    }
    LOCKED;
    const uint64_t granule = settings.bounds_granule;
    struct allocation *allocation = allocation_overlapping(address / granule * granule, granule);
    if (!allows(allocation, dispatch->gpu, rights)) return false;
    struct hold *hold = holds_add(&dispatch->holds, allocation);
    if (rights & ISA_WRITE) hold->written_at = address;
    if (rights & ISA_READ)
        coherence_check_kernel_read(dispatch->gpu, dispatch->acquired_at, dispatch->started_at,
                                    allocation, address);
    if (allows(allocation, dispatch->gpu, ISA_READ)) rights |= ISA_READ;
    uint64_t before = allocation->base % granule;
    *mapping = (struct mapping){{allocation->base - before,
                                 reachable_size(dispatch, allocation, rights) + before,
                                 allocation->host - before, rights},
                                allocation};
    return true;
}

const struct mapping *mapping_find(struct dispatch *dispatch, uint64_t address, unsigned rights) {
    for (unsigned i = 0; i < lesser(remembered_count, REMEMBERED); i++) {
        const struct isa_region *region = &remembered[i].region;
        const struct allocation *allocation = remembered[i].allocation;
        uint64_t own_size = allocation && allocation->physical ? allocation->size : region->size;
        if (address - region->base < own_size && !(rights & ~region->rights)) return &remembered[i];
    }
    struct mapping found;
    if (!look_up(dispatch, address, rights, &found)) return NULL;
    struct mapping *slot = &remembered[remembered_count++ % REMEMBERED];
    *slot = found;
    return slot;
}

bool mapping_answer(void *dispatch, uint64_t address, unsigned rights, struct isa_region *region) {
    const struct mapping *mapping = mapping_find(dispatch, address, rights);
    if (mapping) *region = mapping->region;
    return mapping;
}
