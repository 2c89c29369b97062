/* cuFFT: fast Fourier transforms in one to three dimensions. No transform is normalised. */
#pragma once

/* Programs test this to learn whether the library's types are declared. */
#define _CUFFT_H_

#include "cuComplex.h"
#include "driver_types.h"
#include "library_types.h"

#include <stddef.h>

#define CUFFT_VER_MAJOR 12
#define CUFFT_VER_MINOR 0
#define CUFFT_VER_PATCH 0
#define CUFFT_VER_BUILD 61
#define CUFFT_VERSION 12000

#define CUFFTAPI __attribute__((visibility("default")))

/* The sign of the exponent. */
#define CUFFT_FORWARD (-1)
#define CUFFT_INVERSE 1

#define CUFFT_PLAN_NULL (-1)

/* 10, 12 and 15 left CUDA in 13.0; older code still names them. */
typedef enum cufftResult_t {
    CUFFT_SUCCESS,
    CUFFT_INVALID_PLAN,
    CUFFT_ALLOC_FAILED,
    CUFFT_INVALID_TYPE,
    CUFFT_INVALID_VALUE,
    CUFFT_INTERNAL_ERROR,
    CUFFT_EXEC_FAILED,
    CUFFT_SETUP_FAILED,
    CUFFT_INVALID_SIZE,
    CUFFT_UNALIGNED_DATA,
    CUFFT_INCOMPLETE_PARAMETER_LIST,
    CUFFT_INVALID_DEVICE,
    CUFFT_PARSE_ERROR,
    CUFFT_NO_WORKSPACE,
    CUFFT_NOT_IMPLEMENTED,
    CUFFT_LICENSE_ERROR,
    CUFFT_NOT_SUPPORTED,
    CUFFT_MISSING_DEPENDENCY,
    CUFFT_NVRTC_FAILURE,
    CUFFT_NVJITLINK_FAILURE,
    CUFFT_NVSHMEM_FAILURE
} cufftResult;

/* R and C are real and complex in single precision, D and Z in double. */
typedef enum cufftType_t {
    CUFFT_C2C = 0x29,
    CUFFT_R2C = 0x2a,
    CUFFT_C2R = 0x2c,
    CUFFT_Z2Z = 0x69,
    CUFFT_D2Z = 0x6a,
    CUFFT_Z2D = 0x6c
} cufftType;

typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;

/* The four ways to state a transform. With null embeddings the data is dense. */
#define CARMINE_FFT_1D int nx, cufftType type, int batch
#define CARMINE_FFT_2D int nx, int ny, cufftType type
#define CARMINE_FFT_3D int nx, int ny, int nz, cufftType type
#define CARMINE_FFT_MANY(Size)                                                                     \
    int rank, Size *n, Size *inembed, Size istride, Size idist, Size *onembed, Size ostride,       \
        Size odist, cufftType type, Size batch

/* Plan is Create followed by MakePlan. GetSize and Estimate only tell the size of the work area. */
#define CARMINE_FFT_PLANNERS(suffix, ...)                                                          \
    cufftResult CUFFTAPI cufftPlan##suffix(cufftHandle *plan, __VA_ARGS__);                        \
    cufftResult CUFFTAPI cufftMakePlan##suffix(cufftHandle plan, __VA_ARGS__, size_t *work_size);  \
    cufftResult CUFFTAPI cufftGetSize##suffix(cufftHandle plan, __VA_ARGS__, size_t *work_size);   \
    cufftResult CUFFTAPI cufftEstimate##suffix(__VA_ARGS__, size_t *work_size);

#ifdef __cplusplus
extern "C" {
#endif

CARMINE_FFT_PLANNERS(1d, CARMINE_FFT_1D)
CARMINE_FFT_PLANNERS(2d, CARMINE_FFT_2D)
CARMINE_FFT_PLANNERS(3d, CARMINE_FFT_3D)
CARMINE_FFT_PLANNERS(Many, CARMINE_FFT_MANY(int))
cufftResult CUFFTAPI cufftMakePlanMany64(cufftHandle plan, CARMINE_FFT_MANY(long long),
                                         size_t *work_size);
cufftResult CUFFTAPI cufftGetSizeMany64(cufftHandle plan, CARMINE_FFT_MANY(long long),
                                        size_t *work_size);

cufftResult CUFFTAPI cufftCreate(cufftHandle *plan);
cufftResult CUFFTAPI cufftDestroy(cufftHandle plan);
cufftResult CUFFTAPI cufftGetSize(cufftHandle plan, size_t *work_size);
cufftResult CUFFTAPI cufftSetAutoAllocation(cufftHandle plan, int allocate);
cufftResult CUFFTAPI cufftSetWorkArea(cufftHandle plan, void *work_area);
cufftResult CUFFTAPI cufftSetStream(cufftHandle plan, cudaStream_t stream);

/* A complex-to-real transform may overwrite its input. */
cufftResult CUFFTAPI cufftExecC2C(cufftHandle plan, cufftComplex *in, cufftComplex *out,
                                  int direction);
cufftResult CUFFTAPI cufftExecR2C(cufftHandle plan, cufftReal *in, cufftComplex *out);
cufftResult CUFFTAPI cufftExecC2R(cufftHandle plan, cufftComplex *in, cufftReal *out);
cufftResult CUFFTAPI cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex *in, cufftDoubleComplex *out,
                                  int direction);
cufftResult CUFFTAPI cufftExecD2Z(cufftHandle plan, cufftDoubleReal *in, cufftDoubleComplex *out);
cufftResult CUFFTAPI cufftExecZ2D(cufftHandle plan, cufftDoubleComplex *in, cufftDoubleReal *out);

cufftResult CUFFTAPI cufftGetVersion(int *version);
cufftResult CUFFTAPI cufftGetProperty(libraryPropertyType property, int *value);

#ifdef __cplusplus
}
#endif
