/* cuBLAS's entry points: handles, statuses, and a face on each routine for every precision. */
#include "libraries/common/version.h"
#include "libraries/cublas/routines.h"

#include <stdlib.h>

static struct call begin(cublasHandle_t handle, cudaDataType type, bool is_wide) {
    return (struct call){handle->Stream_v2,
                         handle->PointerMode_v2 == CUBLAS_POINTER_MODE_DEVICE,
                         type,
                         type,
                         is_wide ? CUDA_R_64I : CUDA_R_32I,
                         .batch = 1};
}

#define CARMINE_BLAS_ROUTINE(name, routine, pairs)                                                 \
    cublasStatus_t name(cublasHandle_t handle CARMINE_BLAS_PARAMETERS(pairs)) {                    \
        if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;                                         \
        struct call call = begin(handle, _CB_DATA_TYPE, _CB_IS_WIDE);                              \
        CALL_WITH(routine, &call CARMINE_BLAS_ARGUMENTS(pairs));                                   \
        return call.status;                                                                        \
    }
#define CALL_WITH(routine, ...) routine(__VA_ARGS__)
#include <carmine/blas/each.def>

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle) {
    if (!handle) return CUBLAS_STATUS_INVALID_VALUE;
    if (cudaFree(NULL)) return CUBLAS_STATUS_NOT_INITIALIZED;
    *handle = calloc(1, sizeof **handle);
    return *handle ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_ALLOC_FAILED;
}

static cublasStatus_t check(cublasHandle_t handle, bool is_valid) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    return is_valid ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INVALID_VALUE;
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
    cublasStatus_t status = check(handle, true);
    free(handle);
    return status;
}

#define IS_VALID_Stream_v2(value) true
#define IS_VALID_PointerMode_v2(value) ((value) <= CUBLAS_POINTER_MODE_DEVICE)
#define IS_VALID_AtomicsMode(value) ((value) <= CUBLAS_ATOMICS_ALLOWED)
#define IS_VALID_MathMode(value) ((value) < 2 * CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION)
#define IS_VALID_EmulationStrategy(value) ((value) <= CUBLAS_EMULATION_STRATEGY_EAGER)
#define IS_VALID_SmCountTarget(value) ((value) >= 0)

#define SETTING(name, Type)                                                                        \
    cublasStatus_t cublasSet##name(cublasHandle_t handle, Type value) {                            \
        cublasStatus_t status = check(handle, IS_VALID_##name(value));                             \
        if (!status) handle->name = value;                                                         \
        return status;                                                                             \
    }                                                                                              \
    cublasStatus_t cublasGet##name(cublasHandle_t handle, Type *value) {                           \
        cublasStatus_t status = check(handle, value);                                              \
        if (!status) *value = handle->name;                                                        \
        return status;                                                                             \
    }
CARMINE_BLAS_SETTINGS(SETTING)

cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t size) {
    (void)size;
    return check(handle, (uintptr_t)workspace % 256 == 0);
}

cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int *version) {
    (void)handle;
    if (version) *version = CUBLAS_VERSION;
    return version ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INVALID_VALUE;
}

cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value) {
    return VERSION_GIVE_PART(CUBLAS, type, value) ? CUBLAS_STATUS_SUCCESS
                                                  : CUBLAS_STATUS_INVALID_VALUE;
}

size_t cublasGetCudartVersion(void) { return CUDART_VERSION; }

#define STATUS(name, text) [name] = {#name, text}
static const struct {
    const char *name, *text;
} statuses[] = {
    STATUS(CUBLAS_STATUS_SUCCESS, "success"),
    STATUS(CUBLAS_STATUS_NOT_INITIALIZED, "there is no handle, or no GPU to make one for"),
    STATUS(CUBLAS_STATUS_ALLOC_FAILED, "memory ran out"),
    STATUS(CUBLAS_STATUS_INVALID_VALUE, "an argument is invalid"),
    STATUS(CUBLAS_STATUS_ARCH_MISMATCH, "the GPU lacks a feature"),
    STATUS(CUBLAS_STATUS_MAPPING_ERROR, "a copy to or from the GPU failed"),
    STATUS(CUBLAS_STATUS_EXECUTION_FAILED, "a kernel could not run"),
    STATUS(CUBLAS_STATUS_INTERNAL_ERROR, "an internal error"),
    STATUS(CUBLAS_STATUS_NOT_SUPPORTED, "the function or this use of it is not supported"),
    STATUS(CUBLAS_STATUS_LICENSE_ERROR, "a licence is missing"),
};

static bool is_status(cublasStatus_t status) {
    return status < sizeof statuses / sizeof *statuses && statuses[status].name;
}

const char *cublasGetStatusName(cublasStatus_t status) {
    return is_status(status) ? statuses[status].name : "<unknown>";
}
const char *cublasGetStatusString(cublasStatus_t status) {
    return is_status(status) ? statuses[status].text : "<unknown>";
}
