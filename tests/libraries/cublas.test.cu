// What the reference BLAS lacks: narrow types, batches, factors, cuBLASLt's epilogues, device
// scalars in a captured graph, and bad arguments.
// RUN: nvcc -x c++ -std=c++17 -I"$SOURCE" %s -lcublas -lcublasLt -o program
// RUN: for gpu in $GPUS; do LD_LIBRARY_PATH=$TOOLKIT/lib64 CARMINE_EMULATE=$gpu ./program; done
#include "tests/libraries/blas_arrays.h"

#include <algorithm>
#include <cmath>
#include <cublasLt.h>

static cublasHandle_t blas;
constexpr cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;

#define FINISH(call) CHECK(!(call) && !cudaDeviceSynchronize())

template <class In>
float product_at(const In *a, cublasOperation_t transa, const In *b, cublasOperation_t transb,
                 int ld, int k, int row, int column) {
    float sum = 0;
    for (int i = 0; i < k; i++)
        sum += float(a[transa ? i + row * ld : row + i * ld]) *
               float(b[transb ? column + i * ld : i + column * ld]);
    return sum;
}

// An odd leading dimension takes the path for rows that are not aligned.
template <class In, class Out, class Scale>
void test_gemm_ex(cudaDataType in, cudaDataType out, cublasComputeType_t compute, int m, int n,
                  int k, int ld, int form) {
    const cublasOperation_t transa = form & 1 ? T : N, transb = form & 2 ? T : N;
    Whole<In> a(ld * ld), b(ld * ld);
    Whole<Out> c(m * n);
    const std::vector<Out> old(c.data, c.data + m * n);
    const Scale alpha = Scale(2.0f), beta = Scale(-1.0f);
    FINISH(cublasGemmEx(blas, transa, transb, m, n, k, &alpha, a, in, ld, b, in, ld, &beta, c, out,
                        m, compute, CUBLAS_GEMM_DEFAULT));
    for (int i = 0; i < m * n; i++)
        CHECK(float(c.data[i]) ==
              2 * product_at<In>(a, transa, b, transb, ld, k, i % m, i / m) - float(old[i]));
}

void test_narrow_types() {
    test_gemm_ex<half, float, float>(CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F, 131, 37, 45, 136,
                                     0);
    test_gemm_ex<half, float, float>(CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F, 136, 24, 70, 136,
                                     2);
    test_gemm_ex<int8_t, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I, 48, 5, 64, 64, 0);
    test_gemm_ex<half, half, half>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F, 20, 130, 33, 131, 3);
    test_gemm_ex<half, half, float>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F, 40, 1, 33, 40, 1);
    test_gemm_ex<nv_bfloat16, nv_bfloat16, float>(CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F, 70,
                                                  9, 15, 72, 2);
    test_gemm_ex<int8_t, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I, 33, 40, 70, 80, 1);
    test_gemm_ex<int8_t, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I, 33, 1, 20, 36, 2);
    test_gemm_ex<int8_t, float, float>(CUDA_R_8I, CUDA_R_32F, CUBLAS_COMPUTE_32F, 7, 9, 20, 20, 0);
}

// So many matrices that floats take the large tiles. Each shares b.
void test_batches() {
    constexpr int ORDER = 65, SIZE = ORDER * ORDER, BATCH = 128;
    Whole<float> a(ORDER * (BATCH + 1)), b(2 * ORDER), c(SIZE * BATCH);
    const float one = 1, zero = 0;
    FINISH(cublasSgemmStridedBatched_64(blas, N, T, ORDER, ORDER, 2, &one, a, ORDER, ORDER, b,
                                        ORDER, 0, &zero, c, ORDER, SIZE, BATCH));
    for (int i = 0; i < SIZE * BATCH; i++)
        CHECK(c.data[i] == product_at<float>(a + i / SIZE * ORDER, N, b, T, ORDER, 2, i % ORDER,
                                             i % SIZE / ORDER));
}

struct Batch {
    static constexpr int COUNT = 2, ORDER = 35, SIZE = ORDER * ORDER;
    Whole<double> all{COUNT * SIZE};
    Managed<double *> each{COUNT};

    Batch() {
        for (int i = 0; i < COUNT; i++) each.data[i] = all + (COUNT - 1 - i) * SIZE;
    }
    void operator=(const Batch &other) { std::copy_n(other.all.data, COUNT * SIZE, all.data); }
};

