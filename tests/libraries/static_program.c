/* Runs a kernel of each static library. */
#include <cublasLt.h>
#include <cuda_runtime_api.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>

/* A program may use the names that the libraries use inside. */
int call_require, dense_lu, plan_make, arena_format;

#define REQUIRE(condition) require(condition, __LINE__)

static void require(int condition, int line) {
    if (condition) return;
    fprintf(stderr, "line %d failed\n", line);
    exit(1);
}

static void use_dense_libraries(float *x, int *info) {
    cublasHandle_t blas;
    cusolverDnHandle_t solver;
    const float four = 4;
    x[0] = 1;
    REQUIRE(cublasLtGetVersion() == CUBLAS_VERSION);
    REQUIRE(!cublasCreate(&blas) && !cublasSscal(blas, 1, &four, x, 1));
    REQUIRE(!cusolverDnCreate(&solver) &&
            !cusolverDnSpotrf(solver, CUBLAS_FILL_MODE_LOWER, 1, x, 1, NULL, 0, info));
    REQUIRE(!cudaDeviceSynchronize() && x[0] == 2);
}

int main(void) {
    float *x;
    int *n = NULL;
    REQUIRE(!cudaMallocHost((void **)&x, 4 * sizeof *x) && !cudaMallocHost((void **)&n, 8));
    use_dense_libraries(x, n);

    cufftHandle plan;
    x[1] = 3;
    REQUIRE(!cufftPlan1d(&plan, 2, CUFFT_R2C, 1) && !cufftExecR2C(plan, x, (cufftComplex *)x));
    REQUIRE(!cudaDeviceSynchronize() && x[0] == 5 && x[2] == -1);

    curandGenerator_t generator;
    REQUIRE(!curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
    REQUIRE(!curandGenerateUniform(generator, x, 1) && !cudaDeviceSynchronize() && x[0] < 1);

    cusparseHandle_t sparse;
    REQUIRE(!cusparseCreate(&sparse) && !cusparseCreateIdentityPermutation(sparse, 2, n));
    REQUIRE(!cudaDeviceSynchronize() && n[1] == 1);

    nvrtcProgram program;
    REQUIRE(!nvrtcCreateProgram(&program, "__global__ void empty() {}", NULL, 0, NULL, NULL));
    REQUIRE(!nvrtcCompileProgram(program, 0, NULL));
}
