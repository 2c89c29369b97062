/* The C++ operators; a part of family.h. */

#define _HALF_OPERATOR(T, operation, function)                                                     \
    __CARMINE_HOST_DEVICE T operator operation(const T &a, const T &b) { return function(a, b); }  \
    __CARMINE_HOST_DEVICE T &operator operation## = (T & a, const T &b) {                          \
        return a = function(a, b);                                                                 \
    }

#define _HALF_STEP(T, operation, assignment, one)                                                  \
    __CARMINE_HOST_DEVICE T &operator operation(T &a) { return a assignment one; }                 \
    __CARMINE_HOST_DEVICE T operator operation(T &a, int) {                                        \
        T old = a;                                                                                 \
        a assignment one;                                                                          \
        return old;                                                                                \
    }

#define _HALF_RELATION(T, operation, function)                                                     \
    __CARMINE_HOST_DEVICE bool operator operation(const T &a, const T &b) { return function(a, b); }

/* `lanes` is 2 for a pair, and `test` starts the names of its comparisons. */
#define _HALF_ALL_OPERATORS(T, lanes, test, one)                                                   \
    _HALF_OPERATOR(T, +, __hadd##lanes)                                                            \
    _HALF_OPERATOR(T, -, __hsub##lanes)                                                            \
    _HALF_OPERATOR(T, *, __hmul##lanes)                                                            \
    _HALF_OPERATOR(T, /, __h##lanes##div)                                                          \
    _HALF_STEP(T, ++, +=, one)                                                                     \
    _HALF_STEP(T, --, -=, one)                                                                     \
    _HALF_RELATION(T, ==, test##eq##lanes)                                                         \
    _HALF_RELATION(T, !=, test##neu##lanes)                                                        \
    _HALF_RELATION(T, <, test##lt##lanes)                                                          \
    _HALF_RELATION(T, <=, test##le##lanes)                                                         \
    _HALF_RELATION(T, >, test##gt##lanes)                                                          \
    _HALF_RELATION(T, >=, test##ge##lanes)                                                         \
    __CARMINE_HOST_DEVICE T operator+(const T &a) { return a; }                                    \
    __CARMINE_HOST_DEVICE T operator-(const T &a) { return __hneg##lanes(a); }

#ifdef _HALF_OPERATORS
_HALF_ALL_OPERATORS(_Half, , __h, _FROM_FLOAT(1))
#endif
#ifdef _HALF_PAIR_OPERATORS
_HALF_ALL_OPERATORS(_Half2, 2, __hb, _HALF_NAME(__float2, 2_rn)(1))
#endif

#undef _HALF_OPERATOR
#undef _HALF_STEP
#undef _HALF_RELATION
#undef _HALF_ALL_OPERATORS
