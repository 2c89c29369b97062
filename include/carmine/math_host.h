/* The host's forms of the math functions that CUDA adds for both sides. They work in long double,
 * whose extra bits absorb their rounding errors. */
#pragma once

#include <math.h>

namespace __carmine {
namespace host {

typedef long double real;

inline real pi() { return 3.14159265358979323846264338327950288L; }

inline real rsqrt(real x) { return 1 / sqrtl(x); }
inline real rcbrt(real x) { return 1 / cbrtl(x); }
inline real normcdf(real x) { return erfcl(-x / sqrtl(2)) / 2; }

inline real cospi(real x) { return sinl(pi() * (0.5L - fabsl(remainderl(x, 2)))); }

inline real sinpi(real x) {
    real turn = remainderl(x, 2);
    if (fabsl(turn) > 0.5L) turn = copysignl(1, turn) - turn;
    return turn == 0 ? copysignl(0, x) : sinl(pi() * turn);
}

inline real erfcx(real x) {
    if (!(x > 25)) {
        real square = x * x;
        return square > 1000 ? HUGE_VALL : expl(square) * (1 + fmal(x, x, -square)) * erfcl(x);
    }
    real term = 1, sum = 1;
    for (int k = 1; k < 10; k++) sum += term *= (1 - 2 * k) / (2 * x * x);
    return sum / (x * sqrtl(pi()));
}

/* The root of erfc(t) = y for 0 < y <= 1/2. Newton's method converges from above, because the
 * logarithm of erfc is concave. */
inline real erfc_root(real y) {
    real t = sqrtl(-logl(y));
    for (int step = 0; step < 8; step++) t += logl(erfcl(t) / y) * erfcx(t) * sqrtl(pi()) / 2;
    return t;
}

inline real erfinv(real y) {
    if (!(fabsl(y) < 1)) return fabsl(y) == 1 ? y * HUGE_VALL : NAN;
    if (fabsl(y) > 0.5L) return copysignl(erfc_root(1 - fabsl(y)), y);
    real t = y;
    for (int step = 0; step < 6; step++) t -= (erfl(t) - y) * expl(t * t) * sqrtl(pi()) / 2;
    return copysignl(t, y);
}

inline real erfcinv(real y) {
    if (y < 0) return NAN;
    return y > 0 && y < 0.5L ? erfc_root(y) : host::erfinv(1 - y);
}

inline real normcdfinv(real y) { return y == 0.5L ? 0 : -sqrtl(2) * erfcinv(2 * y); }

} // namespace host
} // namespace __carmine
