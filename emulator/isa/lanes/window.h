/* The steps of a memory instruction: address.c finds where in the host its lanes read or write,
 * and transfer.c moves the data. */
#pragma once

#include "emulator/isa/lanes/lanes.h"

/* How the lanes of each chunk lie. */
enum pattern { SCATTERED, SAME, CONSECUTIVE };

/* Lanes that all reach one piece of the host's memory. */
struct window {
    uint64_t lanes;
    uint8_t *host; /* NULL when they are beyond a buffer's bounds */
    enum isa_space space;
    enum pattern pattern;
    alignas(ROW_ALIGNMENT) lane_row offsets; /* from `host`; an idle lane's can be read too */
};

/* Each fills in a window for some `lanes`, or faults and returns false. */
bool HOST(locate_lds)(struct isa_wave *wave, const struct inst *inst, uint32_t offset,
                      struct window *window);
/* This one takes out the lanes that need another window, but never all. */
bool HOST(locate_memory)(struct isa_wave *wave, const struct inst *inst, struct window *window);
/* For a scalar load of *size bytes, which it lowers to what the region holds. NULL after a fault.
 */
const uint8_t *HOST(locate_uniform)(struct isa_wave *wave, const struct inst *inst,
                                    uint64_t address, unsigned *size);

/* `row` is the first register of the data. */
typedef void mover(struct isa_wave *wave, const struct inst *inst, const struct window *window,
                   uint32_t *row);
#define EACH_SIZE(X) X(1) X(2) X(4) X(8) X(12) X(16)
#define DECLARE_MOVERS(size) mover HOST(load_##size), HOST(store_##size);
EACH_SIZE(DECLARE_MOVERS)
