/* A name that programs include. Its contents come with the runtime API. */
#include "../cuda_runtime.h"
