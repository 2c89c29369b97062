#include "emulator/handle.h"

#include "emulator/machine.h"

#include <search.h>

static void *trees[HANDLE_KIND_COUNT];

static int compare_addresses(const void *a, const void *b) {
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

uint64_t handle_add(enum handle_kind kind, void *object) {
    if (!tsearch(object, &trees[kind], compare_addresses)) report_exhaustion();
    return (uintptr_t)object;
}

void handle_remove(enum handle_kind kind, void *object) {
    tdelete(object, &trees[kind], compare_addresses);
}

void *handle_find(enum handle_kind kind, uint64_t handle) {
    void **node = (void **)tfind(as_pointer(handle), &trees[kind], compare_addresses);
    return node ? *node : NULL;
}

void *handle_any(enum handle_kind kind) { return trees[kind] ? *(void **)trees[kind] : NULL; }
