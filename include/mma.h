/* nvcuda::wmma: matrix products that a warp computes together. A fragment holds one thread's
 * registers of PTX's wmma instructions. */
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__

#include "cuda_bf16.h"

#if defined(__cplusplus) && defined(__CUDACC__)

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;

enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

template <class T> struct helper_traits {
    typedef T element_type, storage_element_type, fill_argument_type;
};

#define __CARMINE_STORED_AS(T, Storage)                                                            \
    template <> struct helper_traits<T> {                                                          \
        typedef T element_type;                                                                    \
        typedef Storage storage_element_type, fill_argument_type;                                  \
    };

__CARMINE_STORED_AS(precision::tf32, float)
__CARMINE_STORED_AS(experimental::precision::u4, unsigned)
__CARMINE_STORED_AS(experimental::precision::s4, int)
__CARMINE_STORED_AS(experimental::precision::b1, unsigned)
#undef __CARMINE_STORED_AS

template <class T, int elements, int stored = elements> struct __align__(8) __frag_base {
    enum { num_elements = elements };
    enum { num_storage_elements = stored };
    typedef T element_type;
    typedef typename helper_traits<T>::storage_element_type storage_element_type;

    storage_element_type x[stored];
};

template <class Use, int m, int n, int k, class T, class Layout = void> struct fragment;

template <class T, int elements>
__CARMINE_DEVICE void fill_fragment(__frag_base<T, elements> &f,
                                    const typename helper_traits<T>::fill_argument_type &value) {
#pragma clang loop unroll(full)
    for (int i = 0; i < elements; i++) f.x[i] = value;
}

/* Elements of less than a byte share one word. */
template <class T, int elements>
__CARMINE_DEVICE typename __carmine::enable_if<(elements > 1)>::type
fill_fragment(__frag_base<T, elements, 1> &f,
              const typename helper_traits<T>::fill_argument_type &value) {
    const unsigned ones = (1u << 32 / elements) - 1;
    f.x[0] = (value & ones) * (~0u / ones);
}

__CARMINE_DEVICE float __float_to_tf32(float value) {
    unsigned bits;
    asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(bits) : "f"(value));
    return __uint_as_float(bits);
}

#include "carmine/mma_shapes.h"

} // namespace wmma
} // namespace nvcuda

#endif
#endif
