// cuSOLVER against LAPACK, in all four types, on shapes around the panel's width and with padding.
// RUN: nvcc -arch=sm_86 -O1 -I"$SOURCE" %s -lcusolver -llapack -o program
// RUN: for gpu in $GPUS; do LD_LIBRARY_PATH=$TOOLKIT/lib64 CARMINE_EMULATE=$gpu ./program; done
#include "tests/harness/verify.h"

#include <complex>
#include <cusolverDn.h>
#include <random>

using Exact = std::complex<double>;
using In = const int &;

// Real problems are given to LAPACK as complex ones, whose results are then real.
extern "C" {
void zgetrf_(In m, In n, Exact *a, In lda, int *pivots, int &info);
void zgetrs_(const char *trans, In n, In nrhs, Exact *a, In lda, int *pivots, Exact *b, In ldb,
             int &info, size_t);
void zpotrf_(const char *uplo, In n, Exact *a, In lda, int &info, size_t);
void zpotrs_(const char *uplo, In n, In nrhs, Exact *a, In lda, Exact *b, In ldb, int &info,
             size_t);
void zgeqr2_(In m, In n, Exact *a, In lda, Exact *tau, Exact *work, int &info);
void zunm2r_(const char *side, const char *trans, In m, In n, In k, Exact *a, In lda, Exact *tau,
             Exact *c, In ldc, Exact *work, int &info, size_t, size_t);
void zung2r_(In m, In n, In k, Exact *a, In lda, Exact *tau, Exact *work, int &info);
void zheev_(const char *job, const char *uplo, In n, Exact *a, In lda, double *w, Exact *work,
            In lwork, double *rwork, int &info, size_t, size_t);
void zgesvd_(const char *jobu, const char *jobvt, In m, In n, Exact *a, In lda, double *s, Exact *u,
             In ldu, Exact *vt, In ldvt, Exact *work, In lwork, double *rwork, int &info, size_t,
             size_t);
}

constexpr int room = 8192;
static Exact lapack_work[room];
static double lapack_reals[room], lapack_values[room];
static int lapack_info, lapack_pivots[room];
static cusolverDnHandle_t handle;
static cudaStream_t stream;
static int *info, *pivots, size;

template <class T> T *pinned(size_t count) {
    T *memory;
    REQUIRE(!cudaMallocHost(&memory, (count + 1) * sizeof(T)));
    return memory;
}

// Every call is captured and then launched, so none may wait for its stream.
#define finish(call, ...) (begin_capture(), launch_captured(call, ##__VA_ARGS__))

