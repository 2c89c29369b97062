#include "emulator/holds.h"

#include <search.h>
#include <stdlib.h>

static int compare_holds(const void *left, const void *right) {
    const struct hold *a = left, *b = right;
    return (a->allocation->base > b->allocation->base) -
           (a->allocation->base < b->allocation->base);
}

struct hold *holds_add(struct holds *holds, struct allocation *allocation) {
    struct hold **node =
        tfind(&(struct hold){.allocation = allocation}, &holds->tree, compare_holds);
    if (node) return *node;
    struct hold *hold = must_allocate(sizeof *hold);
    hold->allocation = allocation;
    allocation->users++;
    if (!tsearch(hold, &holds->tree, compare_holds)) report_exhaustion();
    return hold;
}

static void release_hold(void *item) {
    struct hold *hold = item;
    hold->allocation->users--;
    free(hold);
}

void holds_release(struct holds *holds) {
    tdestroy(holds->tree, release_hold);
    holds->tree = NULL;
}
