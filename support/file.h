/* Whole files. A function that fails returns false with errno set. */
#pragma once

#include "support/arena.h"
#include "support/bytes.h"

#include <stdbool.h>

/* The contents live in the arena and are followed by a zero byte. */
bool file_read(struct arena *arena, const char *path, struct bytes *contents);
/* Writes beside `path` and renames, so that no reader ever sees a part. A path that is not a
 * regular file, such as /dev/null, is written in place; "-" is standard output. */
bool file_write(const char *path, struct bytes contents);
