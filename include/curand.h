/* cuRAND's host API: generators that fill arrays with random numbers. */
#pragma once

#ifndef __CUDACC_RTC__
#include "cuda_runtime.h"
#include "library_types.h"
#endif

/* Programs test this to learn whether cuRAND's types are declared. */
#define CURAND_H_

#define CURAND_VER_MAJOR 10
#define CURAND_VER_MINOR 4
#define CURAND_VER_PATCH 0
#define CURAND_VER_BUILD 35
#define CURAND_VERSION 10400

#define CURANDAPI __attribute__((visibility("default")))

typedef enum curandStatus {
    CURAND_STATUS_SUCCESS,
    CURAND_STATUS_VERSION_MISMATCH = 100,
    CURAND_STATUS_NOT_INITIALIZED,
    CURAND_STATUS_ALLOCATION_FAILED,
    CURAND_STATUS_TYPE_ERROR,
    CURAND_STATUS_OUT_OF_RANGE,
    CURAND_STATUS_LENGTH_NOT_MULTIPLE,
    CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
    CURAND_STATUS_LAUNCH_FAILURE = 201,
    CURAND_STATUS_PREEXISTING_FAILURE,
    CURAND_STATUS_INITIALIZATION_FAILED,
    CURAND_STATUS_ARCH_MISMATCH,
    CURAND_STATUS_INTERNAL_ERROR = 999
} curandStatus_t;

typedef enum curandRngType {
    CURAND_RNG_TEST,
    CURAND_RNG_PSEUDO_DEFAULT = 100,
    CURAND_RNG_PSEUDO_XORWOW,
    CURAND_RNG_PSEUDO_MRG32K3A = 121,
    CURAND_RNG_PSEUDO_MTGP32 = 141,
    CURAND_RNG_PSEUDO_MT19937,
    CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
    CURAND_RNG_QUASI_DEFAULT = 200,
    CURAND_RNG_QUASI_SOBOL32,
    CURAND_RNG_QUASI_SCRAMBLED_SOBOL32,
    CURAND_RNG_QUASI_SOBOL64,
    CURAND_RNG_QUASI_SCRAMBLED_SOBOL64
} curandRngType_t;

typedef enum curandOrdering {
    CURAND_ORDERING_PSEUDO_BEST = 100,
    CURAND_ORDERING_PSEUDO_DEFAULT,
    CURAND_ORDERING_PSEUDO_SEEDED,
    CURAND_ORDERING_PSEUDO_LEGACY,
    CURAND_ORDERING_PSEUDO_DYNAMIC,
    CURAND_ORDERING_QUASI_DEFAULT = 201
} curandOrdering_t;

typedef enum curandDirectionVectorSet {
    CURAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
    CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6,
    CURAND_DIRECTION_VECTORS_64_JOEKUO6,
    CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6
} curandDirectionVectorSet_t;

typedef enum curandMethod {
    CURAND_CHOOSE_BEST,
    CURAND_ITR,
    CURAND_KNUTH,
    CURAND_HITR,
    CURAND_M1,
    CURAND_M2,
    CURAND_BINARY_SEARCH,
    CURAND_DISCRETE_GAUSS,
    CURAND_REJECTION,
    CURAND_DEVICE_API,
    CURAND_FAST_REJECTION,
    CURAND_3RD,
    CURAND_DEFINITION,
    CURAND_POISSON
} curandMethod_t;

typedef unsigned curandDirectionVectors32_t[32];
typedef unsigned long long curandDirectionVectors64_t[64];
typedef struct curandGenerator_st *curandGenerator_t;
typedef struct curandDiscreteDistribution_st *curandDiscreteDistribution_t;

#ifndef __CUDACC_RTC__
#ifdef __cplusplus
extern "C" {
#endif

CURANDAPI curandStatus_t curandGetVersion(int *version);
CURANDAPI curandStatus_t curandGetProperty(libraryPropertyType type, int *value);

CURANDAPI curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type);
/* This kind writes the same numbers to host memory, and needs no GPU. */
CURANDAPI curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator,
                                                   curandRngType_t type);
CURANDAPI curandStatus_t curandDestroyGenerator(curandGenerator_t generator);
CURANDAPI curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream);
CURANDAPI curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                            unsigned long long seed);
CURANDAPI curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator,
                                                  unsigned long long offset);
CURANDAPI curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator,
                                                    curandOrdering_t order);
CURANDAPI curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                                 unsigned dimensions);
CURANDAPI curandStatus_t curandGenerateSeeds(curandGenerator_t generator);

CURANDAPI curandStatus_t curandGenerate(curandGenerator_t generator, unsigned *out, size_t count);
CURANDAPI curandStatus_t curandGenerateLongLong(curandGenerator_t generator,
                                                unsigned long long *out, size_t count);
CURANDAPI curandStatus_t curandGenerateUniform(curandGenerator_t generator, float *out,
                                               size_t count);
CURANDAPI curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double *out,
                                                     size_t count);
CURANDAPI curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned *out,
                                               size_t count, double lambda);
CURANDAPI curandStatus_t curandGeneratePoissonMethod(curandGenerator_t generator, unsigned *out,
                                                     size_t count, double lambda,
                                                     curandMethod_t method);

/* These make their results in pairs, so only Philox takes an odd count. */
CURANDAPI curandStatus_t curandGenerateNormal(curandGenerator_t generator, float *out, size_t count,
                                              float mean, float deviation);
CURANDAPI curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double *out,
                                                    size_t count, double mean, double deviation);
CURANDAPI curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float *out,
                                                 size_t count, float mean, float deviation);
CURANDAPI curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double *out,
                                                       size_t count, double mean, double deviation);

CURANDAPI curandStatus_t
curandCreatePoissonDistribution(double lambda, curandDiscreteDistribution_t *distribution);
CURANDAPI curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t distribution);
CURANDAPI curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t *vectors[],
                                                     curandDirectionVectorSet_t set);
CURANDAPI curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t *vectors[],
                                                     curandDirectionVectorSet_t set);
CURANDAPI curandStatus_t curandGetScrambleConstants32(unsigned **constants);
CURANDAPI curandStatus_t curandGetScrambleConstants64(unsigned long long **constants);

#ifdef __cplusplus
}
#endif
#endif
