/* The parts of a file's name. Every result lives in the arena or in the argument. */
#pragma once

#include "support/arena.h"

const char *path_base(const char *path);
/* Without the double quotes that callers add for the shell that NVIDIA's nvcc runs. */
const char *path_unquote(struct arena *arena, const char *path);
/* "." for a bare name. */
const char *path_folder(struct arena *arena, const char *path);
/* The path without its last suffix. */
const char *path_stem(struct arena *arena, const char *path);
