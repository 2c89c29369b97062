#include "ptx/table.h"

struct ptx_table_entry {
    const char *name;
    uint32_t length, hash;
    void *value;
};

static struct ptx_table_entry make_key(struct ptx_span name) {
    uint32_t hash = 2166136261u; /* FNV-1a */
    for (uint32_t i = 0; i < name.length; i++) hash = (hash ^ (uint8_t)name.text[i]) * 16777619u;
    return (struct ptx_table_entry){.name = name.text, .length = name.length, .hash = hash};
}

/* The key's entry, or the free one where it belongs. */
static struct ptx_table_entry *probe(const struct ptx_table *table, struct ptx_table_entry key) {
    for (size_t i = key.hash ^ key.hash >> 15;; i++) {
        struct ptx_table_entry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->name || (entry->hash == key.hash && entry->length == key.length &&
                             memcmp(entry->name, key.name, key.length) == 0))
            return entry;
    }
}

static void grow(struct arena *arena, struct ptx_table *table) {
    struct ptx_table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 16;
    table->entries = arena_alloc(arena, table->capacity * sizeof *table->entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].name) *probe(table, old.entries[i]) = old.entries[i];
}

void *ptx_table_get(const struct ptx_table *table, struct ptx_span name) {
    return table->count ? probe(table, make_key(name))->value : NULL;
}

void ptx_table_set(struct arena *arena, struct ptx_table *table, struct ptx_span name,
                   void *value) {
    if (2 * table->count >= table->capacity) grow(arena, table);
    struct ptx_table_entry key = make_key(name), *entry = probe(table, key);
    table->count += !entry->name;
    *entry = key;
    entry->value = value;
}
