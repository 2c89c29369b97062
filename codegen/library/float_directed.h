/* The five operations in every rounding mode, included once for each type. The includer defines
 * REAL, its DIGITS, NAME(x) to add the type's suffix, and MATH(x) to name a builtin for it. */

/* A residual that underflows keeps its sign, and one that is exactly zero is positive. */
static inline bool NAME(is_negative)(REAL residual) {
    return residual <= 0 && __builtin_signbit(residual);
}

static inline REAL NAME(settle)(REAL nearest, bool below, bool above, unsigned mode) {
    bool negative = __builtin_signbit(nearest);
    return NAME(step)(nearest, (struct side){negative ? above : below, negative ? below : above},
                      mode);
}

/* Rounds `nearest` given that the exact result exceeds it when a * b exceeds c. */
static inline REAL NAME(settle_by_product)(REAL nearest, REAL a, REAL b, REAL c, unsigned mode) {
    return NAME(settle)(nearest, NAME(is_negative)(MATH(fma)(a, b, -c)),
                        NAME(is_negative)(MATH(fma)(-a, b, c)), mode);
}

/* Rounding down is rounding the negation up, which also gives x - x its minus sign. */
static inline REAL NAME(mirror)(REAL x, unsigned mode) {
    return (mode & ROUNDING_MASK) == ROUND_DOWN ? -x : x;
}

static inline unsigned NAME(mirror_mode)(unsigned mode) {
    return (mode & ROUNDING_MASK) == ROUND_DOWN ? ROUND_UP : mode;
}

static inline REAL NAME(add)(REAL a, REAL b, unsigned mode) {
    a = NAME(mirror)(a, mode), b = NAME(mirror)(b, mode);
    bool ordered = MATH(fabs)(a) >= MATH(fabs)(b);
    REAL sum = a + b, lesser = ordered ? b : a, counted = sum - (ordered ? a : b);
    return NAME(mirror)(
        NAME(settle)(sum, (lesser < counted), (lesser > counted), NAME(mirror_mode)(mode)), mode);
}

static inline REAL NAME(multiply)(REAL a, REAL b, unsigned mode) {
    REAL product = a * b;
    return NAME(settle_by_product)(product, a, b, product, mode);
}

static inline REAL NAME(divide)(REAL a, REAL b, unsigned mode) {
    REAL quotient = a / b;
    return NAME(settle_by_product)(quotient, -quotient, MATH(fabs)(b),
                                   __builtin_signbit(b) ? a : -a, mode);
}

static inline REAL NAME(root)(REAL a, unsigned mode) {
    REAL root = MATH(sqrt)(a);
    return NAME(settle_by_product)(root, -MATH(fabs)(root), MATH(fabs)(root), -MATH(fabs)(a), mode);
}

/* What rounding took from a + b. */
static inline REAL NAME(sum_error)(REAL a, REAL b) {
    REAL sum = a + b, b_counted = sum - a;
    return (a - (sum - b_counted)) + (b - b_counted);
}

/* Has the sign of a * b + c - nearest. The terms are scaled to near 1, so that nothing overflows or
 * underflows, and one that is far below the other moves up to where it still only breaks ties. */
static inline REAL NAME(fma_error)(REAL a, REAL b, REAL c, REAL nearest) {
    enum { WIDEST_GAP = 2 * DIGITS + 4 };
    int a_exponent, b_exponent, c_exponent;
    a = MATH(frexp)(a, &a_exponent), b = MATH(frexp)(b, &b_exponent);
    c = MATH(frexp)(c, &c_exponent);
    int gap = c == 0 ? 0 : c_exponent - a_exponent - b_exponent;
    int top = a_exponent + b_exponent + (gap > 0 ? gap : 0);
    gap = gap > WIDEST_GAP ? WIDEST_GAP : gap < -WIDEST_GAP ? -WIDEST_GAP : gap;
    a = MATH(ldexp)(a, gap > 0 ? -gap : 0), c = MATH(ldexp)(c, gap < 0 ? gap : 0);

    /* The two differ when `nearest` overflowed or is subnormal. */
    REAL rounded = MATH(fma)(a, b, c), scaled = MATH(ldexp)(nearest, -top);
    REAL high = a * b, low = MATH(fma)(a, b, -high), tail = c + low;
    REAL error = ((high + tail) - rounded + NAME(sum_error)(high, tail)) + NAME(sum_error)(c, low);
    return rounded == scaled ? error : rounded - scaled;
}

static inline REAL NAME(fma)(REAL a, REAL b, REAL c, unsigned mode) {
    a = NAME(mirror)(a, mode), c = NAME(mirror)(c, mode);
    REAL nearest = MATH(fma)(a, b, c);
    REAL error = a == 0 || b == 0 ? 0 : NAME(fma_error)(a, b, c, nearest);
    return NAME(mirror)(NAME(settle)(nearest, (error < 0), (error > 0), NAME(mirror_mode)(mode)),
                        mode);
}

#undef REAL
#undef DIGITS
#undef NAME
#undef MATH
