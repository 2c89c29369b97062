/* What device code can ask about its device and its kernels. The runtime has written the answers
 * down beforehand. */
#include "codegen/library/nested.h"

typedef const GLOBAL struct nested_facts facts;
typedef const GLOBAL struct nested_kernel kernel;

__attribute__((noinline)) static facts *__carmine_opaque_nested_facts(const writer *from) {
    return (facts *)from->facts;
}

static inline facts *own_facts(void) { return __carmine_opaque_nested_facts(own_writer()); }

/* Null for an address that is no kernel's. */
__attribute__((noinline)) static kernel *__carmine_opaque_nested_kernel(facts *known,
                                                                        uint64_t entry) {
    for (uint32_t low = 0, high = known->kernel_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        kernel *found = (kernel *)(known->kernels + (uint64_t)middle * known->kernel_size);
        if (found->entry == entry) return found;
        if (found->entry < entry)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

__attribute__((noinline)) error __carmine_opaque_nested_check(const writer *from,
                                                              const struct nested_launch *launch) {
    facts *known = (facts *)from->facts;
    kernel *child = __carmine_opaque_nested_kernel(known, launch->entry);
    if (!child) return cudaErrorInvalidDeviceFunction;
    bool fits = launch->block[0] * launch->block[1] * launch->block[2] <= child->max_threads;
    for (int axis = 0; axis < 3; axis++)
        fits &= launch->grid[axis] - 1 < known->max_grid[axis] &&
                launch->block[axis] - 1 < known->max_block[axis];
    fits &= launch->shared_size <= child->max_dynamic_shared_size;
    return fits ? cudaSuccess : cudaErrorInvalidConfiguration;
}

static inline error give(int *place, int value) {
    if (place) *place = value;
    return require(place);
}

error cudaGetDevice(int *device) { return give(device, own_facts()->device); }
error cudaGetDeviceCount(int *count) { return give(count, own_facts()->device_count); }
error cudaRuntimeGetVersion(int *version) { return give(version, own_facts()->runtime_version); }

error cudaDeviceGetAttribute(int *value, unsigned attribute, unsigned device) {
    facts *known = own_facts();
    if (device != known->device) return leave(cudaErrorInvalidDevice);
    if (!attribute || attribute >= known->attribute_count) return leave(cudaErrorInvalidValue);
    return give(value, known->attributes[attribute]);
}

error cudaDeviceGetLimit(size_t *value, unsigned limit) {
    facts *known = own_facts();
    if (limit >= known->limit_count) return leave(cudaErrorUnsupportedLimit);
    if (value) *value = known->limits[limit];
    return require(value);
}

error cudaFuncGetAttributes(uint64_t *attributes, const void *address) {
    kernel *found = __carmine_opaque_nested_kernel(own_facts(), (uint64_t)address);
    if (!found) return leave(cudaErrorInvalidDeviceFunction);
    for (unsigned i = 0; attributes && i < sizeof found->attributes / sizeof *attributes; i++)
        attributes[i] = found->attributes[i];
    return require(attributes);
}

static inline uint32_t occupancy(facts *known, kernel *of, uint32_t threads, size_t shared_size) {
    if (threads > of->max_threads || shared_size > of->max_dynamic_shared_size) return 0;
    uint32_t blocks = of->occupancy[(threads - 1) / NESTED_OCCUPANCY_STEP];
    uint32_t granule = known->shared_granule;
    uint32_t granules = (of->static_shared_size + (uint32_t)shared_size + granule - 1) / granule;
    uint32_t room = granules ? known->shared_size / granule / granules : blocks;
    if (!room) room = 1; /* its shared memory may overflow */
    return room < blocks ? room : blocks;
}

error cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *address,
                                                             int threads, size_t shared_size,
                                                             unsigned flags) {
    enum { DISABLE_CACHING_OVERRIDE = 1 };
    facts *known = own_facts();
    kernel *found = __carmine_opaque_nested_kernel(known, (uint64_t)address);
    if (!found) return leave(cudaErrorInvalidDeviceFunction);
    if (threads <= 0 || flags > DISABLE_CACHING_OVERRIDE) return leave(cudaErrorInvalidValue);
    return give(blocks, occupancy(known, found, threads, shared_size));
}

error cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *address, int threads,
                                                    size_t shared_size) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, address, threads,
                                                                  shared_size, 0);
}
