/* Carries out a plan. Jobs write into a scratch folder, and products move into place only when all
 * have succeeded. The folder goes however the run ends, also on a signal. */
#pragma once

#include "driver/plan.h"

/* Returns the driver's exit status. */
int runner_run(struct arena *arena, struct diag *diag, const struct options *options,
               const struct survey *survey, struct plan plan);
/* For --dryrun. */
void runner_show(struct arena *arena, struct plan plan);
/* For --clean-targets. */
bool runner_clean(struct diag *diag, struct plan plan);
