// nvcc: -lcusolver
// The Jacobi, batched, generalized, partial and 64-bit routines. Vectors have no fixed phase, so
// each is put back into its equation.
// Recorded on an H200.
#include <complex>
#include <cusolverDn.h>
#include <stdio.h>
#include <vector>

using Exact = std::complex<double>;

constexpr auto VECTORS = CUSOLVER_EIG_MODE_VECTOR;
constexpr auto LOWER = CUBLAS_FILL_MODE_LOWER, UPPER = CUBLAS_FILL_MODE_UPPER;

static cusolverDnHandle_t handle;
static cusolverDnParams_t params;
static syevjInfo_t eigen_limits;
static gesvdjInfo_t singular_limits;
static int *info, size;
static size_t device_size, host_size;

template <class T> T *pinned(size_t count) {
    T *memory;
    cudaMallocHost(&memory, (count + 1) * sizeof(T));
    return memory;
}

template <class T> T *on_device(size_t count) {
    T *memory;
    cudaMalloc(&memory, (count + 1) * sizeof(T));
    return memory;
}

#define AREAS on_device<char>(device_size), device_size, pinned<char>(host_size), host_size, info

static void finish(const char *name, int status, int infos = 1) {
    printf("\n%s: status %d, info", name, status | cudaDeviceSynchronize());
    for (int i = 0; i < infos; i++) printf(" %d", info[i]), info[i] = -99;
}

// A dense matrix on the host, in which results are checked.
struct Host {
    int rows, columns;
    std::vector<Exact> of;

    template <class Element>
    Host(int rows, int columns, Element element) : rows(rows), columns(columns) {
        for (int i = 0; i < rows * columns; i++) of.push_back(element(i % rows, i / rows));
    }
    Exact operator()(int row, int column) const { return of[row + column * rows]; }
    Host adjoint() const {
        return {columns, rows, [&](int i, int j) { return conj((*this)(j, i)); }};
    }
    Host operator*(const Host &b) const {
        return {rows, b.columns, [&](int i, int j) {
                    Exact sum = 0;
                    for (int k = 0; k < columns; k++) sum += (*this)(i, k) * b(k, j);
                    return sum;
                }};
    }
    template <class Real> static Host diagonal(int rows, int columns, const Real *values) {
        return {rows, columns, [&](int i, int j) { return i != j ? 0 : values ? values[i] : 1; }};
    }
};

