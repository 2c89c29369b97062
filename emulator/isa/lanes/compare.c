/* Vector comparisons. Their numbers run through the conditions in order for each type, and each
 * v_cmp has a v_cmpx at a fixed distance, so the rows are computed. */
#include "emulator/isa/lanes/row.h"

// clang-format off
#define FLOAT_CONDITIONS(X)                                                                        \
    X(f, 0, false)         X(lt, 1, a < b)         X(eq, 2, a == b)     X(le, 3, a <= b)           \
    X(gt, 4, a > b)        X(lg, 5, (a < b) | (a > b))                  X(ge, 6, a >= b)           \
    X(o, 7, !__builtin_isunordered(a, b))          X(u, 8, __builtin_isunordered(a, b))            \
    X(nge, 9, !(a >= b))   X(nlg, 10, !((a < b) | (a > b)))             X(ngt, 11, !(a > b))       \
    X(nle, 12, !(a <= b))  X(neq, 13, a != b)      X(nlt, 14, !(a < b)) X(tru, 15, true)
#define INTEGER_CONDITIONS(X)                                                                      \
    X(f, 0, false)         X(lt, 1, a < b)         X(eq, 2, a == b)     X(le, 3, a <= b)           \
    X(gt, 4, a > b)        X(ne, 5, a != b)        X(ge, 6, a >= b)     X(t, 7, true)
// clang-format on

#define TEST(name, T, test) LANE_FUNCTION(name##_##T, FROM2(MASK, T, T), test, )
#define FLOAT_TESTS(name, n, test) TEST(name, F32, test) TEST(name, F64, test)
/* Two 64-bit integers compare as the first of their words that differ do. */
#define DECISIVE(pair, other, bias)                                                                \
    ((pair).high == (other).high ? (pair).low : (pair).high ^ (bias))
#define WIDE_TEST(name, bias, test)                                                                \
    LANE_HEAD(name) {                                                                              \
        LANE_LOOP(MASK, const struct words left = read_WORDS(x, i);                                \
                  const struct words right = read_WORDS(y, i);                                     \
                  const uint32_t a = DECISIVE(left, right, bias);                                  \
                  const uint32_t b = DECISIVE(right, left, bias);                                  \
                  const uint32_t c = read_NONE(z, i), test, )                                      \
    }
#define INTEGER_TESTS(name, n, test)                                                               \
    TEST(name, I32, test)                                                                          \
    TEST(name, U32, test) WIDE_TEST(name##_I64, 1u << 31, test) WIDE_TEST(name##_U64, 0, test)
FLOAT_CONDITIONS(FLOAT_TESTS)
INTEGER_CONDITIONS(INTEGER_TESTS)

/* Classes are numbered: signalling NaN, quiet NaN, then from -infinity up to infinity. */
static inline uint32_t is_in_class(uint64_t bits, int width, int fraction_bits, uint32_t classes) {
    uint64_t magnitude = bits & ((1ull << (width - 1)) - 1), least_normal = 1ull << fraction_bits;
    uint64_t infinity = (1ull << (width - 1)) - least_normal;
    uint32_t rank = (magnitude > 0) + (magnitude >= least_normal) + (magnitude == infinity);
    uint32_t number = bits != magnitude ? 5 - rank : 6 + rank;
    return classes >>
               (magnitude > infinity ? (uint32_t)(bits >> (fraction_bits - 1)) & 1 : number) &
           1;
}
LANE_FUNCTION(class_16, FROM2(MASK, RAW16, U16), is_in_class(a, 16, 10, b), )
LANE_FUNCTION(class_32, FROM2(MASK, RAW32, U32), is_in_class(a, 32, 23, b), )
LANE_FUNCTION(class_64, FROM2(MASK, RAW64, U32), is_in_class(a, 64, 52, b), )

#define AFTER(number, distance) ((number) == NO ? NO : (number) + (distance))
#define BOTH(name, gfx9, gfx9_distance, gfx10, gfx11, function, A, B)                              \
    LANE_ROW("v_cmp_" name, VOPC, gfx9, gfx9, gfx10, gfx11, 0, function, (), MASK, A, B)           \
    LANE_ROW("v_cmpx_" name, VOPC, gfx9 + gfx9_distance, gfx9 + gfx9_distance, AFTER(gfx10, 16),   \
             AFTER(gfx11, 128), WRITES_EXEC, function, (), MASK, A, B)
#define COMPARE(name, gfx9, gfx10, gfx11, function, T)                                             \
    BOTH(name, gfx9, 16, gfx10, gfx11, function, T, T)

#define FLOAT_ROWS(name, n, test)                                                                  \
    COMPARE(#name "_f16", 32 + n, (n < 8 ? 200 : 224) + n, n, name##_F32, F16)                     \
    COMPARE(#name "_f32", 64 + n, n, 16 + n, name##_F32, F32)                                      \
    COMPARE(#name "_f64", 96 + n, 32 + n, 32 + n, name##_F64, F64)
/* From gfx10 on, 16-bit integers lack the two constant conditions. */
#define IF_VARYING(first, n) (n % 7 ? first + n : NO)
#define INTEGER_ROWS(name, n, test)                                                                \
    COMPARE(#name "_i16", 160 + n, IF_VARYING(136, n), IF_VARYING(48, n), name##_I32, I16)         \
    COMPARE(#name "_u16", 168 + n, IF_VARYING(168, n), IF_VARYING(56, n), name##_U32, U16)         \
    COMPARE(#name "_i32", 192 + n, 128 + n, 64 + n, name##_I32, I32)                               \
    COMPARE(#name "_u32", 200 + n, 192 + n, 72 + n, name##_U32, U32)                               \
    COMPARE(#name "_i64", 224 + n, 160 + n, 80 + n, name##_I64, I64)                               \
    COMPARE(#name "_u64", 232 + n, 224 + n, 88 + n, name##_U64, U64)

// clang-format off
static const struct opcode rows[] = {
    FLOAT_CONDITIONS(FLOAT_ROWS)
    INTEGER_CONDITIONS(INTEGER_ROWS)
    BOTH("class_f16", 20, 1, 143, 125, class_16, RAW16, U16)
    BOTH("class_f32", 16, 1, 136, 126, class_32, RAW32, U32)
    BOTH("class_f64", 18, 1, 168, 127, class_64, RAW64, U32)
};
// clang-format on
OPCODE_TABLE(HOST(compare_opcodes), rows);
