/* Finds reads of device memory that no kernel, copy or fill has written. */
#include "emulator/fault.h"
#include "emulator/sanitizer/sanitizer.h"

#include <inttypes.h>
#include <string.h>

static unsigned char *flags_at(const struct allocation *allocation, uint64_t address) {
    return allocation && allocation->written ? allocation->written + (address - allocation->base)
                                             : NULL;
}

void sanitizer_note_copy(struct allocation *target, uint64_t to, const struct allocation *source,
                         uint64_t from, uint64_t size) {
    unsigned char *written = flags_at(target, to);
    const unsigned char *read = flags_at(source, from);
    if (written && read)
        memmove(written, read, size);
    else if (written)
        memset(written, 1, size);
}

static void report_read(const struct wave *wave, const struct isa_access *access, int lane) {
    LOCKED;
    if (!sanitizer_is_new(access->pc, 0)) return;
    struct report report;
    report_begin(&report, "uninitialized global %s of %u byte%s at 0x%" PRIx64,
                 fault_access_name(access->rights), access->size, access->size == 1 ? "" : "s",
                 access->addresses[lane]);
    fault_describe_site(report.stream, wave, lane, access->pc, access->mnemonic);
    allocation_describe_address(report.stream, access->addresses[lane]);
    report_end(&report);
}

void initcheck_observe(struct wave *wave, const struct isa_access *access) {
    EACH_LANE(lane, access) {
        const uint64_t address = access->addresses[lane];
        const struct mapping *mapping =
            mapping_find(wave->block->dispatch, address, access->rights);
        const struct allocation *allocation = mapping ? mapping->allocation : NULL;
        unsigned char *flags = flags_at(allocation, address);
        if (!flags || address - allocation->base >= allocation->size) continue;
        size_t size = lesser(access->size, allocation->base + allocation->size - address);
        /* A scalar load or an atomic may be wider than what the source asked for. */
        bool is_unset = access->scalar || access->atomic ? !memchr(flags, 1, size)
                                                         : memchr(flags, 0, size) != NULL;
        if (access->rights & ISA_READ && is_unset) report_read(wave, access, lane);
        if (access->rights & ISA_WRITE) memset(flags, 1, size);
    }
}
