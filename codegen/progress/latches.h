/* Keeps each loop in which threads meet in one piece while the optimiser runs. */
#pragma once

#include "support/ir.h"

void latches_pin(struct ir *ir);
void latches_release(struct ir *ir);
