/* A part of curand_kernel.h that some programs name. */
#include "curand_kernel.h"
