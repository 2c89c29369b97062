/* Child processes. No shell runs, so every argument stays text. */
#pragma once

#include "support/arena.h"

#include <sys/types.h>

enum { PROCESS_KILLED = 128 };

/* Files for a child's standard streams; NULL keeps the parent's. */
struct redirection {
    const char *input, *output, *errors;
};

/* Starts `command`, whose first word is searched in PATH. Returns -1 with errno set on failure. */
pid_t process_start(string_list command, struct redirection streams);
/* Returns the exit status, PROCESS_KILLED plus the fatal signal, or -1 with errno set. */
int process_wait(pid_t child);
/* Both of the above. */
int process_run(string_list command, struct redirection streams);
