/* A hash table from names to pointers, in an arena. A zeroed table is empty. */
#pragma once

#include "ptx/lexer.h"

struct ptx_table {
    struct ptx_table_entry *entries;
    size_t count, capacity;
};

/* NULL when absent. */
void *ptx_table_get(const struct ptx_table *table, struct ptx_span name);
/* Keeps the name's text, not a copy. */
void ptx_table_set(struct arena *arena, struct ptx_table *table, struct ptx_span name, void *value);