void test_factors() {
    constexpr int n = Batch::ORDER, count = Batch::COUNT;
    Batch a, factors, b, x, result;
    Managed<int> pivots(n * count), info(count);
    const double one = 1, zero = 0;
    auto expect_product = [&](cublasOperation_t trans, auto wanted) {
        FINISH(cublasDgemmBatched(blas, trans, N, n, n, n, &one, a.each, n, x.each, n, &zero,
                                  result.each, n, count));
        for (int i = 0; i < count * n * n; i++) CHECK(fabs(result.all.data[i] - wanted(i)) < 1e-9);
    };
    factors = a;
    FINISH(cublasDgetrfBatched(blas, n, factors.each, n, pivots, info, count));
    CHECK(!info.data[0] && !info.data[1]);
    for (int i = 0; i < n * n; i++) CHECK(i % n <= i / n || fabs(factors.all.data[i]) <= 1);
    for (cublasOperation_t trans : {N, T}) {
        int problem = 1;
        x = b;
        FINISH(cublasDgetrsBatched(blas, trans, n, n, factors.each, n, pivots, x.each, n, &problem,
                                   count));
        CHECK(!problem);
        expect_product(trans, [&](int i) { return b.all.data[i]; });
    }
    auto identity = [](int i) { return i % n == i / n % n; };
    FINISH(cublasDgetriBatched(blas, n, factors.each, n, pivots, x.each, n, info, count));
    expect_product(N, identity);
    x = b;
    FINISH(cublasDmatinvBatched(blas, n, a.each, n, x.each, n, info, count));
    expect_product(N, identity);

    std::fill_n(a.each.data[1] + 4 * n, n, 0);
    FINISH(cublasDgetrfBatched(blas, n, a.each, n, pivots, info, count));
    CHECK(info.data[0] == 0 && info.data[1] == 5);
}

void test_elementwise() {
    Whole<float> a(40 * 20), b(20 * 40), x(40), c(20 * 40);
    const float two = 2, three = 3;
    FINISH(cublasSgeam(blas, T, N, 20, 40, &two, a, 40, &three, b, 20, c, 20));
    for (int i = 0; i < 20 * 40; i++)
        CHECK(c.data[i] == 2 * a.data[i / 20 + i % 20 * 40] + 3 * b.data[i]);
    FINISH(cublasSdgmm(blas, CUBLAS_SIDE_RIGHT, 20, 40, b, 20, x, -1, c, 20));
    for (int i = 0; i < 20 * 40; i++) CHECK(c.data[i] == b.data[i] * x.data[39 - i / 20]);

    double extremes[] = {3e300, -1, 4e300, -1}, back[2], norm;
    Managed<double> device(2);
    FINISH(cublasSetVector(2, sizeof(double), extremes, 2, device, 1));
    FINISH(cublasGetMatrix(1, 2, sizeof(double), device, 1, back, 1));
    FINISH(cublasDnrm2(blas, 2, device, 1, &norm));
    CHECK(back[1] == 4e300 && fabs(norm / 5e300 - 1) < 1e-15);
}

// The graph reads its scalar when it runs, and not when it was captured.
void test_capture() {
    constexpr int COUNT = 5000;
    Whole<float> x(COUNT), y(COUNT), scalar(1);
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t instance;
    CHECK(!cudaStreamCreate(&stream) && !cublasSetStream(blas, stream));
    CHECK(!cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));
    CHECK(!cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK(!cublasSdot(blas, COUNT, x, 1, x, 1, scalar) && !cublasSscal(blas, 1, scalar, y, 1));
    CHECK(!cudaStreamEndCapture(stream, &graph) && !cudaGraphInstantiate(&instance, graph, 0));
    std::fill_n(x.data, COUNT, 2), y.data[0] = 3;
    FINISH(cudaGraphLaunch(instance, stream));
    CHECK(y.data[0] == 3 * 4 * COUNT);
    CHECK(!cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST) && !cublasSetStream(blas, nullptr));
}

float gelu(double x) { return x / 2 * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))); }

// D is in rows, the others in columns.
struct Lt {
    static constexpr int n = 12;
    cublasLtHandle_t handle = (cublasLtHandle_t)blas;
    cublasLtMatmulDescOpaque_t product;
    cublasLtMatrixLayoutOpaque_t columns, rows;
    Whole<float> a{n * n}, b{n * n}, d{n * n}, aux{n * n}, bias{n};

    template <class Value> void set(cublasLtMatmulDescAttributes_t attribute, Value value) {
        CHECK(!cublasLtMatmulDescSetAttribute(&product, attribute, &value, sizeof value));
    }

