/* Precompiled headers for the start of a source: the prelude, and the system's and the toolkit's
 * headers that follow it. They are kept by a hash of their text and flags, up to a total size.
 * A cache that cannot be read or written only costs time. */
#pragma once

#include "frontend/clang/scratch.h"
#include "frontend/tokens/source.h"

/* The last token of the header. */
const struct token *header_cache_last_token(const struct source *source);
const char *header_cache_key(struct job *job, string_list settings, struct bytes text);
/* An open file stays whole, even if another compilation evicts it. */
bool header_cache_open(struct job *job, const char *key, struct scratch *header);
void header_cache_store(struct job *job, const char *key, struct bytes header);
