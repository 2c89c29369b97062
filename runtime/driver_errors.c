/* Needs no core, so the forwarding libraries hold it too. */
#include "include/cuda.h"
#include "runtime/errors.h"

static CUresult give(const char **result, const char *text) {
    if (result) *result = text;
    return result && text ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorName(CUresult error, const char **name) {
    return give(name, error_driver_name(error));
}
CUresult cuGetErrorString(CUresult error, const char **text) {
    return give(text, error_driver_text(error));
}
