/* What `-Xptxas -v` prints. */
#pragma once

#include "support/file.h"
#include "support/ir.h"

/* One line for each kernel of a code object for ir->gpu, on standard error. */
bool usage_print(struct ir *ir, struct bytes code_object);