template <class X> struct Tests {
    using T = typename X::T;
    using Real = typename X::Real;
    static constexpr int parts = sizeof(T) / sizeof(Real);

    // Matrices that follow one another, with a row of padding. With a diagonal, they are Hermitian.
    struct Matrices {
        int rows, columns, ld;
        T *data;
        std::vector<Host> before;

        Matrices(int rows, int columns, int batch = 1, double diagonal = 0)
            : rows(rows), columns(columns), ld(rows + 1), data(pinned<T>(ld * columns * batch)) {
            static unsigned seed;
            auto draw = [] { return (seed = seed * 1664525 + 1013904223) / (1 << 22) / 512.0 - 1; };
            for (int item = 0; item < batch; item++) {
                Host a(rows, columns,
                       [&](int, int) { return Exact{draw(), parts == 2 ? draw() : 0}; });
                before.push_back(!diagonal ? a : Host(rows, rows, [&](int i, int j) {
                    return a(i, j) + conj(a(j, i)) + (i == j ? diagonal : 0);
                }));
                for (int i = 0; i < rows * columns; i++)
                    set(item, i % rows, i / rows, before[item].of[i]);
            }
        }
        T *of(int item) const { return data + item * ld * columns; }
        Real *at(int item, int i, int j) const { return (Real *)(of(item) + i + j * ld); }
        void set(int item, int i, int j, Exact value) {
            for (int k = 0; k < parts; k++) at(item, i, j)[k] = k ? value.imag() : value.real();
        }
        Host now(int item, int width) const {
            return {rows, width, [&](int i, int j) {
                        return Exact(at(item, i, j)[0], parts == 2 ? at(item, i, j)[1] : 0);
                    }};
        }
        void spoil_other_triangle(cublasFillMode_t uplo) {
            for (size_t item = 0; item < before.size(); item++)
                for (int i = 0; i < rows; i++)
                    for (int j = 0; j < i; j++) set(item, uplo ? i : j, uplo ? j : i, 99);
        }
    };

    static void compare(const char *name, const Host &a, const Host &b) {
        bool is_near = true;
        for (size_t i = 0; i < a.of.size(); i++)
            is_near &= abs(a.of[i] - b.of[i]) < (sizeof(Real) == 4 ? 2e-3 : 1e-11);
        printf(", %s %s", name, is_near ? "holds" : "FAILS");
    }

    static void show(const Real *values, int count) {
        printf(", values");
        for (int i = 0; i < count; i++) printf(" %.*f", sizeof(Real) == 4 ? 2 : 8, values[i]);
    }

    static void check_orthonormal(const Host &q) {
        compare("Q'Q = I", q.adjoint() * q, Host::diagonal<Real>(q.columns, q.columns, nullptr));
    }

    static void check_eigen(const Matrices &a, const Real *values, int count) {
        for (size_t item = 0; item < a.before.size(); item++, values += count) {
            Host v = a.now(item, count);
            show(values, count), check_orthonormal(v);
            compare("AV = VW", a.before[item] * v, v * Host::diagonal(count, count, values));
        }
    }

    static void check_singular(const Matrices &a, int item, const Real *values, Host u, Host v) {
        show(values, std::min(a.rows, a.columns)), check_orthonormal(u), check_orthonormal(v);
        compare("A = USV'", a.before[item],
                u * Host::diagonal(u.columns, v.columns, values) * v.adjoint());
    }

    static void jacobi_eigen(int n, cublasFillMode_t uplo, int batch) {
        Matrices a(n, n, batch, 0.5);
        a.spoil_other_triangle(uplo);
        Real *w = pinned<Real>(n * batch);
        if (batch == 1) {
            X::syevj_size(handle, VECTORS, uplo, n, a.data, a.ld, w, &size, eigen_limits);
            finish("syevj", X::syevj(handle, VECTORS, uplo, n, a.data, a.ld, w, on_device<T>(size),
                                     size, info, eigen_limits));
        } else {
            X::syevjBatched_size(handle, VECTORS, uplo, n, a.data, a.ld, w, &size, eigen_limits,
                                 batch);
            finish("syevjBatched",
                   X::syevjBatched(handle, VECTORS, uplo, n, a.data, a.ld, w, on_device<T>(size),
                                   size, info, eigen_limits, batch),
                   batch);
        }
        check_eigen(a, w, n);
    }

    static void partial_eigen(cusolverEigRange_t range) {
        Matrices a(6, 6, 1, 0.5);
        Real *w = pinned<Real>(6);
        int count = -1;
        X::syevdx_size(handle, VECTORS, range, LOWER, 6, a.data, a.ld, -1, 3, 2, 4, &count, w,
                       &size);
        finish("syevdx", X::syevdx(handle, VECTORS, range, LOWER, 6, a.data, a.ld, -1, 3, 2, 4,
                                   &count, w, on_device<T>(size), size, info));
        check_eigen(a, w, count);
    }

    static void generalized(cusolverEigType_t kind, cublasFillMode_t uplo, bool by_jacobi) {
        const int n = 4;
        Matrices a(n, n, 1, 0.5), b(n, n, 1, 9);
        a.spoil_other_triangle(uplo), b.spoil_other_triangle(uplo);
        Real *w = pinned<Real>(n);
        if (by_jacobi) {
            X::sygvj_size(handle, kind, VECTORS, uplo, n, a.data, a.ld, b.data, b.ld, w, &size,
                          eigen_limits);
            finish("sygvj", X::sygvj(handle, kind, VECTORS, uplo, n, a.data, a.ld, b.data, b.ld, w,
                                     on_device<T>(size), size, info, eigen_limits));
        } else {
            X::sygvd_size(handle, kind, VECTORS, uplo, n, a.data, a.ld, b.data, b.ld, w, &size);
            finish("sygvd", X::sygvd(handle, kind, VECTORS, uplo, n, a.data, a.ld, b.data, b.ld, w,
                                     on_device<T>(size), size, info));
        }
        Host A = a.before[0], B = b.before[0], v = a.now(0, n), vw = v * Host::diagonal(n, n, w);
        show(w, n);
        compare("the equation",
                (kind == 1   ? A
                 : kind == 2 ? A * B
                             : B * A) *
                    v,
                kind == 1 ? B * vw : vw);
        compare("the scale", kind == 3 ? v * v.adjoint() : v.adjoint() * B * v,
                kind == 3 ? B : Host::diagonal<Real>(n, n, nullptr));
    }

    static void indefinite_generalized() {
        Matrices a(4, 4, 1, 0.5), b(4, 4, 1, 9);
        Real *w = pinned<Real>(4);
        b.set(0, 2, 2, -1);
        X::sygvd_size(handle, CUSOLVER_EIG_TYPE_1, VECTORS, LOWER, 4, a.data, a.ld, b.data, b.ld, w,
                      &size);
        finish("indefinite sygvd", X::sygvd(handle, CUSOLVER_EIG_TYPE_1, VECTORS, LOWER, 4, a.data,
                                            a.ld, b.data, b.ld, w, on_device<T>(size), size, info));
    }

    static void jacobi_singular(int m, int n, bool is_thin, int batch) {
        const int k = std::min(m, n);
        Matrices a(m, n, batch), u(m, is_thin ? k : m, batch), v(n, is_thin ? k : n, batch);
        Real *s = pinned<Real>(k * batch);
        if (batch == 1) {
            X::gesvdj_size(handle, VECTORS, is_thin, m, n, a.data, a.ld, s, u.data, u.ld, v.data,
                           v.ld, &size, singular_limits);
            finish("gesvdj",
                   X::gesvdj(handle, VECTORS, is_thin, m, n, a.data, a.ld, s, u.data, u.ld, v.data,
                             v.ld, on_device<T>(size), size, info, singular_limits));
        } else {
            X::gesvdjBatched_size(handle, VECTORS, m, n, a.data, a.ld, s, u.data, u.ld, v.data,
                                  v.ld, &size, singular_limits, batch);
            finish("gesvdjBatched",
                   X::gesvdjBatched(handle, VECTORS, m, n, a.data, a.ld, s, u.data, u.ld, v.data,
                                    v.ld, on_device<T>(size), size, info, singular_limits, batch),
                   batch);
        }
        for (int item = 0; item < batch; item++)
            check_singular(a, item, s + item * k, u.now(item, u.columns), v.now(item, v.columns));
    }

    static void batched_cholesky(int n, cublasFillMode_t uplo) {
        Matrices a(n, n, 3, 2 * n), b(n, 1, 3);
        T **as = pinned<T *>(3), **bs = pinned<T *>(3);
        for (int item = 0; item < 3; item++) as[item] = a.of(2 - item), bs[item] = b.of(2 - item);
        a.set(0, n - 2, n - 2, -1);
        finish("potrfBatched", X::potrfBatched(handle, uplo, n, as, a.ld, info, 3), 3);
        finish("potrsBatched", X::potrsBatched(handle, uplo, n, 1, as, a.ld, bs, b.ld, info, 2));
        for (int item : {1, 2}) compare("AX = B", a.before[item] * b.now(item, 1), b.before[item]);
    }

    static void wide_factors() {
        Matrices a(5, 5, 1, 12), b(5, 2), tall(5, 3), tau(3, 1);
        cusolverDnXpotrf_bufferSize(handle, params, UPPER, 5, X::type, a.data, a.ld, X::type,
                                    &device_size, &host_size);
        finish("Xpotrf",
               cusolverDnXpotrf(handle, params, UPPER, 5, X::type, a.data, a.ld, X::type, AREAS));
        finish("Xpotrs", cusolverDnXpotrs(handle, params, UPPER, 5, 2, X::type, a.data, a.ld,
                                          X::type, b.data, b.ld, info));
        compare("AX = B", a.before[0] * b.now(0, 2), b.before[0]);
        cusolverDnXgeqrf_bufferSize(handle, params, 5, 3, X::type, tall.data, tall.ld, X::type,
                                    tau.data, X::type, &device_size, &host_size);
        finish("Xgeqrf", cusolverDnXgeqrf(handle, params, 5, 3, X::type, tall.data, tall.ld,
                                          X::type, tau.data, X::type, AREAS));
        show(tau.at(0, 0, 0), 3 * parts), show(tall.at(0, 0, 2), 5 * parts);
    }

    static void wide_spectra() {
        Matrices a(3, 3, 1, 0.5), some(4, 4, 1, 0.5), many(3, 3, 2, 0.5), tall(5, 3), vt(3, 3);
        Real *w = pinned<Real>(6), low = 0, high = 100;
        int64_t count = -1;
        const cudaDataType type = X::type, real = sizeof(Real) == 4 ? CUDA_R_32F : CUDA_R_64F;
        cusolverDnXsyevd_bufferSize(handle, params, VECTORS, LOWER, 3, type, a.data, a.ld, real, w,
                                    type, &device_size, &host_size);
        finish("Xsyevd", cusolverDnXsyevd(handle, params, VECTORS, LOWER, 3, type, a.data, a.ld,
                                          real, w, type, AREAS));
        check_eigen(a, w, 3);
        cusolverDnXsyevdx_bufferSize(handle, params, VECTORS, CUSOLVER_EIG_RANGE_V, UPPER, 4, type,
                                     some.data, some.ld, &low, &high, 0, 0, &count, real, w, type,
                                     &device_size, &host_size);
        finish("Xsyevdx", cusolverDnXsyevdx(handle, params, VECTORS, CUSOLVER_EIG_RANGE_V, UPPER, 4,
                                            type, some.data, some.ld, &low, &high, 0, 0, &count,
                                            real, w, type, AREAS));
        check_eigen(some, w, count);
        cusolverDnXsyevBatched_bufferSize(handle, params, VECTORS, LOWER, 3, type, many.data,
                                          many.ld, real, w, type, &device_size, &host_size, 2);
        finish("XsyevBatched",
               cusolverDnXsyevBatched(handle, params, VECTORS, LOWER, 3, type, many.data, many.ld,
                                      real, w, type, AREAS, 2),
               2);
        check_eigen(many, w, 3);
        cusolverDnXgesvd_bufferSize(handle, params, 'O', 'S', 5, 3, type, tall.data, tall.ld, real,
                                    w, type, nullptr, tall.ld, type, vt.data, vt.ld, type,
                                    &device_size, &host_size);
        finish("Xgesvd",
               cusolverDnXgesvd(handle, params, 'O', 'S', 5, 3, type, tall.data, tall.ld, real, w,
                                type, nullptr, tall.ld, type, vt.data, vt.ld, type, AREAS));
        check_singular(tall, 0, w, tall.now(0, 3), vt.now(0, 3).adjoint());
    }

    static void all() {
        jacobi_eigen(5, LOWER, 1), jacobi_eigen(4, UPPER, 3);
        partial_eigen(CUSOLVER_EIG_RANGE_I), partial_eigen(CUSOLVER_EIG_RANGE_V);
        generalized(CUSOLVER_EIG_TYPE_1, UPPER, false),
            generalized(CUSOLVER_EIG_TYPE_2, LOWER, true);
        generalized(CUSOLVER_EIG_TYPE_3, UPPER, false), indefinite_generalized();
        jacobi_singular(6, 3, true, 1), jacobi_singular(3, 5, true, 1),
            jacobi_singular(2, 4, false, 1);
        jacobi_singular(4, 3, false, 2), jacobi_singular(2, 3, false, 2);
        batched_cholesky(4, UPPER), batched_cholesky(34, LOWER);
        wide_factors(), wide_spectra();
    }
};

