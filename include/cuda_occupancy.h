/* Thrust before 2.0 includes this and uses none of it. Its calculator models NVIDIA's
 * multiprocessors, so a call is refused in favour of the runtime's, which knows AMD's. */
#pragma once

#include <limits.h>
#include <stddef.h>
#include <string.h>

#define CARMINE_REFUSE_CALCULATOR(name)                                                            \
    int cudaOcc##name(void *result, ...)                                                           \
        __attribute__((unavailable("not supported by Carmine: use cudaOccupancy" #name)))
CARMINE_REFUSE_CALCULATOR(MaxActiveBlocksPerMultiprocessor);
CARMINE_REFUSE_CALCULATOR(MaxPotentialBlockSize);
CARMINE_REFUSE_CALCULATOR(MaxPotentialBlockSizeVariableSMem);
CARMINE_REFUSE_CALCULATOR(AvailableDynamicSMemPerBlock);
#undef CARMINE_REFUSE_CALCULATOR
