#include "runtime/core/function.h"

#include "include/cuda.h"
#include "runtime/core/overflow.h"
#include "support/occupancy.h"

#include <sys/param.h>

cudaError_t function_attribute(const struct function *function, int attribute, int *value) {
    VALID(value && (unsigned)attribute < CU_FUNC_ATTRIBUTE_MAX);
    const struct code_kernel *code = function->code;
    /* CUB chooses its tuning by the architecture that the loaded code was compiled for. */
    unsigned arch = function->module->code.module.arch;
    if (!arch) arch = function_device(function)->capability;
    const int values[CU_FUNC_ATTRIBUTE_MAX] = {
        [CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = code->max_threads,
        [CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES] = code->group_size,
        [CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES] = code->private_size,
        [CU_FUNC_ATTRIBUTE_NUM_REGS] = MAX(code->vgprs, 1),
        [CU_FUNC_ATTRIBUTE_PTX_VERSION] = arch,
        [CU_FUNC_ATTRIBUTE_BINARY_VERSION] = arch,
        [CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES] = function->max_dynamic_shared_size,
        [CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT] = function->carveout,
    };
    *value = values[attribute];
    return cudaSuccess;
}

cudaError_t function_set_attribute(struct function *function, int attribute, int value) {
    switch (attribute) {
    case cudaFuncAttributeMaxDynamicSharedMemorySize:
        VALID(value >= 0);
        if (overflow_is_needed(function, value)) TRY(overflow_check(function, value));
        function->max_dynamic_shared_size = value;
        return cudaSuccess;
    case cudaFuncAttributePreferredSharedMemoryCarveout:
        VALID(value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared);
        function->carveout = value;
        return cudaSuccess;
    default:
        VALID(attribute > cudaFuncAttributeClusterDimMustBeSet && attribute < cudaFuncAttributeMax);
        REQUIRE(!value, cudaErrorNotSupported, "clusters are not supported");
        return cudaSuccess;
    }
}

cudaError_t function_describe(const struct function *function,
                              struct cudaFuncAttributes *attributes) {
    *attributes = (struct cudaFuncAttributes){.sharedSizeBytes = function->code->group_size,
                                              .localSizeBytes = function->code->private_size};
    int *members[] = {[CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = &attributes->maxThreadsPerBlock,
                      [CU_FUNC_ATTRIBUTE_NUM_REGS] = &attributes->numRegs,
                      &attributes->ptxVersion,
                      &attributes->binaryVersion,
                      &attributes->cacheModeCA,
                      &attributes->maxDynamicSharedSizeBytes,
                      &attributes->preferredShmemCarveout};
    for (size_t i = 0; i < ARRAY_COUNT(members); i++)
        if (members[i]) TRY(function_attribute(function, i, members[i]));
    return cudaSuccess;
}

size_t function_dynamic_shared_size(const struct function *function, size_t asked) {
    bool borrows = function->module->code.module.features & DEVICE_FEATURE_BORROWS_WORD;
    return borrows && asked < sizeof(uint32_t) ? sizeof(uint32_t) : asked;
}

unsigned function_occupancy(const struct function *function, unsigned threads, size_t shared_size) {
    const struct device *device = function_device(function);
    if (shared_size > (size_t)function->max_dynamic_shared_size) return 0;
    /* More might run, but one is sure to, whatever registers the variant takes. */
    if (overflow_is_needed(function, shared_size))
        return MIN(occupancy_blocks(device->target.gpu, function->code, threads, 0), 1);
    return occupancy_blocks(device->target.gpu, function->code, threads,
                            function_dynamic_shared_size(function, shared_size));
}
