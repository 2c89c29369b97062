// cuBLAS against Debian's reference BLAS, in every precision, on random sizes, zero among them,
// with padded columns, increments of either sign, and every side, triangle and transposition.
// RUN: nvcc -x c++ -std=c++17 -I"$SOURCE" %s -lcublas -lblas -o program
// RUN: export LD_LIBRARY_PATH=$TOOLKIT/lib64
// RUN: for gpu in $GPUS; do SEED=${gpu#gfx} CARMINE_EMULATE=$gpu ./program; done
#include "tests/libraries/blas_arrays.h"

#include <complex>
#include <dlfcn.h>
#include <string>

static cublasHandle_t handle;

template <class T> constexpr bool is_complex = !std::is_floating_point_v<T>;
template <class T> using RealOf = decltype(std::abs(T()));

template <class T> T sample() {
    auto real = [] { return RealOf<T>(between(-1000, 1000)) / 1000; };
    if constexpr (is_complex<T>)
        return {real(), real()};
    else
        return real();
}

// The same values twice: for cuBLAS and for the reference.
template <class T> struct Array : Managed<T> {
    std::vector<T> reference;

    explicit Array(size_t count) : Managed<T>(count), reference(count) { refill(1); }

    void refill(RealOf<T> scale) {
        for (size_t i = 0; i < this->count; i++) this->data[i] = reference[i] = sample<T>() * scale;
    }

    // Makes a triangle safe to solve with, whichever elements its storage puts on the diagonal.
    template <class Place> void dominate(int order, Place place) {
        refill(RealOf<T>(0.5) / (order + 1));
        for (int i = 0; i < order; i++) this->data[place(i)] = reference[place(i)] += T(1);
    }
};

template <class T> bool is_close(T got, T wanted) {
    const RealOf<T> tolerance = 1000 * std::numeric_limits<RealOf<T>>::epsilon();
    return std::abs(got - wanted) <= tolerance * (1 + std::abs(wanted));
}

// How each argument goes to cuBLAS, and to Fortran.
template <class T> auto ours(T &value) {
    if constexpr (std::is_enum_v<T> || std::is_integral_v<T>)
        return value;
    else
        return (void *)&value;
}
template <class T> void *ours(Array<T> &array) { return array.data; }
template <class T> const void *theirs(T &value) { return &value; }
template <class T> const void *theirs(Array<T> &array) { return array.reference.data(); }
const void *theirs(cublasOperation_t &value) { return &"NTC"[value]; }
const void *theirs(cublasFillMode_t &value) { return &"LU"[value]; }
const void *theirs(cublasSideMode_t &value) { return &"LR"[value]; }
const void *theirs(cublasDiagType_t &value) { return &"NU"[value]; }

template <class T> bool agrees(T &) { return true; }
template <class T> bool agrees(Array<T> &array) {
    const bool same =
        std::equal(array.data, array.data + array.count, array.reference.data(), is_close<T>);
    std::copy(array.reference.begin(), array.reference.end(), array.data);
    return same;
}

template <class Result, class... Arguments>
Result invoke(std::string name, Arguments... arguments) {
    auto function = (Result (*)(Arguments...))dlsym(RTLD_DEFAULT, name.c_str());
    if (!function) fprintf(stderr, "no %s\n", name.c_str());
    CHECK(function);
    return function(arguments...);
}

template <class... Arguments> void call_ours(std::string name, Arguments &...arguments) {
    name[0] = toupper(name[0]);
    CHECK(!invoke<cublasStatus_t>("cublas" + name + "_v2", handle, ours(arguments)...));
    CHECK(!cudaDeviceSynchronize());
}

// Fortran wants the length of each string after the other arguments.
template <class Result = void, class... Arguments>
Result call_theirs(std::string name, Arguments &...arguments) {
    return invoke<Result>(name + "_", theirs(arguments)..., 1L, 1L, 1L, 1L);
}

void expect(bool condition, const std::string &name) {
    if (!condition) fprintf(stderr, "%s differs\n", name.c_str());
    CHECK(condition);
}

template <class... Arguments> void both(std::string name, Arguments &...arguments) {
    call_ours(name, arguments...);
    call_theirs(name, arguments...);
    expect((agrees(arguments) & ...), name);
}

template <class Result, class... Arguments>
void both_give(std::string name, Arguments &...arguments) {
    Result result = Result(-1), *place = &result;
    name[0] = toupper(name[0]);
    CHECK(!invoke<cublasStatus_t>("cublas" + name + "_v2", handle, ours(arguments)..., place));
    name[0] = tolower(name[0]);
    const Result wanted = call_theirs<Result>(name, arguments...);
    if constexpr (std::is_integral_v<Result>)
        expect(result == wanted, name);
    else
        expect(is_close(result, wanted), name);
}

