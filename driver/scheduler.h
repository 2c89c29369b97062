/* Runs a plan's jobs, independent ones side by side. Messages come in the plan's order, and end
 * with those of the first job in that order that fails, however the jobs overtake each other. */
#pragma once

#include "driver/plan.h"

#include <signal.h>

/* SIGCHLD and `interrupts` must be blocked. One of `interrupts` stops the jobs, and is left
 * pending. Returns the driver's exit status. No child is left. */
int scheduler_run(struct arena *arena, struct diag *diag, const struct options *options,
                  const struct plan *plan, const sigset_t *interrupts);
/* The line that -v and --dryrun show. */
void scheduler_show(struct arena *arena, string_list command);
