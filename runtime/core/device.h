/* The GPUs that the process may use. They are found on first use, never from a constructor. */
#pragma once

#include "runtime/core/rocr.h"
#include "support/gpu.h"

#include <stdatomic.h>

enum { MAX_DEVICES = 64 };
typedef uint64_t device_set; /* a bit for each ordinal */

struct device {
    int ordinal;
    hsa_agent_t agent;
    hsa_amd_memory_pool_t memory;
    struct gpu_target target;
    unsigned capability;
    struct cudaDeviceProp properties;
    size_t allocated;          /* by this process */
    _Atomic cudaError_t fault; /* HSA tells of one in a process's life, so no reset mends it */
    struct context *primary;
    struct operation *last_cooperative_launch;
};

extern struct platform {
    int device_count;
    struct device devices[MAX_DEVICES];
    hsa_agent_t agents[MAX_DEVICES]; /* of the devices */
    hsa_agent_t host;
    hsa_amd_memory_pool_t host_memory, kernarg_memory;
    bool is_forked, is_exiting;
    bool shares_memory; /* with another process, ever */
} platform;

/* Gives the same answer each time. */
cudaError_t platform_start(void);
/* The same, except that the driver API must have called cuInit. */
cudaError_t platform_require(void);

cudaError_t device_find(int ordinal, struct device **device);
static inline device_set device_bit(const struct device *device) {
    return (device_set)1 << device->ordinal;
}
bool device_can_reach(const struct device *device, const struct device *owner);
size_t device_available_memory(const struct device *device);
/* The most scratch memory that one thread can have. */
size_t device_max_stack_size(const struct device *device);

/* visibility.c: leaves in `platform` only the devices that the list names, in its order. */
cudaError_t platform_keep_visible(const char *list);
/* faults.c */
cudaError_t platform_watch_faults(void);

/* properties.c */
void device_read_properties(struct device *device);
/* Takes the driver API's numbers, of which the runtime API's are a part. */
cudaError_t device_attribute(const struct device *device, int attribute, int *value);

/* Declares `name`, or returns. */
#define FIND_DEVICE(name, ordinal)                                                                 \
    struct device *name;                                                                           \
    TRY(device_find(ordinal, &name))
