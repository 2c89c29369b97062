#pragma once

#include "support/arena.h"

/* Gives the compiler's messages the shape that programs rely on when they read NVRTC's log: a blank
 * line ends each, and a missing header has NVIDIA's wording too. The compiler knows the program
 * `program_name` as `file_name`. */
const char *log_arrange(struct arena *arena, const char *log, const char *file_name,
                        const char *program_name);