static void begin_capture() {
    REQUIRE(!cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
}

static void launch_captured(cusolverStatus_t status, int expected_info = 0) {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    REQUIRE(!cudaStreamEndCapture(stream, &graph) && !cudaGraphInstantiate(&executable, graph, 0));
    REQUIRE(*info == -99 && !cudaGraphLaunch(executable, stream));
    REQUIRE(status == CUSOLVER_STATUS_SUCCESS && !cudaDeviceSynchronize() &&
            *info == expected_info);
    REQUIRE(!cudaGraphExecDestroy(executable) && !cudaGraphDestroy(graph));
    *info = -99;
}

// One matrix twice: for cuSOLVER in T, and for LAPACK. The padding must stay as it is.
template <class T, class Real> struct Pair {
    static constexpr int parts = sizeof(T) / sizeof(Real);
    int ld;
    std::vector<Exact> exact;
    T *data;

    Pair(int rows, int columns, double diagonal = 0)
        : ld(rows + 2), exact(ld * columns), data(pinned<T>(ld * columns)) {
        static std::mt19937 random(3);
        auto draw = [] { return random() % 2048 / 1024.0 - 1; };
        for (size_t i = 0; i < exact.size(); i++)
            set(i,
                diagonal && i % (ld + 1) == 0 ? diagonal : Exact(draw(), parts == 2 ? draw() : 0));
    }
    void set(size_t i, Exact value) {
        exact[i] = value;
        for (int part = 0; part < parts; part++)
            reinterpret_cast<Real *>(data)[i * parts + part] = part ? value.imag() : value.real();
    }
    Exact operator()(int row, int column) const {
        const Real *element = reinterpret_cast<Real *>(data + row + column * ld);
        return {element[0], parts == 2 ? element[1] : 0};
    }
    static bool is_near(Exact got, Exact want) {
        return std::abs(got - want) <=
               2000 * std::numeric_limits<Real>::epsilon() * (1 + std::abs(want));
    }
    void compare() const {
        for (size_t i = 0; i < exact.size(); i++)
            REQUIRE(is_near((*this)(i % ld, i / ld), exact[i]));
    }
    void expect_orthonormal(int rows, int columns) const {
        for (int p = 0; p < columns; p++)
            for (int q = 0; q < columns; q++) {
                Exact sum = 0;
                for (int row = 0; row < rows; row++) sum += conj((*this)(row, p)) * (*this)(row, q);
                REQUIRE(is_near(sum, p == q));
            }
    }
};

#define ROUTINES(X, Or, Sy, Type, RealType)                                                        \
    struct X {                                                                                     \
        using T = Type;                                                                            \
        using Real = RealType;                                                                     \
        static constexpr auto getrs = cusolverDn##X##getrs;                                        \
        static constexpr auto potrs = cusolverDn##X##potrs;                                        \
        NAME(X, getrf, getrf);                                                                     \
        NAME(X, potrf, potrf);                                                                     \
        NAME(X, geqrf, geqrf);                                                                     \
        NAME(X, ormqr, Or##mqr);                                                                   \
        NAME(X, orgqr, Or##gqr);                                                                   \
        NAME(X, syevd, Sy##evd);                                                                   \
        NAME(X, gesvd, gesvd);                                                                     \
    };
#define NAME(X, name, real_name)                                                                   \
    static constexpr auto name = cusolverDn##X##real_name;                                         \
    static constexpr auto name##_size = cusolverDn##X##real_name##_bufferSize
ROUTINES(S, or, sy, float, float)
ROUTINES(D, or, sy, double, double)
ROUTINES(C, un, he, cuComplex, float)
ROUTINES(Z, un, he, cuDoubleComplex, double)

template <class X> struct Tests {
    using T = typename X::T;
    using Real = typename X::Real;
    using Matrix = Pair<T, Real>;

    static T *work(cusolverStatus_t sized) {
        REQUIRE(sized == CUSOLVER_STATUS_SUCCESS);
        return pinned<T>(size - 1);
    }

    static void lu(int m, int n) {
        Matrix a(m, n);
        T *area = work(X::getrf_size(handle, m, n, a.data, a.ld, &size));
        finish(X::getrf(handle, m, n, a.data, a.ld, area, pivots, info));
        zgetrf_(m, n, a.exact.data(), a.ld, lapack_pivots, lapack_info);
        a.compare();
        REQUIRE(std::equal(pivots, pivots + std::min(m, n), lapack_pivots));
        for (int trans = 0; trans < 3 && m == n; trans++) {
            Matrix b(n, 3);
            finish(X::getrs(handle, cublasOperation_t(trans), n, 3, a.data, a.ld, pivots, b.data,
                            b.ld, info));
            for (size_t i = 0; i < a.exact.size(); i++) a.exact[i] = a(i % a.ld, i / a.ld);
            zgetrs_(&"NTC"[trans], n, 3, a.exact.data(), a.ld, pivots, b.exact.data(), b.ld,
                    lapack_info, 1);
            b.compare();
        }
    }

    static void cholesky(int n, cublasFillMode_t uplo) {
        Matrix a(n, n, 2 * n), b(n, 2);
        T *area = work(X::potrf_size(handle, uplo, n, a.data, a.ld, &size));
        finish(X::potrf(handle, uplo, n, a.data, a.ld, area, size, info));
        finish(X::potrs(handle, uplo, n, 2, a.data, a.ld, b.data, b.ld, info));
        zpotrf_(&"LU"[uplo], n, a.exact.data(), a.ld, lapack_info, 1);
        zpotrs_(&"LU"[uplo], n, 2, a.exact.data(), a.ld, b.exact.data(), b.ld, lapack_info, 1);
        a.compare(), b.compare();
        if (!n) return;
        Matrix indefinite(n, n, 2 * n);
        indefinite.set((n - 1) * (a.ld + 1), -1);
        finish(X::potrf(handle, uplo, n, indefinite.data, a.ld, area, size, info), n);
    }

    static void qr(int m, int n) {
        int k = std::min(m, n);
        Matrix a(m, n), tau(k, 1);
        T *area = work(X::geqrf_size(handle, m, n, a.data, a.ld, &size));
        finish(X::geqrf(handle, m, n, a.data, a.ld, tau.data, area, size, info));
        zgeqr2_(m, n, a.exact.data(), a.ld, tau.exact.data(), lapack_work, lapack_info);
        a.compare(), tau.compare();
        for (int form = 0; form < 4; form++) {
            auto side = cublasSideMode_t(form % 2);
            auto trans = cublasOperation_t(form / 2 * Matrix::parts);
            int rows = side ? 3 : m, columns = side ? m : 3;
            Matrix c(rows, columns);
            area = work(X::ormqr_size(handle, side, trans, rows, columns, k, a.data, a.ld, tau.data,
                                      c.data, c.ld, &size));
            finish(X::ormqr(handle, side, trans, rows, columns, k, a.data, a.ld, tau.data, c.data,
                            c.ld, area, size, info));
            zunm2r_(&"LR"[side], &"NC"[form / 2], rows, columns, k, a.exact.data(), a.ld,
                    tau.exact.data(), c.exact.data(), c.ld, lapack_work, lapack_info, 1, 1);
            c.compare();
        }
        area = work(X::orgqr_size(handle, m, k, k, a.data, a.ld, tau.data, &size));
        finish(X::orgqr(handle, m, k, k, a.data, a.ld, tau.data, area, size, info));
        zung2r_(m, k, k, a.exact.data(), a.ld, tau.exact.data(), lapack_work, lapack_info);
        a.compare();
    }

    static void eigen(int n, cublasFillMode_t uplo) {
        Matrix a(n, n, 0.5);
        Real *values = pinned<Real>(n);
        auto job = CUSOLVER_EIG_MODE_VECTOR;
        T *area = work(X::syevd_size(handle, job, uplo, n, a.data, a.ld, values, &size));
        finish(X::syevd(handle, job, uplo, n, a.data, a.ld, values, area, size, info));
        zheev_("V", &"LU"[uplo], n, a.exact.data(), a.ld, lapack_values, lapack_work, room,
               lapack_reals, lapack_info, 1, 1);
        for (int i = 0; i < n; i++) {
            Exact overlap = 0;
            for (int row = 0; row < n; row++) overlap += conj(a(row, i)) * a.exact[row + i * a.ld];
            REQUIRE(a.is_near(values[i], lapack_values[i]) && a.is_near(std::abs(overlap), 1));
        }
    }

    static void singular(int m, int n) {
        Matrix a(m, n), u(m, m), vt(n, n);
        for (int row = 0; row < m && n > 2; row++)
            a.set(row + a.ld, a.exact[row]); // lowers the rank
        std::vector<Exact> original = a.exact;
        Real *values = pinned<Real>(n);
        T *area = work(X::gesvd_size(handle, m, n, &size));
        finish(X::gesvd(handle, 'A', 'A', m, n, a.data, a.ld, values, u.data, u.ld, vt.data, vt.ld,
                        area, size, nullptr, info));
        zgesvd_("N", "N", m, n, a.exact.data(), a.ld, lapack_values, nullptr, 1, nullptr, 1,
                lapack_work, room, lapack_reals, lapack_info, 1, 1);
        u.expect_orthonormal(m, m), vt.expect_orthonormal(n, n);
        for (int column = 0; column < n; column++) {
            REQUIRE(a.is_near(values[column], lapack_values[column]));
            for (int row = 0; row < m; row++) {
                Exact sum = 0;
                for (int k = 0; k < n; k++) sum += u(row, k) * double(values[k]) * vt(k, column);
                REQUIRE(a.is_near(sum, original[row + column * a.ld]));
            }
        }
    }

    static void all() {
        lu(0, 0), lu(1, 1), lu(37, 37), lu(40, 7), lu(5, 70);
        qr(0, 0), qr(9, 4), qr(3, 6);
        for (cublasFillMode_t uplo : {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER})
            cholesky(0, uplo), cholesky(35, uplo), eigen(1, uplo), eigen(5 + uplo, uplo);
        eigen(0, CUBLAS_FILL_MODE_LOWER), singular(0, 0), singular(1, 1), singular(8, 5);
        REQUIRE(X::getrf(handle, 4, 4, nullptr, 3, nullptr, pivots, info) ==
                CUSOLVER_STATUS_INVALID_VALUE);
        REQUIRE(X::getrf_size(nullptr, 4, 4, nullptr, 4, &size) == CUSOLVER_STATUS_NOT_INITIALIZED);
    }
};

static void with_wide_sizes() {
    Pair<double, double> a(6, 6), b(6, 1);
    int64_t *wide = pinned<int64_t>(6);
    cusolverDnParams_t params;
    size_t device_size, host_size;
    REQUIRE(!cusolverDnCreateParams(&params));
    REQUIRE(!cusolverDnXgetrf_bufferSize(handle, params, 6, 6, CUDA_R_64F, a.data, a.ld, CUDA_R_64F,
                                         &device_size, &host_size));
    char *device_work = pinned<char>(device_size), *host_work = pinned<char>(host_size);
    finish(cusolverDnXgetrf(handle, params, 6, 6, CUDA_R_64F, a.data, a.ld, wide, CUDA_R_64F,
                            device_work, device_size, host_work, host_size, info));
    finish(cusolverDnXgetrs(handle, params, CUBLAS_OP_N, 6, 1, CUDA_R_64F, a.data, a.ld, wide,
                            CUDA_R_64F, b.data, b.ld, info));
    zgetrf_(6, 6, a.exact.data(), a.ld, lapack_pivots, lapack_info);
    zgetrs_("N", 6, 1, a.exact.data(), a.ld, lapack_pivots, b.exact.data(), b.ld, lapack_info, 1);
    b.compare();
    REQUIRE(std::equal(wide, wide + 6, lapack_pivots) && !cusolverDnDestroyParams(params));
}

// More items than one launch takes.
static void with_long_batch() {
    constexpr int batch = 65540;
    float *values = pinned<float>(batch), **items = pinned<float *>(batch);
    int *infos = pinned<int>(batch);
    for (int i = 0; i < batch; i++) *(items[i] = values + i) = i == batch - 2 ? -1 : 9;
    REQUIRE(!cusolverDnSpotrfBatched(handle, CUBLAS_FILL_MODE_LOWER, 1, items, 1, infos, batch));
    REQUIRE(!cudaDeviceSynchronize());
    for (int i = 0; i < batch; i++)
        REQUIRE(i == batch - 2 ? infos[i] == 1 : !infos[i] && values[i] == 3);
}

static void with_bad_spectra() {
    float *a = pinned<float>(4096);
    int count;
    const auto job = CUSOLVER_EIG_MODE_VECTOR;
    const auto lower = CUBLAS_FILL_MODE_LOWER;
    const cusolverStatus_t statuses[] = {
        cusolverDnSsyevd(handle, job, lower, 4, a, 4, a, a, 3, info),
        cusolverDnSsyevdx(handle, job, CUSOLVER_EIG_RANGE_I, lower, 4, a, 4, 0, 0, 2, 5, &count, a,
                          a, 4096, info),
        cusolverDnSsyevdx(handle, job, CUSOLVER_EIG_RANGE_V, lower, 4, a, 4, 1, 1, 0, 0, &count, a,
                          a, 4096, info),
        cusolverDnSsygvd(handle, CUSOLVER_EIG_TYPE_1, job, lower, 4, a, 4, a, 3, a, a, 4096, info),
        cusolverDnSsyevjBatched(handle, job, lower, 4, a, 4, a, a, 4096, info, nullptr, -1),
        cusolverDnSgesvd(handle, 'N', 'N', 2, 4, a, 2, a, a, 2, a, 4, a, 4096, nullptr, info),
        cusolverDnSgesvd(handle, 'O', 'O', 4, 4, a, 4, a, a, 4, a, 4, a, 4096, nullptr, info),
        cusolverDnSgesvd(handle, 'N', 'X', 4, 4, a, 4, a, a, 4, a, 4, a, 4096, nullptr, info),
        cusolverDnXsyevd(handle, nullptr, job, lower, 4, CUDA_R_32F, a, 4, CUDA_R_64F, a,
                         CUDA_R_32F, a, 4096, nullptr, 0, info),
    };
    for (cusolverStatus_t status : statuses) REQUIRE(status == CUSOLVER_STATUS_INVALID_VALUE);
}

int main() {
    cudaStream_t read;
    REQUIRE(!cusolverDnCreate(&handle) &&
            !cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    REQUIRE(!cusolverDnSetStream(handle, stream) && !cusolverDnGetStream(handle, &read) &&
            read == stream);
    info = pinned<int>(1), pivots = pinned<int>(room);
    *info = -99;
    Tests<S>::all(), Tests<D>::all(), Tests<C>::all(), Tests<Z>::all();
    // Several halvings, and columns that take several warps.
    Tests<D>::lu(110, 100), Tests<D>::cholesky(100, CUBLAS_FILL_MODE_UPPER);
    Tests<S>::eigen(35, CUBLAS_FILL_MODE_LOWER), Tests<Z>::singular(70, 6);
    with_wide_sizes(), with_long_batch(), with_bad_spectra();
    REQUIRE(!cusolverDnDestroy(handle));
}
