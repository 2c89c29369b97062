/* The handle, and the objects that hold options. */
#include "libraries/common/version.h"
#include "libraries/cusolver/entry.h"

#include <stdlib.h>

/* No option of it changes anything here. */
struct cusolverDnParams {
    char unused;
};

#define REQUIRE(condition)                                                                         \
    if (!(condition)) return CUSOLVER_STATUS_INVALID_VALUE

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *handle) {
    if (!handle || cudaFree(NULL)) return CUSOLVER_STATUS_NOT_INITIALIZED;
    *handle = calloc(1, sizeof **handle);
    if (*handle) (*handle)->mode = CUSOLVER_DETERMINISTIC_RESULTS;
    return *handle ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_ALLOC_FAILED;
}

cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle) {
    VALID(true);
    free(handle);
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream) {
    VALID(true);
    handle->stream = stream;
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t *stream) {
    VALID(stream);
    *stream = handle->stream;
    return CUSOLVER_STATUS_SUCCESS;
}

/* Results repeat in either mode. */
cusolverStatus_t cusolverDnSetDeterministicMode(cusolverDnHandle_t handle,
                                                cusolverDeterministicMode_t mode) {
    VALID(mode == CUSOLVER_DETERMINISTIC_RESULTS ||
          mode == CUSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS);
    handle->mode = mode;
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnGetDeterministicMode(cusolverDnHandle_t handle,
                                                cusolverDeterministicMode_t *mode) {
    VALID(mode);
    *mode = handle->mode;
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t *params) {
    REQUIRE(params);
    *params = calloc(1, sizeof **params);
    return *params ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_ALLOC_FAILED;
}

cusolverStatus_t cusolverDnDestroyParams(cusolverDnParams_t params) {
    free(params);
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnSetAdvOptions(cusolverDnParams_t params, cusolverDnFunction_t function,
                                         cusolverAlgMode_t algorithm) {
    REQUIRE(params && (unsigned)function <= CUSOLVERDN_SYEVBATCHED &&
            (unsigned)algorithm <= CUSOLVER_ALG_2);
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverGetProperty(libraryPropertyType property, int *value) {
    REQUIRE(VERSION_GIVE_PART(CUSOLVER, property, value));
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverGetVersion(int *version) {
    if (version) *version = CUSOLVER_VERSION;
    return version ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_INVALID_VALUE;
}

enum { DEFAULT_MAX_SWEEPS = 100 };

struct jacobi jacobi_of(void *info, bool is_batched) {
    struct jacobi_info *own = info;
    if (!own) return (struct jacobi){.max_sweeps = DEFAULT_MAX_SWEEPS};
    own->was_batched = is_batched;
    struct jacobi jacobi = own->jacobi;
    if (jacobi.max_sweeps <= 0) jacobi.max_sweeps = DEFAULT_MAX_SWEEPS;
    if (is_batched) jacobi.report = NULL;
    return jacobi;
}

/* A kernel writes the report, so that no call waits until it is asked for. */
static struct jacobi_info *create_info(void) {
    struct jacobi_info *info = calloc(1, sizeof *info);
    void *report;
    if (!info || cudaHostAlloc(&report, sizeof(struct jacobi_report), cudaHostAllocPortable)) {
        free(info);
        return NULL;
    }
    info->jacobi.report = report;
    *info->jacobi.report = (struct jacobi_report){0};
    return info;
}

static cusolverStatus_t destroy_info(struct jacobi_info *info) {
    if (info) cudaFreeHost(info->jacobi.report);
    free(info);
    return CUSOLVER_STATUS_SUCCESS;
}

static cusolverStatus_t wait_for_report(cusolverDnHandle_t handle, const struct jacobi_info *info,
                                        const void *result) {
    VALID(info && result);
    if (info->was_batched) return CUSOLVER_STATUS_NOT_SUPPORTED;
    return cudaStreamSynchronize(handle->stream) ? CUSOLVER_STATUS_EXECUTION_FAILED
                                                 : CUSOLVER_STATUS_SUCCESS;
}

#define INFO(info) ((struct jacobi_info *)(info))
#define SETTER(name, Name, Type, field)                                                            \
    cusolverStatus_t cusolverDnX##name##Set##Name(name##Info_t info, Type field) {                 \
        REQUIRE(info);                                                                             \
        INFO(info)->jacobi.field = field;                                                          \
        return CUSOLVER_STATUS_SUCCESS;                                                            \
    }
#define GETTER(name, Name, Type, field)                                                            \
    cusolverStatus_t cusolverDnX##name##Get##Name(cusolverDnHandle_t handle, name##Info_t info,    \
                                                  Type *field) {                                   \
        cusolverStatus_t status = wait_for_report(handle, INFO(info), field);                      \
        if (!status) *field = INFO(info)->jacobi.report->field;                                    \
        return status;                                                                             \
    }
/* Values are always sorted, which is one of the orders that a caller who does not ask may get. */
#define JACOBI_INFO(name, Name)                                                                    \
    cusolverStatus_t cusolverDnCreate##Name##Info(name##Info_t *info) {                            \
        REQUIRE(info);                                                                             \
        *info = (name##Info_t)create_info();                                                       \
        return *info ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_ALLOC_FAILED;                     \
    }                                                                                              \
    cusolverStatus_t cusolverDnDestroy##Name##Info(name##Info_t info) {                            \
        return destroy_info(INFO(info));                                                           \
    }                                                                                              \
    cusolverStatus_t cusolverDnX##name##SetSortEig(name##Info_t info, int sorts) {                 \
        return info ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_INVALID_VALUE;                     \
    }                                                                                              \
    SETTER(name, Tolerance, double, tolerance)                                                     \
    SETTER(name, MaxSweeps, int, max_sweeps)                                                       \
    GETTER(name, Residual, double, residual)                                                       \
    GETTER(name, Sweeps, int, sweeps)
JACOBI_INFO(syevj, Syevj)
JACOBI_INFO(gesvdj, Gesvdj)
