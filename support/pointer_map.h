/* A hash map from addresses to numbers, in an arena. A zeroed map is empty. */
#pragma once

#include "support/arena.h"

#include <stdint.h>

struct pointer_map {
    struct pointer_map_slot *slots;
    size_t count, capacity;
};

/* 0 for a key that was never set. */
uintptr_t pointer_map_get(const struct pointer_map *map, const void *key);
void pointer_map_set(struct arena *arena, struct pointer_map *map, const void *key,
                     uintptr_t value);
