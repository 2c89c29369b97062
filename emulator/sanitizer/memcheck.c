/* The emulator always checks global memory to the word. This checks the bytes in between, and
 * reports the misaligned accesses that compiled code finds. */
#include "emulator/fault.h"
#include "emulator/sanitizer/sanitizer.h"
#include "support/alignment_abi.h"

#include <inttypes.h>

bool memcheck_take_trap(const struct wave *wave) {
    const struct isa_event *event = isa_wave_event(wave->isa);
    if (event->code != ALIGNMENT_TRAP) return false;
    LOCKED;
    if (sanitizer_is_new(event->fault.pc, 0)) fault_report_memory(wave, &event->fault);
    return true;
}

void memcheck_observe(struct wave *wave, const struct isa_access *access) {
    /* Compiled code widens loads and atomics of single bytes to their word, but never stores. */
    const uint64_t certain = access->rights == ISA_WRITE ? access->size : 1;
    EACH_LANE(lane, access) {
        const uint64_t address = access->addresses[lane];
        const struct mapping *mapping =
            mapping_find(wave->block->dispatch, address, access->rights);
        const struct allocation *allocation = mapping ? mapping->allocation : NULL;
        if (!allocation || allocation->kind != ALLOCATION_POOL) continue;
        bool is_inside = address + certain <= allocation->base + allocation->size;
        bool faults_anyway = address + access->size > mapping->region.base + mapping->region.size;
        if (is_inside || faults_anyway) continue;
        LOCKED;
        if (!sanitizer_is_new(access->pc, 0)) return;
        struct report report;
        report_begin(&report, "out-of-bounds global %s of %u byte%s at 0x%" PRIx64,
                     fault_access_name(access->rights), access->size, access->size == 1 ? "" : "s",
                     address);
        fault_describe_site(report.stream, wave, lane, access->pc, access->mnemonic);
        allocation_describe_address(report.stream, address);
        report_end(&report);
    }
}
