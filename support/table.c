#include "support/table.h"

#include <string.h>

struct table_slot {
    struct bytes key;
    union {
        void *pointer;
        unsigned number;
    };
};

uint64_t table_hash_on(uint64_t hash, struct bytes more) {
    for (size_t i = 0; i < more.size; i++) hash = (hash ^ (uint8_t)more.data[i]) * 0x100000001b3;
    return hash;
}

uint64_t table_hash(struct bytes key) { return table_hash_on(0xcbf29ce484222325, key); }

static struct table_slot *find_slot(const struct table *table, struct bytes key) {
    uint64_t hash = table_hash(key);
    for (size_t i = hash ^ hash >> 32;; i++) {
        struct table_slot *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->key.data) return slot;
        if (slot->key.size == key.size && memcmp(slot->key.data, key.data, key.size) == 0)
            return slot;
    }
}

static void grow(struct arena *arena, struct table *table) {
    struct table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 16;
    table->slots = arena_alloc(arena, table->capacity * sizeof *table->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key.data) *find_slot(table, old.slots[i].key) = old.slots[i];
}

static struct table_slot *claim_slot(struct arena *arena, struct table *table, struct bytes key) {
    if (2 * table->count >= table->capacity) grow(arena, table);
    struct table_slot *slot = find_slot(table, key);
    if (!slot->key.data) {
        slot->key = (struct bytes){arena_copy(arena, key.data, key.size), key.size};
        table->count++;
    }
    return slot;
}

unsigned table_get(const struct table *table, struct bytes key) {
    return table->capacity ? find_slot(table, key)->number : 0;
}

unsigned *table_at(struct arena *arena, struct table *table, struct bytes key) {
    return &claim_slot(arena, table, key)->number;
}

void *table_get_pointer(const struct table *table, struct bytes key) {
    return table->capacity ? find_slot(table, key)->pointer : NULL;
}

void table_set_pointer(struct arena *arena, struct table *table, struct bytes key, void *pointer) {
    claim_slot(arena, table, key)->pointer = pointer;
}
