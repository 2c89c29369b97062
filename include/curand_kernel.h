/* cuRAND's device API: generators whose state a thread owns. Host code can call them too. */
#pragma once

#define CURAND_KERNEL_H_

#include "carmine/random/distributions.h"
#include "carmine/random/poisson.h"
#include "carmine/random/sobol.h"