#define SIZED(X, name, real_name)                                                                  \
    static constexpr auto name = cusolverDn##X##real_name;                                         \
    static constexpr auto name##_size = cusolverDn##X##real_name##_bufferSize
#define ROUTINES(X, Sy, Type, RealType, code)                                                      \
    struct X {                                                                                     \
        using T = Type;                                                                            \
        using Real = RealType;                                                                     \
        static constexpr cudaDataType type = code;                                                 \
        static constexpr auto potrfBatched = cusolverDn##X##potrfBatched;                          \
        static constexpr auto potrsBatched = cusolverDn##X##potrsBatched;                          \
        SIZED(X, syevj, Sy##evj);                                                                  \
        SIZED(X, syevjBatched, Sy##evjBatched);                                                    \
        SIZED(X, syevdx, Sy##evdx);                                                                \
        SIZED(X, sygvd, Sy##gvd);                                                                  \
        SIZED(X, sygvj, Sy##gvj);                                                                  \
        SIZED(X, gesvdj, gesvdj);                                                                  \
        SIZED(X, gesvdjBatched, gesvdjBatched);                                                    \
    };
ROUTINES(S, sy, float, float, CUDA_R_32F)
ROUTINES(D, sy, double, double, CUDA_R_64F)
ROUTINES(C, he, cuComplex, float, CUDA_C_32F)
ROUTINES(Z, he, cuDoubleComplex, double, CUDA_C_64F)

static void show_report(cusolverStatus_t status, int sweeps, double residual) {
    printf(", report %d: %s, %s", status,
           sweeps == 1                 ? "one sweep"
           : sweeps > 1 && sweeps < 20 ? "some sweeps"
                                       : "no count",
           residual < 1e-12 ? "converged" : "not converged");
}

static void limits_and_reports(int max_sweeps) {
    const int n = 40;
    Tests<D>::Matrices a(n, n, 1, 0.5), b(n, n);
    double *w = pinned<double>(n), residual = 0;
    int sweeps = 0;
    const auto job = CUSOLVER_EIG_MODE_NOVECTOR;
    cusolverDnXsyevjSetMaxSweeps(eigen_limits, max_sweeps),
        cusolverDnXsyevjSetTolerance(eigen_limits, 1e-15);
    cusolverDnXgesvdjSetMaxSweeps(singular_limits, max_sweeps),
        cusolverDnXgesvdjSetTolerance(singular_limits, 1e-15);
    D::syevj_size(handle, job, LOWER, n, a.data, a.ld, w, &size, eigen_limits);
    finish("limited syevj", D::syevj(handle, job, LOWER, n, a.data, a.ld, w,
                                     on_device<double>(size), size, info, eigen_limits));
    cusolverDnXsyevjGetSweeps(handle, eigen_limits, &sweeps);
    cusolverStatus_t status = cusolverDnXsyevjGetResidual(handle, eigen_limits, &residual);
    show_report(status, sweeps, residual);
    D::gesvdj_size(handle, job, 1, n, n, b.data, b.ld, w, a.data, a.ld, a.data, a.ld, &size,
                   singular_limits);
    finish("limited gesvdj",
           D::gesvdj(handle, job, 1, n, n, b.data, b.ld, w, a.data, a.ld, pinned<double>(n * n), n,
                     on_device<double>(size), size, info, singular_limits));
    cusolverDnXgesvdjGetSweeps(handle, singular_limits, &sweeps);
    status = cusolverDnXgesvdjGetResidual(handle, singular_limits, &residual);
    show_report(status, sweeps, residual);
}

int main() {
    cusolverDeterministicMode_t mode;
    cusolverDnCreate(&handle), cusolverDnCreateParams(&params);
    cusolverDnCreateSyevjInfo(&eigen_limits), cusolverDnCreateGesvdjInfo(&singular_limits);
    cusolverDnXsyevjSetSortEig(eigen_limits, 1), cusolverDnXgesvdjSetSortEig(singular_limits, 1);
    cusolverDnGetDeterministicMode(handle, &mode);
    printf("mode %d", mode);
    cusolverDnSetDeterministicMode(handle, CUSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS);
    cusolverDnGetDeterministicMode(handle, &mode);
    printf(", then %d; options %d", mode,
           cusolverDnSetAdvOptions(params, CUSOLVERDN_GETRF, CUSOLVER_ALG_0));
    info = pinned<int>(3);
    Tests<S>::all(), Tests<D>::all(), Tests<C>::all(), Tests<Z>::all();
    limits_and_reports(1), limits_and_reports(50);
    printf("\n");
    return cusolverDnDestroySyevjInfo(eigen_limits) || cusolverDnDestroyGesvdjInfo(singular_limits);
}
