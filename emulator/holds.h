/* The allocations that one packet or copy uses, which may not be freed meanwhile. */
#pragma once

#include "emulator/allocation.h"

/* A zeroed set is empty. */
struct holds {
    void *tree; /* of struct hold */
};

struct hold {
    struct allocation *allocation;
    uint64_t written_at; /* an address that a kernel wrote, or 0 */
};

struct hold *holds_add(struct holds *holds, struct allocation *allocation);
void holds_release(struct holds *holds);
