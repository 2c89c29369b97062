/* The one product that every mma and wmma of 16 bits or fewer is made of. The lowering of PTX calls
 * it, the device library computes it, and codegen moves it to the GPU's matrix unit.
 *
 * A warp's lane is 4 * group + place. A step is four words of K: the lane holds word `place` of row
 * `group` and of row `group + 8` of A, and of column `group` of B. Its results are those two rows
 * at the columns 2 * place and 2 * place + 1. That is NVIDIA's layout for m16n8.
 *
 *   <4 x i32> __carmine_mma(<4 x i32> c, <4 x i32> a, <2 x i32> b, i32 a_element, i32 b_element,
 *                           i32 steps)
 *
 * takes one step or two, and floats travel as their bits. */
#pragma once

#define MATRIX_PRODUCT "__carmine_mma"

/* Two pure markers, which stay opaque until codegen has optimised and which it then removes. */
#define MATRIX_MARKER_ATTRIBUTE "carmine-matrix-marker"
/* Stands for a product that the GPU's matrix unit can compute. */
#define MATRIX_UNIT_PRODUCT "__carmine_mma_on_unit"
/* Returns the first of (<4 x i32> fragment, <8 x i32> lines, i1 is_left), and says that the second
 * is the same 16x16 matrix as WMMA wants it. Whichever of the two goes unused is never loaded. */
#define MATRIX_TWIN "__carmine_mma_twin"

enum matrix_element {
    ELEMENT_F16,
    /* For MFMA alone: the sums are halves too, and so take half the shuffles. Each row's two lie in
     * its first word, and its second means nothing. */
    ELEMENT_F16_PACKED,
    ELEMENT_BF16,
    ELEMENT_F32,
    ELEMENT_S8,
    ELEMENT_U8,
    ELEMENT_BITS_XOR, /* the product is a count of bits */
    ELEMENT_BITS_AND,
};

enum { MATRIX_MOST_STEPS = 2 };
