/* Every table of forms, in the manual's order. */
#include "ptx/form.h"

// clang-format off
#define FAMILIES(X) \
    X(integer) \
    X(bit) \
    X(select) \
    X(float) \
    X(float_sign) \
    X(float_approximate) \
    X(compare) \
    X(convert) \
    X(video) \
    X(mma) \
    X(wmma) \
    X(memory) \
    X(atomic) \
    X(async) \
    X(texture) \
    X(control) \
    X(warp) \
    X(unsupported)
// clang-format on

#define DECLARE(name) extern const struct ptx_family ptx_##name##_family;
FAMILIES(DECLARE)

#define ADDRESS(name) &ptx_##name##_family,
const struct ptx_family *const ptx_families[] = {FAMILIES(ADDRESS) NULL};
