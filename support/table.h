/* A hash table from byte strings to small numbers, or else to pointers. A zeroed table is empty. */
#pragma once

#include "support/file.h"

#include <stdint.h>

struct table {
    struct table_slot *slots;
    size_t count, capacity;
};

/* 0 for an absent key. */
unsigned table_get(const struct table *table, struct bytes key);
/* The key's value, which starts as 0 and moves with the next new key. The key is copied. */
unsigned *table_at(struct arena *arena, struct table *table, struct bytes key);

void *table_get_pointer(const struct table *table, struct bytes key);
void table_set_pointer(struct arena *arena, struct table *table, struct bytes key, void *pointer);

/* FNV-1a. The JIT's cache stores it, so it must not change. */
uint64_t table_hash(struct bytes key);
/* The hash of what gave `hash`, followed by `more`. */
uint64_t table_hash_on(uint64_t hash, struct bytes more);
