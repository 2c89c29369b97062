#include "support/table.h"

#include <stdint.h>
#include <string.h>

struct table_slot {
    struct bytes key;
    unsigned value;
};

static size_t hash_bytes(struct bytes key) {
    uint64_t hash = 0xcbf29ce484222325; /* FNV-1a */
    for (size_t i = 0; i < key.size; i++) hash = (hash ^ (uint8_t)key.data[i]) * 0x100000001b3;
    return hash ^ hash >> 32;
}

static struct table_slot *find_slot(const struct table *table, struct bytes key) {
    for (size_t i = hash_bytes(key);; i++) {
        struct table_slot *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->key.data) return slot;
        if (slot->key.size == key.size && memcmp(slot->key.data, key.data, key.size) == 0)
            return slot;
    }
}

static void grow(struct arena *arena, struct table *table) {
    struct table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 64;
    table->slots = arena_alloc(arena, table->capacity * sizeof *table->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key.data) *find_slot(table, old.slots[i].key) = old.slots[i];
}

unsigned table_get(const struct table *table, struct bytes key) {
    return table->capacity ? find_slot(table, key)->value : 0;
}

unsigned *table_at(struct arena *arena, struct table *table, struct bytes key) {
    if (2 * table->count >= table->capacity) grow(arena, table);
    struct table_slot *slot = find_slot(table, key);
    if (!slot->key.data) {
        slot->key = (struct bytes){arena_copy(arena, key.data, key.size), key.size};
        table->count++;
    }
    return &slot->value;
}
