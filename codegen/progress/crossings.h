/* Branches whose sides may meet each other: each holds a warp operation of the same kind with the
 * same members. Most never part those members, but only the running kernel can tell. */
#pragma once

#include "codegen/progress/cfg.h"

struct crossing {
    unsigned branch;
    unsigned end;       /* where the sides have made all those meetings; or NO_BLOCK */
    value_list members; /* of the meetings; NULL stands for those in a called function */
};
typedef LIST(struct crossing) crossing_list;

/* The functions that hold a warp operation which can pair up, or call one that does. */
value_list crossings_meeting_functions(struct ir *ir);
crossing_list crossings_find(const struct cfg *cfg, value_list meeting_functions);
/* Whether a barrier or another operation of whole warps lies before the crossing's end. */
bool crossing_holds_aligned(const struct cfg *cfg, const struct crossing *crossing);
/* Emits, before its two-way branch, whether that parts the members of a meeting in any warp. */
LLVMValueRef crossing_build_test(const struct cfg *cfg, const struct crossing *crossing);
