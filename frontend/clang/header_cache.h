/* Files that are kept by a hash of what they were made from, up to a total size. A cache that
 * cannot be read or written only costs time. */
#pragma once

#include "frontend/clang/scratch.h"

/* What the suffix of every entry starts with. */
#define HEADER_SUFFIX ".pch"

const char *header_cache_key(struct job *job, string_list settings, struct bytes text);
/* An open file stays whole, even if another compilation evicts it. */
bool header_cache_open(struct job *job, const char *key, const char *suffix, struct scratch *entry);
void header_cache_store(struct job *job, const char *key, const char *suffix, struct bytes entry);
