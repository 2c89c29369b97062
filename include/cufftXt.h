/* cuFFT's plans that name their data types. Callbacks and several GPUs are not supported. */
#pragma once

#include "cufft.h"

#define CARMINE_FFT_TYPED                                                                          \
    int rank, long long *n, long long *inembed, long long istride, long long idist,                \
        cudaDataType input_type, long long *onembed, long long ostride, long long odist,           \
        cudaDataType output_type, long long batch, size_t *work_size, cudaDataType execution_type

#ifdef __cplusplus
extern "C" {
#endif

cufftResult CUFFTAPI cufftXtMakePlanMany(cufftHandle plan, CARMINE_FFT_TYPED);
cufftResult CUFFTAPI cufftXtGetSizeMany(cufftHandle plan, CARMINE_FFT_TYPED);
cufftResult CUFFTAPI cufftXtExec(cufftHandle plan, void *in, void *out, int direction);

#ifdef __cplusplus
}
#endif
