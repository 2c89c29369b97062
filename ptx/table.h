/* Tables from names to pointers. */
#pragma once

#include "ptx/lexer.h"
#include "support/table.h"

/* NULL when absent. */
static inline void *ptx_table_get(const struct table *table, struct ptx_span name) {
    return table_get_pointer(table, (struct bytes){name.text, name.length});
}

static inline void ptx_table_set(struct arena *arena, struct table *table, struct ptx_span name,
                                 void *value) {
    table_set_pointer(arena, table, (struct bytes){name.text, name.length}, value);
}
