/* Every function that the libraries export. The build derives their wrappers from these prototypes,
 * so each must name all of its parameters. */
#pragma once

#define CARMINE_WITHOUT_OPENGL
#include "include/cuda.h"
#include "include/cudaEGL.h"
#include "include/cudaProfiler.h"
#include "include/cuda_gl_interop.h"
#include "include/cuda_profiler_api.h"
#include "include/cuda_runtime_api.h"
#include "runtime/runtime_api/registration.h"

/* It takes names back from macros, so it comes last. */
#include "runtime/driver_api/older.h"
