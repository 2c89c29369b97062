/* The struct nested_facts of a module whose kernels launch kernels. */
#pragma once

#include "runtime/core/module.h"
#include "support/nested_abi.h"

struct facts {
    void *on_device;
    struct function **functions; /* in the order of `kernels` */
    /* A copy of what is on the device. */
    struct nested_facts device;
    struct nested_kernel kernels[];
};

/* Makes module->facts, or brings it up to date. */
cudaError_t facts_prepare(struct module *module);
/* Passes over NULL. */
void facts_release(struct facts *facts);
/* The kernel whose code starts at `entry`, or NULL. */
struct function *facts_function_at(const struct facts *facts, uint64_t entry);
