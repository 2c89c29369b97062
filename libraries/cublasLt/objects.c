/* Making cuBLASLt's objects, and their attributes. */
#include "libraries/cublasLt/objects.h"

#include <stdlib.h>
#include <string.h>

/* A table of these ends with a size of 0. */
struct field {
    int attribute;
    size_t offset, size;
};

static const struct field *find(const struct field *field, int attribute) {
    while (field->size && field->attribute != attribute) field++;
    return field;
}

static cublasStatus_t set(void *object, const struct field *field, const void *value, size_t size) {
    if (!field->size) return CUBLAS_STATUS_NOT_SUPPORTED;
    if (!object || !value || size != field->size) return CUBLAS_STATUS_INVALID_VALUE;
    memcpy((char *)object + field->offset, value, size);
    return CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t get(const void *object, const struct field *field, void *value, size_t size,
                          size_t *size_written) {
    if (!field->size) return CUBLAS_STATUS_NOT_SUPPORTED;
    if (!object || (size ? !value || size != field->size : !size_written))
        return CUBLAS_STATUS_INVALID_VALUE;
    if (size) memcpy(value, (const char *)object + field->offset, size);
    if (size_written) *size_written = field->size;
    return CUBLAS_STATUS_SUCCESS;
}

#define ROW(tag, attribute, Type, name) {attribute, offsetof(struct tag, name), sizeof(Type)},
#define LAYOUT_ROW(attribute, ...) ROW(layout, CUBLASLT_MATRIX_LAYOUT_##attribute, __VA_ARGS__)
#define MATMUL_ROW(attribute, ...) ROW(matmul, CUBLASLT_MATMUL_DESC_##attribute, __VA_ARGS__)
#define TRANSFORM_ROW(attribute, ...)                                                              \
    ROW(transform, CUBLASLT_MATRIX_TRANSFORM_DESC_##attribute, __VA_ARGS__)
#define PREFERENCE_ROW(attribute, ...)                                                             \
    ROW(preference, CUBLASLT_MATMUL_PREF_##attribute, __VA_ARGS__)
#define ALGORITHM_ROW(attribute, ...) ROW(algorithm, CUBLASLT_ALGO_CONFIG_##attribute, __VA_ARGS__)

#define ATTRIBUTES(name, Object, Attribute, tag, TAG)                                              \
    _Static_assert(sizeof(struct tag) <= sizeof(Object), "the caller makes room for it");          \
    static const struct field tag##_fields[] = {TAG##_FIELDS(TAG##_ROW){0}};                       \
    cublasStatus_t name##SetAttribute(Object *object, Attribute attribute, const void *value,      \
                                      size_t size) {                                               \
        return set(object, find(tag##_fields, attribute), value, size);                            \
    }                                                                                              \
    cublasStatus_t name##GetAttribute(const Object *object, Attribute attribute, void *value,      \
                                      size_t size, size_t *size_written) {                         \
        return get(object, find(tag##_fields, attribute), value, size, size_written);              \
    }

#define OBJECT(name, Attribute, tag, TAG, pairs, ...)                                              \
    ATTRIBUTES(name, name##Opaque_t, Attribute, tag, TAG)                                          \
    cublasStatus_t name##Init_internal(name##_t object,                                            \
                                       size_t size CARMINE_BLAS_PARAMETERS(pairs)) {               \
        if (!object) return CUBLAS_STATUS_INVALID_VALUE;                                           \
        if (size < sizeof(struct tag)) return CUBLAS_STATUS_ALLOC_FAILED;                          \
        *(struct tag *)object = (struct tag){__VA_ARGS__};                                         \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }                                                                                              \
    cublasStatus_t name##Create(name##_t *object CARMINE_BLAS_PARAMETERS(pairs)) {                 \
        if (!object) return CUBLAS_STATUS_INVALID_VALUE;                                           \
        *object = malloc(sizeof **object);                                                         \
        return *object ? name##Init(*object CARMINE_BLAS_ARGUMENTS(pairs))                         \
                       : CUBLAS_STATUS_ALLOC_FAILED;                                               \
    }                                                                                              \
    cublasStatus_t name##Destroy(name##_t object) {                                                \
        free(object);                                                                              \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }

OBJECT(cublasLtMatrixLayout, cublasLtMatrixLayoutAttribute_t, layout, LAYOUT, CARMINE_LT_LAYOUT,
       rows, columns, ld, .type = type, .batch = 1)
OBJECT(cublasLtMatmulDesc, cublasLtMatmulDescAttributes_t, matmul, MATMUL, CARMINE_LT_MATMUL,
       compute_type, scale_type, .fill_mode = CUBLAS_FILL_MODE_FULL,
       .epilogue = CUBLASLT_EPILOGUE_DEFAULT, .bias_type = TYPE_OF_D, .aux_type = TYPE_OF_D)
OBJECT(cublasLtMatrixTransformDesc, cublasLtMatrixTransformDescAttributes_t, transform, TRANSFORM,
       CARMINE_LT_TRANSFORM, .scale_type = scale_type)
OBJECT(cublasLtMatmulPreference, cublasLtMatmulPreferenceAttributes_t, preference, PREFERENCE, ,
       .kinds = UINT64_MAX, .reductions = CUBLASLT_REDUCTION_SCHEME_MASK, .a = 256, .b = 256,
       .c = 256, .d = 256)
ATTRIBUTES(cublasLtMatmulAlgoConfig, cublasLtMatmulAlgo_t, cublasLtMatmulAlgoConfigAttributes_t,
           algorithm, ALGORITHM)

/* A cuBLAS handle serves as one of these, so they are the same thing. */
cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle) {
    return cublasCreate_v2((cublasHandle_t *)handle);
}
cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
    return cublasDestroy_v2((cublasHandle_t)handle);
}
size_t cublasLtGetVersion(void) { return CUBLAS_VERSION; }
size_t cublasLtGetCudartVersion(void) { return cublasGetCudartVersion(); }
cublasStatus_t cublasLtGetProperty(libraryPropertyType type, int *value) {
    return cublasGetProperty(type, value);
}
const char *cublasLtGetStatusName(cublasStatus_t status) { return cublasGetStatusName(status); }
const char *cublasLtGetStatusString(cublasStatus_t status) { return cublasGetStatusString(status); }
