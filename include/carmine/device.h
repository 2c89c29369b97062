/* All that a .cu file sees of device code without an include. */
#pragma once

/* nvcc brings these in, and programs rely on it. */
#include <assert.h>
#include <cmath>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <new>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utility>

#include "../device_launch_parameters.h"
#include "../device_types.h"
#include "../vector_functions.h"

#include "atomic.h"
#include "atomic_ordered.h"
#include "block.h"
#include "c_library.h"
#include "cluster.h"
#include "integer.h"
#include "launch_by_buffer.h"
#include "math_library.h"
#include "memory.h"
#include "min_max.h"
#include "rounding.h"
#include "simd.h"
#include "surface.h"
#include "texture.h"
#include "texture_reference.h"
#include "warp.h"
