/* A name that programs include. Its functions come with the runtime API. */
#include "cuda_runtime.h"
