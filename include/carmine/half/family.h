/* One 16-bit floating-point type and its pair. cuda_fp16.h and cuda_bf16.h each include this once,
 * with these defined:
 *
 *   _Half, _Half2, _HalfRaw, _Half2Raw   the type, the pair, and the structs that hold their bits
 *   _OtherHalf                           the other 16-bit type
 *   _HALF_NAME(prefix, suffix)           a function's name, around `half` or `bfloat16`
 *   _HALF_TWICE                          the name of the function that makes a pair of one value
 *   _HALF_FORMAT, _HALF_PTX              its narrow_float, and its name in PTX
 *   _HALF_..._SINCE                      the first architecture whose CUDA has that atomicAdd
 *
 * The rest of the list at the end are switches. On the device an operation is a PTX instruction.
 * The host computes in float, which has enough bits that rounding twice does no harm. */

#include "../narrow_float.h"

#define _FROM_FLOAT _HALF_NAME(__float2, )
#define _TO_FLOAT _HALF_NAME(__, 2float)
#define _FROM_BITS _HALF_NAME(__ushort_as_, )
#define _TO_BITS _HALF_NAME(__, _as_ushort)

#include "types.h"

#include "conversions.h"

#include "arithmetic.h"

#include "operators.h"

#ifdef __CUDACC__
#include "device.h"
#endif

#undef _FROM_FLOAT
#undef _TO_FLOAT
#undef _FROM_BITS
#undef _TO_BITS
#undef _Half
#undef _Half2
#undef _HalfRaw
#undef _Half2Raw
#undef _OtherHalf
#undef _HALF_NAME
#undef _HALF_TWICE
#undef _HALF_FORMAT
#undef _HALF_PTX
#undef _HALF_ATOMICS_SINCE
#undef _HALF_PAIR_ATOMICS_SINCE
#undef _HALF_CONVERSIONS
#undef _HALF_INTEGER_CONVERSIONS
#undef _HALF_OPERATORS
#undef _HALF_PAIR_OPERATORS
