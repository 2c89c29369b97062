/* Which branches can part the lanes of a wavefront. LLVM's own analysis is out of the C API's
 * reach, and does not know that a wavefront may hold two warps. */
#pragma once

#include "codegen/progress/cfg.h"

struct branch {
    bool diverges;
    bool parts_lanes; /* it may send the lanes of one warp different ways */
    bool parts_warps; /* it may send two warps of one wavefront different ways */
};

/* Returns one for each block's terminator. */
const struct branch *divergence_of_branches(const struct cfg *cfg);
/* Maps each value that may differ between lanes, in blocks of any shape, to a number other than 0.
 */
struct pointer_map divergence_of_values(const struct cfg *cfg);
/* True when the condition tests a thread's place in its warp, so that it surely parts each warp. */
bool divergence_is_certain(struct ir *ir, LLVMValueRef condition);
