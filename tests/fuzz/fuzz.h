/* What each fuzz target defines. */
#pragma once

#include "support/diag.h"
#include "support/file.h"
#include "tests/harness/check.h"

#include <stdint.h>

/* Reads one input, with a new arena and messages that go nowhere. */
void fuzz(struct arena *arena, struct diag *diag, struct bytes input);
