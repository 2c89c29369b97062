/* What cuRAND's generators share. */
#pragma once

#include "../../curand.h"

#ifndef __CUDACC_RTC__
#include <math.h>
#endif

#define __CARMINE_RANDOM __host__ __device__ inline

#define CURAND_2POW32 4294967296.f
#define CURAND_2POW32_DOUBLE 4294967296.
#define CURAND_2POW32_INV (1 / CURAND_2POW32)
#define CURAND_2POW32_INV_DOUBLE (1 / CURAND_2POW32_DOUBLE)
#define CURAND_2POW53_INV_DOUBLE (1 / 9007199254740992.)
#define CURAND_PI_DOUBLE 3.141592653589793
#define CURAND_2PI_DOUBLE (2 * CURAND_PI_DOUBLE)
#define CURAND_2PI ((float)CURAND_2PI_DOUBLE)
#define CURAND_2POW32_INV_2PI (CURAND_2POW32_INV * CURAND_2PI)

/* Normal values come in pairs. A state keeps the second, and a flag for its distribution. */
#define __CARMINE_RANDOM_SPARES                                                                    \
    int boxmuller_flag, boxmuller_flag_double;                                                     \
    float boxmuller_extra;                                                                         \
    double boxmuller_extra_double

namespace __carmine {
namespace rng {

typedef unsigned long long u64;

} // namespace rng
} // namespace __carmine
