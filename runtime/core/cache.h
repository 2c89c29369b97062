/* The JIT's results, on disk (docs/runtime.md). The cache is only ever a help: when anything is
 * wrong with it, a read misses and a write is dropped. */
#pragma once

#include "support/file.h"

bool cache_read(struct arena *arena, struct bytes key, struct bytes *value);
void cache_write(struct bytes key, struct bytes value);
