#pragma once

#include "ptx/function.h"

/* Defines the variables and functions of a module's text. Reports the
 * first error outside an instruction to `ir->diag`, and returns false. */
bool ptx_define_items(struct ptx_unit *unit, const struct ptx_source *source,
                      const struct ptx_module *module);
