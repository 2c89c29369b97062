/* Runs a kernel of each static library. */
#include "../harness/check.h"

#include <cublasLt.h>
#include <cuda_runtime_api.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nvrtc.h>

/* A program may use the names that the libraries use inside. */
int call_require, dense_lu, plan_make, arena_format;

static void use_dense_libraries(float *x, int *info) {
    cublasHandle_t blas;
    cusolverDnHandle_t solver;
    const float four = 4;
    x[0] = 1;
    CHECK(cublasLtGetVersion() == CUBLAS_VERSION);
    CHECK(!cublasCreate(&blas) && !cublasSscal(blas, 1, &four, x, 1));
    CHECK(!cusolverDnCreate(&solver) &&
          !cusolverDnSpotrf(solver, CUBLAS_FILL_MODE_LOWER, 1, x, 1, NULL, 0, info));
    CHECK(!cudaDeviceSynchronize() && x[0] == 2);
}

int main(void) {
    float *x;
    int *n = NULL;
    CHECK(!cudaMallocHost((void **)&x, 4 * sizeof *x) && !cudaMallocHost((void **)&n, 8));
    use_dense_libraries(x, n);

    cufftHandle plan;
    x[1] = 3;
    CHECK(!cufftPlan1d(&plan, 2, CUFFT_R2C, 1) && !cufftExecR2C(plan, x, (cufftComplex *)x));
    CHECK(!cudaDeviceSynchronize() && x[0] == 5 && x[2] == -1);

    curandGenerator_t generator;
    CHECK(!curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
    CHECK(!curandGenerateUniform(generator, x, 1) && !cudaDeviceSynchronize() && x[0] < 1);

    cusparseHandle_t sparse;
    CHECK(!cusparseCreate(&sparse) && !cusparseCreateIdentityPermutation(sparse, 2, n));
    CHECK(!cudaDeviceSynchronize() && n[1] == 1);

    nvrtcProgram program;
    CHECK(!nvrtcCreateProgram(&program, "__global__ void empty() {}", NULL, 0, NULL, NULL));
    CHECK(!nvrtcCompileProgram(program, 0, NULL));
}
