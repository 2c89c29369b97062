/* carmine's commands. Each takes the words after its name, and returns the exit status. */
#pragma once

#include "support/arena.h"

int command_env(struct arena *arena, char **words);
int command_info(struct arena *arena, char **words);
int command_run(struct arena *arena, char **words);

/* Says what is wrong with the command line, and returns the status for that. */
int usage_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