template <class T> struct Round {
    const std::string p; // the precision's letter
    const int most;
    int m = between(0, most), n = between(0, most), k = between(0, most), band = between(0, 5),
        upper = between(0, 3);
    int lda = most + between(10, 12), ldb = most + between(1, 3), ldc = most + between(1, 3);
    int incx = between(1, 2) * (between(0, 1) * 2 - 1),
        incy = between(1, 2) * (between(0, 1) * 2 - 1);
    cublasOperation_t trans = cublasOperation_t(between(0, 2)),
                      transb = cublasOperation_t(between(0, 2));
    cublasFillMode_t uplo = cublasFillMode_t(between(0, 1));
    cublasSideMode_t side = cublasSideMode_t(between(0, 1));
    cublasDiagType_t diag = cublasDiagType_t(between(0, 1));
    T alpha = sample<T>(), beta = between(0, 3) ? sample<T>() : T();
    RealOf<T> real = sample<RealOf<T>>(), other_real = sample<RealOf<T>>();
    Array<T> a{size_t(lda * most)}, b{size_t(ldb * most)}, c{size_t(ldc * most)};
    Array<T> x{size_t(2 * most)}, y{size_t(2 * most)};

    void level_1() {
        const std::string measures = p == "c" ? "sc" : p == "z" ? "dz" : p;
        const std::string by_real = p == "c" ? "cs" : p == "z" ? "zd" : p;
        int count = between(0, 3000), step = between(1, 2);
        Array<T> wide(2 * count);
        both_give<int>("i" + p + "amax", count, wide, step);
        both_give<RealOf<T>>(measures + "asum", count, wide, step);
        both_give<RealOf<T>>(measures + "nrm2", count, wide, step);
        both_give<T>(p + (is_complex<T> ? "dotu" : "dot"), n, x, incx, y, incy);
        if (is_complex<T>) both_give<T>(p + "dotc", n, x, incx, y, incy);
        both(p + "axpy", n, alpha, x, incx, y, incy);
        both(p + "swap", n, x, incx, y, incy);
        both(by_real + "rot", n, x, incx, y, incy, real, other_real);
        both(p + "scal", n, alpha, x, incx);
        both(by_real + "scal", n, real, x, step);
        both(p + "copy", m, x, incx, b, incy);
    }

    void level_2() {
        const std::string s = p + (is_complex<T> ? "h" : "s"),
                          full = s + (is_complex<T> ? "e" : "y");
        both(p + "gemv", trans, m, n, alpha, a, lda, x, incx, beta, y, incy);
        both(p + "gbmv", trans, m, n, band, upper, alpha, a, lda, x, incx, beta, y, incy);
        both(full + "mv", uplo, n, alpha, a, lda, x, incx, beta, y, incy);
        both(s + "bmv", uplo, n, band, alpha, a, lda, x, incx, beta, y, incy);
        both(s + "pmv", uplo, n, alpha, a, x, incx, beta, y, incy);
        y.refill(1);
        both(p + (!is_complex<T> ? "ger"
                  : trans        ? "gerc"
                                 : "geru"),
             m, n, alpha, x, incx, y, incy, a, lda);
        both(full + "r", uplo, n, real, x, incx, a, lda);
        both(s + "pr", uplo, n, real, x, incx, a);
        both(full + "r2", uplo, n, alpha, x, incx, y, incy, a, lda);
        both(s + "pr2", uplo, n, alpha, x, incx, y, incy, a);
    }

    void level_3() {
        a.refill(1);
        both(p + "gemm", trans, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
        both(p + (is_complex<T> && transb ? "hemm" : "symm"), side, uplo, m, n, alpha, a, lda, b,
             ldb, beta, c, ldc);
        if (is_complex<T> && trans != CUBLAS_OP_T) {
            both(p + "herk", uplo, trans, n, k, real, a, lda, other_real, c, ldc);
            both(p + "her2k", uplo, trans, n, k, alpha, a, lda, b, ldb, real, c, ldc);
        }
        if (is_complex<T> && trans == CUBLAS_OP_C) return;
        both(p + "syrk", uplo, trans, n, k, alpha, a, lda, beta, c, ldc);
        both(p + "syr2k", uplo, trans, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
    }

    void triangles() {
        a.dominate(most, [&](int i) { return i * lda + i; });
        for (const char *name : {"trmv", "trsv"})
            both(p + name, uplo, trans, diag, n, a, lda, x, incx);
        both(p + "trsm", side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb);
        call_ours(p + "trmm", side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb, b, ldb);
        call_theirs(p + "trmm", side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb);
        expect(agrees(b), p + "trmm");
        a.dominate(n, [&](int i) { return i * lda + (uplo ? band : 0); });
        for (const char *name : {"tbmv", "tbsv"})
            both(p + name, uplo, trans, diag, n, band, a, lda, x, incx);
        a.dominate(n, [&](int i) { return i + i * (uplo ? i + 1 : 2 * n - i - 1) / 2; });
        for (const char *name : {"tpmv", "tpsv"}) both(p + name, uplo, trans, diag, n, a, x, incx);
    }
};

template <class T> void test(const char *letter) {
    for (int most : {2, 9, 20, 45, 75}) {
        Round<T> round{letter, most};
        round.level_1(), round.level_2(), round.level_3(), round.triangles();
    }
}

extern "C" int lsame_(const char *, const char *, long, long);

int main() {
    CHECK(lsame_("a", "A", 1, 1)); // which also keeps the reference linked
    CHECK(!cublasCreate(&handle));
    test<float>("s");
    test<double>("d");
    test<std::complex<float>>("c");
    test<std::complex<double>>("z");
    CHECK(!cublasDestroy(handle));
}
