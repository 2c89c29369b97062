/* The host's forms of the math functions that CUDA adds for both sides. They work in long double,
 * whose extra bits absorb their rounding errors. */
#pragma once

#include <math.h>

namespace __carmine {
namespace host {

typedef long double extended;

inline extended pi() { return 3.14159265358979323846264338327950288L; }

inline extended rsqrt(extended x) { return 1 / sqrtl(x); }
inline extended rcbrt(extended x) { return 1 / cbrtl(x); }
inline extended normcdf(extended x) { return erfcl(-x / sqrtl(2)) / 2; }

inline extended cospi(extended x) { return sinl(pi() * (0.5L - fabsl(remainderl(x, 2)))); }

inline extended sinpi(extended x) {
    extended turn = remainderl(x, 2);
    if (fabsl(turn) > 0.5L) turn = copysignl(1, turn) - turn;
    return turn == 0 ? copysignl(0, x) : sinl(pi() * turn);
}

inline extended erfcx(extended x) {
    if (!(x > 25)) {
        extended square = x * x;
        return square > 1000 ? HUGE_VALL : expl(square) * (1 + fmal(x, x, -square)) * erfcl(x);
    }
    extended term = 1, sum = 1;
    for (int k = 1; k < 10; k++) sum += term *= (1 - 2 * k) / (2 * x * x);
    return sum / (x * sqrtl(pi()));
}

/* The root of erfc(t) = y for 0 < y <= 1/2. Newton's method converges from above, because the
 * logarithm of erfc is concave. */
inline extended erfc_root(extended y) {
    extended t = sqrtl(-logl(y));
    for (int step = 0; step < 8; step++) t += logl(erfcl(t) / y) * erfcx(t) * sqrtl(pi()) / 2;
    return t;
}

inline extended erfinv(extended y) {
    if (!(fabsl(y) < 1)) return fabsl(y) == 1 ? y * HUGE_VALL : NAN;
    if (fabsl(y) > 0.5L) return copysignl(erfc_root(1 - fabsl(y)), y);
    extended t = y;
    for (int step = 0; step < 6; step++) t -= (erfl(t) - y) * expl(t * t) * sqrtl(pi()) / 2;
    return copysignl(t, y);
}

inline extended erfcinv(extended y) {
    if (y < 0) return NAN;
    return y > 0 && y < 0.5L ? erfc_root(y) : host::erfinv(1 - y);
}

inline extended normcdfinv(extended y) { return y == 0.5L ? 0 : -sqrtl(2) * erfcinv(2 * y); }

} // namespace host
} // namespace __carmine
