#include "codegen/usage.h"

#include "support/demangle.h"
#include "support/occupancy.h"

bool usage_print(struct ir *ir, struct bytes code_object) {
    struct code_object object;
    const char *problem = code_object_read(ir->arena, code_object, &object);
    if (problem) return diag_error(ir->diag, NOWHERE, "internal: bad code object: %s", problem);
    LIST_EACH (kernel, object.kernels)
        fprintf(stderr,
                "carmine info    : '%s' for %s: %u VGPRs, %u SGPRs, %u spilled, %u bytes LDS, "
                "%u%s bytes scratch, occupancy %u of %u waves a SIMD\n",
                demangle(ir->arena, kernel->name), object.target, kernel->vgprs, kernel->sgprs,
                kernel->vgpr_spills + kernel->sgpr_spills, kernel->group_size, kernel->private_size,
                kernel->uses_dynamic_stack ? " or more" : "",
                occupancy_waves_per_simd(ir->gpu, kernel),
                occupancy_multiprocessor(ir->gpu).waves_per_simd);
    return true;
}
