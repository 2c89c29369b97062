/* Direction vectors from Joe and Kuo's numbers, and the tables of them that programs ask for. */
#include "libraries/curand/directions.h"

#include <curand.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_DEGREE = 18 };

/* A primitive polynomial, with all its terms as bits, and as many initial numbers as its degree. */
static const struct {
    uint32_t polynomial, initial[MAX_DEGREE];
} numbers[] = {
#ifdef JOE_KUO_NUMBERS
#include JOE_KUO_NUMBERS
#endif
    {0}};

bool directions_exist(void) {
    if (sizeof numbers / sizeof *numbers > MAX_DIMENSIONS) return true;
    fputs("carmine: Sobol's generators are not supported, as this cuRAND was built without "
          "CARMINE_SOBOL\n",
          stderr);
    return false;
}

/* Steele, Lea and Flood's SplitMix64. */
static uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* Matousek's linear scramble, in which each digit flips a fixed random set of the lesser ones, and
 * then a random shift. */
static void scramble(struct dimension *dimension, uint64_t seed) {
    uint64_t flips[64];
    for (int bit = 0; bit < 64; bit++) flips[bit] = (next_random(&seed) | 1ull << 63) >> (63 - bit);
    for (int k = 0; k < 64; k++) {
        uint64_t scrambled = 0;
        for (uint64_t rest = dimension->directions[k]; rest; rest &= rest - 1)
            scrambled ^= flips[__builtin_ctzll(rest)];
        dimension->directions[k] = scrambled;
    }
    dimension->first_point = next_random(&seed);
}

struct dimension directions_of(unsigned number, bool is_scrambled) {
    struct dimension made = {0};
    unsigned long long *v = made.directions;
    uint32_t polynomial = numbers[number].polynomial;
    int degree = 31 - __builtin_clz(polynomial);
    for (int k = 0; k < 64; k++) {
        if (k < degree || !degree) {
            v[k] = (degree ? numbers[number].initial[k] : 1ull) << (63 - k);
            continue;
        }
        v[k] = v[k - degree] >> degree;
        for (int back = 1; back <= degree; back++)
            if (polynomial >> (degree - back) & 1) v[k] ^= v[k - back];
    }
    if (is_scrambled) scramble(&made, number);
    return made;
}

struct tables {
    curandDirectionVectors64_t directions64[MAX_DIMENSIONS];
    curandDirectionVectors32_t directions32[MAX_DIMENSIONS];
    unsigned long long first_points64[MAX_DIMENSIONS];
    unsigned first_points32[MAX_DIMENSIONS];
};

static struct tables *make_tables(bool is_scrambled) {
    struct tables *tables = malloc(sizeof *tables);
    for (unsigned number = 0; tables && number < MAX_DIMENSIONS; number++) {
        struct dimension dimension = directions_of(number, is_scrambled);
        for (int k = 0; k < 64; k++) tables->directions64[number][k] = dimension.directions[k];
        for (int k = 0; k < 32; k++)
            tables->directions32[number][k] = dimension.directions[k] >> 32;
        tables->first_points64[number] = dimension.first_point;
        tables->first_points32[number] = dimension.first_point >> 32;
    }
    return tables;
}

/* They are made on first use, and last as long as the process. */
static curandStatus_t find_tables(bool is_scrambled, struct tables **found) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct tables *made[2];
    if (!directions_exist()) return CURAND_STATUS_TYPE_ERROR;
    pthread_mutex_lock(&lock);
    if (!made[is_scrambled]) made[is_scrambled] = make_tables(is_scrambled);
    *found = made[is_scrambled];
    pthread_mutex_unlock(&lock);
    return *found ? CURAND_STATUS_SUCCESS : CURAND_STATUS_ALLOCATION_FAILED;
}

#define GETTERS(bits, Word)                                                                        \
    curandStatus_t curandGetDirectionVectors##bits(curandDirectionVectors##bits##_t *vectors[],    \
                                                   curandDirectionVectorSet_t set) {               \
        bool is_scrambled = set == CURAND_SCRAMBLED_DIRECTION_VECTORS_##bits##_JOEKUO6;            \
        if (!vectors || (!is_scrambled && set != CURAND_DIRECTION_VECTORS_##bits##_JOEKUO6))       \
            return CURAND_STATUS_OUT_OF_RANGE;                                                     \
        struct tables *tables;                                                                     \
        curandStatus_t status = find_tables(is_scrambled, &tables);                                \
        if (!status) *vectors = tables->directions##bits;                                          \
        return status;                                                                             \
    }                                                                                              \
    curandStatus_t curandGetScrambleConstants##bits(Word **constants) {                            \
        struct tables *tables;                                                                     \
        curandStatus_t status =                                                                    \
            constants ? find_tables(true, &tables) : CURAND_STATUS_OUT_OF_RANGE;                   \
        if (!status) *constants = tables->first_points##bits;                                      \
        return status;                                                                             \
    }
GETTERS(32, unsigned)
GETTERS(64, unsigned long long)
