/* Instructions that Carmine refuses by name. */
#include "ptx/form.h"

#define HOPPER_COPY "it needs Hopper's tensor memory accelerator"
#define CLUSTERS "it needs Hopper's thread block clusters"

static const struct ptx_form forms[] = {
    {"cp.async.bulk", .refusal = HOPPER_COPY},
    {"cp.reduce.async.bulk", .refusal = HOPPER_COPY},
    {"tensormap", .refusal = HOPPER_COPY},
    {"st.bulk", .refusal = HOPPER_COPY},
    {"barrier.cluster", .refusal = CLUSTERS},
    {"mapa", .refusal = CLUSTERS},
    {"getctarank", .refusal = CLUSTERS},
    {"st.async", .refusal = CLUSTERS},
    {"red.async", .refusal = CLUSTERS},
    {"clusterlaunchcontrol", .refusal = CLUSTERS},
    {"istypep", .refusal = "opaque .texref, .samplerref and .surfref variables are lacking"},
    {"wgmma", .refusal = "it needs Hopper's warpgroup matrix unit"},
    {"setmaxnreg", .refusal = "it needs Hopper's register reallocation"},
    {"multimem", .refusal = "it needs NVLink's multicast memory"},
    {"tcgen05", .refusal = "it needs Blackwell's tensor memory"},
};
PTX_FAMILY(unsupported, "Refused by name", forms);
