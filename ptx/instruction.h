#pragma once

#include "ptx/function.h"

/* Lowers `function->statement`: matches it, tests its guard, reads its sources, emits its form and
 * writes its results. An error goes to `unit->error`. */
void ptx_lower_instruction(struct ptx_function *function);
