// Each function of math_bounds.def keeps its bound, over its close range and over all exponents.
// With a number of samples as its argument, the program also prints each worst error.
// RUN: nvcc %s -o accuracy
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./accuracy; done
#include <algorithm>
#include <limits>
#include <random>

#include "../conformance/device/parts/support.h"

#include <carmine/math_host.h>

using Exact = long double;

namespace exact {
using namespace __carmine::host;

Exact modified_bessel(int order, Exact x) {
    Exact term = order ? x / 2 : 1, sum = term;
    for (int k = 1; k < 2000 && fabsl(term) > fabsl(sum) * 1e-22L; k++)
        sum += term *= x * x / (4 * k * (k + order));
    return sum;
}
} // namespace exact

template <class T> struct Point {
    T x, y, z;
};

template <class T> Exact ulps_between(T got, Exact want) {
    T rounded = want;
    if (got == rounded || (isnan(got) && isnan(rounded))) return 0;
    auto ordinal = [](T value) {
        i64 bits = 0;
        T size = fabs(value);
        memcpy(&bits, &size, sizeof size);
        return Exact(signbit(value) ? -bits : bits);
    };
    return isnan(got) || isnan(rounded) ? INFINITY : fabsl(ordinal(got) - ordinal(rounded));
}

// Where the guide promises less: lgamma around its negative zeros, and Bessel functions from 8 on.
template <class T> bool excused(const char *name, T x, T got, Exact want) {
    if (!strcmp(name, "lgamma")) return x > (sizeof(T) == 4 ? -10.001 : -23.0001) && x < -2.2637;
    bool bessel = strlen(name) == 2 && fabs(x) >= 8;
    return bessel && fabsl(got - want) <= (sizeof(T) == 4 ? 2.2e-6 : 5e-12);
}

// Half of the samples lie in the range, a quarter at moderate exponents and a quarter at any.
template <class T> T sample(int index, double low, double high) {
    static std::mt19937_64 random;
    using limits = std::numeric_limits<T>;
    Exact fraction = random() / 0x1p64L;
    if (index % 2) return low + (high - low) * fraction;
    int least = index % 4 ? -30 : limits::min_exponent - limits::digits;
    int beyond = index % 4 ? 11 : limits::max_exponent - 1;
    return ldexpl(random() % 2 ? 1 + fraction : -1 - fraction,
                  least + int(random() % (beyond - least)));
}

template <class T, class Function> __global__ void evaluate(const Point<T> *in, T *out) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    out[index] = Function::call(in[index].x, in[index].y, in[index].z);
}

static int samples = 1024, failures;
static bool verbose;

template <class T, class Function>
void measure(const char *name, int bound, double low, double high) {
    Buffer<Point<T>> in(samples, [=](int i) {
        return Point<T>{sample<T>(i, low, high), sample<T>(i, low, high), sample<T>(i, low, high)};
    });
    Buffer<T> out(samples);
    evaluate<T, Function><<<samples / 64, 64>>>(in.get(), out.get());
    const Point<T> *points = in.read();
    const T *got = out.read();
    Exact worst = 0;
    Point<T> where = {};
    for (int i = 0; i < samples; i++) {
        Exact want = Function::template exactly<T>(points[i].x, points[i].y, points[i].z);
        Exact error = ulps_between(got[i], want);
        if (error > worst && !excused(name, points[i].x, got[i], want))
            worst = error, where = points[i];
    }
    failures += worst > bound;
    if (verbose || worst > bound)
        printf("%s%s: %Lg ulps of %d allowed, at %.17g, %.17g%s\n", name, sizeof(T) == 4 ? "f" : "",
               worst, bound, where.x, where.y, worst > bound ? " FAILED" : "");
}

#define BOUND(name, arguments, for_float, for_double, low, high, value)                            \
    struct name##_function {                                                                       \
        static __device__ float call(float x, float y, float z) { return name##f arguments; }      \
        static __device__ double call(double x, double y, double z) { return name arguments; }     \
        template <class T> static Exact exactly(Exact x, Exact y, Exact z) { return value; }       \
    };
#include "math_bounds.def"
#undef BOUND

int main(int count, char **arguments) {
    if ((verbose = count > 1)) samples = atoi(arguments[1]) / 64 * 64;
#define BOUND(name, arguments, for_float, for_double, low, high, value)                            \
    measure<float, name##_function>(#name, for_float, low, high);                                  \
    measure<double, name##_function>(#name, for_double, low, high);
#include "math_bounds.def"
    return failures != 0;
}
