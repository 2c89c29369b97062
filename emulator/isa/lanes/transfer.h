/* The steps of a memory instruction: address.c finds where in the host each lane reads or writes,
 * and transfer.c moves the data. */
#pragma once

#include "emulator/isa/lanes/lanes.h"

#include <stdalign.h>

/* How the lanes of each chunk lie. Except when LOOSE, idle lanes can be read too. */
enum pattern { LOOSE, SCATTERED, SAME, CONSECUTIVE };

struct transfer {
    uint64_t lanes;              /* those that reach memory */
    uint64_t in_lds, in_scratch; /* those of them that do not reach global memory */
    unsigned size, rights;
    bool atomic;
    enum pattern pattern;
    alignas(64) uint64_t address[ROW];
    alignas(64) uintptr_t host[ROW];
};

/* Each completes a transfer whose fields before the arrays are set, or faults and returns false. */
bool HOST(locate_lds)(struct isa_wave *wave, const struct inst *inst, uint32_t offset,
                      struct transfer *transfer);
/* For FLAT, GLOBAL and SCRATCH. */
bool HOST(locate_flat)(struct isa_wave *wave, const struct inst *inst, struct transfer *transfer);
/* Takes the lanes that are beyond the buffer's bounds out of the transfer. */
bool HOST(locate_buffer)(struct isa_wave *wave, const struct inst *inst, struct transfer *transfer);

/* `flags` are the opcode's, and `row` is the first register of the data. */
void HOST(load_lanes)(const struct isa_wave *wave, uint32_t flags, struct transfer *transfer,
                      uint32_t *row);
void HOST(store_lanes)(struct isa_wave *wave, uint32_t flags, const struct transfer *transfer,
                       const uint32_t *row);

/* Copies `size` bytes to `out`; what lies past the end of the region is junk. */
bool HOST(load_uniform)(struct isa_wave *wave, const struct inst *inst, uint64_t address,
                        unsigned size, uint32_t *out);