    Lt() {
        const cublasLtOrder_t order = CUBLASLT_ORDER_ROW;
        CHECK(!cublasLtMatrixLayoutInit(&columns, CUDA_R_32F, n, n, n) &&
              !cublasLtMatrixLayoutInit(&rows, CUDA_R_32F, n, n, n));
        CHECK(!cublasLtMatrixLayoutSetAttribute(&rows, CUBLASLT_MATRIX_LAYOUT_ORDER, &order,
                                                sizeof order));
        CHECK(!cublasLtMatmulDescInit(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
        set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias.data);
        set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, aux.data);
        set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t(n));
    }

    cublasStatus_t multiply(cublasLtEpilogue_t epilogue) {
        const float alpha = 0.25f, beta = 0;
        set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
        return cublasLtMatmul(handle, &product, &alpha, a, &columns, b, &columns, &beta, nullptr,
                              &rows, d, &rows, nullptr, nullptr, 0, nullptr);
    }

    float plain(int i) { return product_at<float>(a, N, b, N, n, n, i % n, i / n) / 4; }
    float result(int i) { return d.data[i % n * n + i / n]; }
};

void test_epilogues() {
    Lt lt;
    constexpr int n = Lt::n;
    FINISH(lt.multiply(CUBLASLT_EPILOGUE_GELU_AUX_BIAS));
    for (int i = 0; i < n * n; i++)
        CHECK(lt.aux.data[i] == lt.plain(i) + lt.bias.data[i % n] &&
              fabs(lt.result(i) - gelu(lt.aux.data[i])) < 1e-5);
    FINISH(lt.multiply(CUBLASLT_EPILOGUE_DGELU_BGRAD));
    float sums[n] = {}, of_b[n] = {};
    for (int i = 0; i < n * n; i++) {
        const float slope = (gelu(lt.aux.data[i] + 0.01) - gelu(lt.aux.data[i] - 0.01)) / 0.02;
        CHECK(fabs(lt.result(i) - lt.plain(i) * slope) < 1e-3);
        sums[i % n] += lt.result(i), of_b[i / n] += lt.b.data[i];
    }
    for (int i = 0; i < n; i++) CHECK(fabs(lt.bias.data[i] - sums[i]) < 1e-4);
    FINISH(lt.multiply(CUBLASLT_EPILOGUE_BGRADB));
    CHECK(std::equal(of_b, of_b + n, lt.bias.data));
    CHECK(lt.multiply(CUBLASLT_EPILOGUE_DRELU) == CUBLAS_STATUS_NOT_SUPPORTED);

    cublasLtMatrixTransformDescOpaque_t transform;
    const float one = 1, zero = 0;
    CHECK(!cublasLtMatrixTransformDescInit(&transform, CUDA_R_32F));
    FINISH(cublasLtMatrixTransform(lt.handle, &transform, &one, lt.a, &lt.columns, &zero, nullptr,
                                   nullptr, lt.d, &lt.rows, nullptr));
    for (int i = 0; i < n * n; i++) CHECK(lt.result(i) == lt.a.data[i]);
}

void test_bad_arguments() {
    const float one = 1;
    float *none = nullptr;
    const cublasStatus_t invalid = CUBLAS_STATUS_INVALID_VALUE;
    CHECK(cublasSgemm(nullptr, N, N, 1, 1, 1, &one, none, 1, none, 1, &one, none, 1) ==
          CUBLAS_STATUS_NOT_INITIALIZED);
    CHECK(cublasSgemm(blas, N, N, 1, 1, -1, &one, none, 1, none, 1, &one, none, 1) == invalid);
    CHECK(cublasSgemm(blas, T, N, 1, 1, 2, &one, none, 1, none, 2, &one, none, 1) == invalid);
    CHECK(cublasSgemm(blas, N, N, 1, 1, 1, nullptr, none, 1, none, 1, &one, none, 1) == invalid);
    CHECK(cublasSgemv(blas, N, 1, 1, &one, none, 1, none, 0, &one, none, 1) == invalid);
    CHECK(cublasSsyr(blas, CUBLAS_FILL_MODE_FULL, 1, &one, none, 1, none, 1) == invalid);
    CHECK(cublasGemmEx(blas, N, N, 1, 1, 1, &one, none, CUDA_R_16F, 1, none, CUDA_R_32F, 1, &one,
                       none, CUDA_R_32F, 1, CUDA_R_32F,
                       CUBLAS_GEMM_DEFAULT) == CUBLAS_STATUS_NOT_SUPPORTED);
    CHECK(!cudaDeviceSynchronize());
}

// The NaN and the largest element fall to the same thread.
void test_search_past_nan() {
    Whole<float> x(600);
    int found;
    x.data[3] = NAN, x.data[259] = 1000;
    CHECK(!cublasIsamax(blas, 600, x, 1, &found) && found == 260);
    x.data[0] = NAN;
    CHECK(!cublasIsamax(blas, 600, x, 1, &found) && found == 1);
}

int main() {
    CHECK(!cublasCreate(&blas));
    test_search_past_nan();
    test_narrow_types();
    test_batches();
    test_factors();
    test_elementwise();
    test_epilogues();
    test_bad_arguments();
    test_capture();
}
