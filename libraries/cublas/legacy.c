/* The interface of cublas.h: each routine calls its newer form with the process's one handle. */
#include <cublas.h>

#include "libraries/cublas/call.h"

#include <ctype.h>
#include <stdatomic.h>
#include <string.h>

static _Atomic(cudaStream_t) kernel_stream;
static _Atomic cublasStatus_t last_error;

#define HANDLE (&(struct cublasContext){.Stream_v2 = kernel_stream})

static void note(cublasStatus_t status) {
    if (status) last_error = status;
}

cublasStatus_t cublasInit(void) {
    return cudaFree(NULL) ? CUBLAS_STATUS_NOT_INITIALIZED : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasShutdown(void) { return cublasSetKernelStream(NULL); }

cublasStatus_t cublasGetError(void) { return atomic_exchange(&last_error, CUBLAS_STATUS_SUCCESS); }

cublasStatus_t cublasGetVersion(int *version) { return cublasGetVersion_v2(HANDLE, version); }

cublasStatus_t cublasAlloc(int count, int element_size, void **memory) {
    if (count <= 0 || element_size <= 0 || !memory) return CUBLAS_STATUS_INVALID_VALUE;
    return cudaMalloc(memory, (size_t)count * element_size) ? CUBLAS_STATUS_ALLOC_FAILED
                                                            : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasFree(void *memory) {
    return cudaFree(memory) ? CUBLAS_STATUS_INTERNAL_ERROR : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetKernelStream(cudaStream_t stream) {
    kernel_stream = stream;
    return CUBLAS_STATUS_SUCCESS;
}

/* The enumerator that a letter stands for in that parameter; -1, which no routine takes, if none.
 */
static int choice(const char *parameter, char letter) {
    static const struct {
        const char *parameter, *letters;
    } choices[] = {{"trans", "NTC"}, {"uplo", "LU"}, {"diag", "NU"}, {"side", "LR"}};
    for (size_t i = 0; letter && i < sizeof choices / sizeof *choices; i++) {
        const char *found = strchr(choices[i].letters, toupper((unsigned char)letter));
        if (found && strstr(parameter, choices[i].parameter))
            return (int)(found - choices[i].letters);
    }
    return -1;
}

// clang-format off
#define NEWER(name) _Generic(name, \
    char: choice(#name, _Generic(name, char: name, default: 0)), \
    float: &name, double: &name, cuComplex: &name, cuDoubleComplex: &name, \
    default: name)
// clang-format on
#define ARGUMENTS(pairs) CARMINE_BLAS_FINISH(ODD pairs)
#define ODD(Type, name) , NEWER(name) EVEN
#define EVEN(Type, name) , NEWER(name) ODD
#define ODD_END
#define EVEN_END
#define CALL_NEWER(name, ...) note(name##_v2(__VA_ARGS__))

#define CARMINE_BLAS_LEGACY(name, pairs, repeated)                                                 \
    void name(CARMINE_BLAS_LIST(pairs)) { CALL_NEWER(name, HANDLE ARGUMENTS(pairs repeated)); }
#define CARMINE_BLAS_LEGACY_RETURNING(Result, name, pairs)                                         \
    Result name(CARMINE_BLAS_LIST(pairs)) {                                                        \
        Result result = {0};                                                                       \
        CALL_NEWER(name, HANDLE ARGUMENTS(pairs), &result);                                        \
        return result;                                                                             \
    }
#include <carmine/blas/each.def>
