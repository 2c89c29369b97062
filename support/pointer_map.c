#include "support/pointer_map.h"

struct pointer_map_slot {
    const void *key;
    uintptr_t value;
};

static struct pointer_map_slot *slot_for(const struct pointer_map *map, const void *key) {
    size_t index = (uintptr_t)key * 0x9e3779b97f4a7c15u >> 32;
    for (;; index++) {
        struct pointer_map_slot *slot = &map->slots[index & (map->capacity - 1)];
        if (!slot->key || slot->key == key) return slot;
    }
}

uintptr_t pointer_map_get(const struct pointer_map *map, const void *key) {
    return map->count ? slot_for(map, key)->value : 0;
}

static void grow(struct arena *arena, struct pointer_map *map) {
    struct pointer_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 16;
    map->slots = arena_alloc(arena, map->capacity * sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key) *slot_for(map, old.slots[i].key) = old.slots[i];
}

void pointer_map_set(struct arena *arena, struct pointer_map *map, const void *key,
                     uintptr_t value) {
    if (2 * map->count >= map->capacity) grow(arena, map);
    struct pointer_map_slot *slot = slot_for(map, key);
    map->count += !slot->key;
    *slot = (struct pointer_map_slot){key, value};
}
