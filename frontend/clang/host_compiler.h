/* nvcc preprocesses with the host compiler, so a source must see that compiler's version, macros,
 * default standard and include folders, and those that a wrapper such as mpicxx adds. */
#pragma once

#include "frontend/job.h"

/* Fills the job's `standard`, `host_macros` and `host_folders`. The compiler also judges the job's
 * code flags: one that it does not know is an error. */
bool host_compiler_ask(struct job *job);
