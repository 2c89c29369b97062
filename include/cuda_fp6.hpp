/* A name that programs include. */
#include "cuda_fp6.h"
