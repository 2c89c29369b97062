/* The handle, statuses, and the properties of the routines outside the generic API. */
#include "libraries/common/version.h"
#include "libraries/cusparse/matrix.h"

#include <stdlib.h>
#include <string.h>

cusparseStatus_t sparse_create(void *object, const void *contents, size_t size) {
    REQUIRE(object, INVALID_VALUE);
    void *copy = malloc(size);
    REQUIRE(copy, ALLOC_FAILED);
    memcpy(copy, contents, size);
    memcpy(object, (const void *)&copy, sizeof copy);
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t sparse_destroy(const void *object) {
    free((void *)object);
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseCreate(cusparseHandle_t *handle) {
    REQUIRE(cudaFree(NULL) == cudaSuccess, NOT_INITIALIZED);
    return sparse_create(handle, &(struct cusparseContext){0}, sizeof **handle);
}

cusparseStatus_t cusparseDestroy(cusparseHandle_t handle) {
    REQUIRE(handle, INVALID_VALUE);
    return sparse_destroy(handle);
}

cusparseStatus_t cusparseGetVersion(cusparseHandle_t handle, int *version) {
    REQUIRE(handle && version, INVALID_VALUE);
    *version = CUSPARSE_VERSION;
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseGetProperty(libraryPropertyType type, int *value) {
    REQUIRE(VERSION_GIVE_PART(CUSPARSE, type, value), INVALID_VALUE);
    return CUSPARSE_STATUS_SUCCESS;
}

#define STATUS(name, text) [CUSPARSE_STATUS_##name] = {"CUSPARSE_STATUS_" #name, text}
static const char *const statuses[][2] = {
    STATUS(SUCCESS, "success"),
    STATUS(NOT_INITIALIZED, "initialization error"),
    STATUS(ALLOC_FAILED, "out of memory"),
    STATUS(INVALID_VALUE, "invalid value"),
    STATUS(ARCH_MISMATCH, "architecture mismatch"),
    STATUS(MAPPING_ERROR, "texture memory mapping error"),
    STATUS(EXECUTION_FAILED, "kernel launch failure"),
    STATUS(INTERNAL_ERROR, "internal error"),
    STATUS(MATRIX_TYPE_NOT_SUPPORTED, "matrix type not supported"),
    STATUS(ZERO_PIVOT, "zero pivot"),
    STATUS(NOT_SUPPORTED, "operation not supported"),
    STATUS(INSUFFICIENT_RESOURCES, "insufficient resources"),
};

static const char *describe(cusparseStatus_t status, int column) {
    return status < sizeof statuses / sizeof *statuses ? statuses[status][column]
                                                       : "unrecognized error code";
}

const char *cusparseGetErrorName(cusparseStatus_t status) { return describe(status, 0); }
const char *cusparseGetErrorString(cusparseStatus_t status) { return describe(status, 1); }

#define SETTING(Name, Type, name, field, is_valid)                                                 \
    cusparseStatus_t cusparseSet##Name(cusparseHandle_t handle, Type name) {                       \
        REQUIRE(handle && (is_valid), INVALID_VALUE);                                              \
        handle->field = name;                                                                      \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }                                                                                              \
    cusparseStatus_t cusparseGet##Name(cusparseHandle_t handle, Type *name) {                      \
        REQUIRE(handle && name, INVALID_VALUE);                                                    \
        *name = handle->field;                                                                     \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }
SETTING(Stream, cudaStream_t, stream, stream, true)
SETTING(PointerMode, cusparsePointerMode_t, mode, pointer_mode,
        mode <= CUSPARSE_POINTER_MODE_DEVICE)

cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t *properties) {
    return sparse_create(properties, &(struct cusparseMatDescr){0}, sizeof **properties);
}

cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t properties) {
    return sparse_destroy(properties);
}

#define PROPERTY(Name, Value, last)                                                                \
    cusparseStatus_t cusparseSetMat##Name(cusparseMatDescr_t properties, Value value) {            \
        REQUIRE(properties && value <= last, INVALID_VALUE);                                       \
        properties->Name = value;                                                                  \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }                                                                                              \
    Value cusparseGetMat##Name(cusparseMatDescr_t properties) {                                    \
        return properties ? properties->Name : 0;                                                  \
    }
PROPERTY(Type, cusparseMatrixType_t, CUSPARSE_MATRIX_TYPE_TRIANGULAR)
PROPERTY(FillMode, cusparseFillMode_t, CUSPARSE_FILL_MODE_UPPER)
PROPERTY(DiagType, cusparseDiagType_t, CUSPARSE_DIAG_TYPE_UNIT)
PROPERTY(IndexBase, cusparseIndexBase_t, CUSPARSE_INDEX_BASE_ONE)
