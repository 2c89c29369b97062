/* Which warp operations must wait for their members in a kernel that has a scheduler. */
#pragma once

#include "codegen/progress/spin.h"

/* Those that the lanes of a warp can reach in different rounds. */
value_list meetings_needed(const struct cfg *cfg, spin_list spins);
