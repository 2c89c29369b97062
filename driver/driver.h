/* What nvcc and clang++ do once their options are read: survey, plan, run. */
#pragma once

#include "driver/options.h"

/* Returns the exit status. With --run, a successful build becomes the program and never returns. */
int driver_run(struct arena *arena, struct diag *diag, const struct options *options);
