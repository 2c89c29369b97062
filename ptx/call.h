#pragma once

#include "ptx/form.h"

/* call {(results),} function {, (arguments)} {, prototype or targets} */
ptx_lowering ptx_lower_call;
