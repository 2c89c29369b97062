/* carmine's commands. Each takes the words after its name, and returns the exit status. */
#pragma once

#include "support/arena.h"

#include <stdbool.h>

int command_env(struct arena *arena, char **words);
int command_info(struct arena *arena, char **words);
int command_run(struct arena *arena, char **words);
int command_selftest(struct arena *arena, char **words);

enum { EXIT_USAGE = 2 };

/* Moves past the options. *gpus is what they or the environment ask to emulate, or NULL. */
bool read_emulate_option(char ***words, const char **gpus);
/* Says what is wrong with the command line, and returns EXIT_USAGE. */
int usage_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
