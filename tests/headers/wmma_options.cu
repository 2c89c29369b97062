// nvcuda::wmma's rarer products: 4-bit and 1-bit elements, saturation, and sums that change type.
// Recorded on an H200, which has the H100's processor.
#include <mma.h>

#include "../conformance/device/parts/support.h"

using namespace nvcuda::wmma;
using experimental::precision::b1;
using experimental::precision::s4;
using experimental::precision::u4;

template <class T> __global__ void nibbles(const unsigned *in, int *out, int start, bool saturate) {
    fragment<matrix_a, 8, 8, 32, T, row_major> a;
    fragment<matrix_b, 8, 8, 32, T, col_major> b;
    fragment<accumulator, 8, 8, 32, int> sum;
    load_matrix_sync(a, in, 32);
    if (saturate)
        fill_fragment(b, 3);
    else
        load_matrix_sync(b, in + 64, 64);
    fill_fragment(sum, start);
    mma_sync(sum, a, b, sum, saturate);
    store_matrix_sync(out, sum, 8, mem_row_major);
}

__global__ void single_bits(const unsigned *in, int *out, experimental::bmmaBitOp operation) {
    fragment<matrix_a, 8, 8, 128, b1, row_major> a;
    fragment<matrix_b, 8, 8, 128, b1, col_major> b;
    fragment<accumulator, 8, 8, 128, int> sum;
    load_matrix_sync(a, in, 128);
    load_matrix_sync(b, in + 64, 128);
    fill_fragment(sum, 1000);
    bmma_sync(sum, a, b, sum, operation);
    store_matrix_sync(out, sum, 8, mem_col_major);
}

__global__ void mixed_sums(const half *in, float *out) {
    fragment<matrix_a, 8, 32, 16, half, col_major> a;
    fragment<matrix_b, 8, 32, 16, half, row_major> b;
    fragment<accumulator, 8, 32, 16, half> narrow;
    fragment<accumulator, 8, 32, 16, float> wide;
    load_matrix_sync(a, in, 8);
    load_matrix_sync(b, in, 32);
    fill_fragment(wide, 5);
    mma_sync(narrow, a, b, wide);
    mma_sync(wide, a, b, narrow);
    store_matrix_sync(out, wide, 32, mem_row_major);
}

int main() {
    Buffer<unsigned> words(128, scramble);
    Buffer<int> out(64);
    nibbles<s4><<<1, 32>>>(words.get(), out.get(), 7, false);
    out.print("s4");
    nibbles<u4><<<1, 32>>>(words.get(), out.get(), INT_MAX - 720, true);
    out.print("u4, saturating");
    for (auto operation : {experimental::bmmaBitOpXOR, experimental::bmmaBitOpAND}) {
        single_bits<<<1, 32>>>(words.get(), out.get(), operation);
        out.print("b1");
    }
    Buffer<half> halves(512, [](int i) { return half(int(scramble(i) % 7) - 3); });
    Buffer<float> sums(256);
    mixed_sums<<<1, 32>>>(halves.get(), sums.get());
    sums.print("mixed");
}
