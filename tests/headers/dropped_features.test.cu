// What later toolkits dropped: texture and surface references, and warp functions without a mask.
// RUN: nvcc %s -o old
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./old; done
#include "../conformance/device/parts/support.h"

texture<float4> quads;
static texture<unsigned char, cudaTextureType2D, cudaReadModeNormalizedFloat> image;
texture<int, 2, cudaReadModeElementType> rows, unused;
surface<void, cudaSurfaceType2D> canvas;

__device__ float fourth(texture<float4> from, int index) { return tex1Dfetch(from, index).w; }

__global__ void fetch(int skipped, float first) {
    assert(fourth(quads, skipped + threadIdx.x) == first + 4 * threadIdx.x + 3);
}

__global__ void paint() { surf2Dwrite<unsigned char>(51 * threadIdx.x, canvas, threadIdx.x, 0); }

// The default mode clamps, also for normalised coordinates.
__global__ void sample() {
    assert(lrintf(tex2D(image, 0.5f, 0.5f) * 510) == 153 && tex2D(image, 1.3f, 0.5f) == 0.6f);
    assert(tex2D(rows, 1, 1) == 129 && tex2Dgather(rows, 1.0f, 1.0f).y == 129);
}

// Programs defined this overload themselves while CUDA lacked it.
__device__ double __shfl_down(double value, unsigned distance, int width = 32) {
    return __hiloint2double(__shfl_down(__double2hiint(value), distance, width),
                            __shfl_down(__double2loint(value), distance, width));
}

__global__ void without_masks() {
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    assert(__shfl(int(threadIdx.x), 3) == warp * 32 + 3 &&
           __shfl_xor(lane * 0.5f, 1) * 2 == (lane ^ 1));
    assert(__shfl_up(lane, 1, 8) == lane - (lane % 8 != 0));
    assert(__shfl_down(lane / 3.0, 2) == (lane < 30 ? lane + 2 : lane) / 3.0);
    if (lane >= 4) return;
    assert(__ballot(lane != warp) == (15u ^ 1 << warp) && __all(lane < 4) && __any(warp) == warp);
}

static void use_references() {
    Buffer<float> reals(256, [](int i) { return i; });
    size_t offset;
    CHECK(cudaBindTexture(nullptr, quads, reals.get()));
    fetch<<<1, 8>>>(0, 0);
    CHECK(cudaBindTexture(&offset, quads, reals.get() + 72, 32 * sizeof(float)));
    fetch<<<1, 8>>>(offset / sizeof(float4), 72);

    cudaArray_t array;
    CHECK(cudaMallocArray(&array, &image.channelDesc, 4, 1, cudaArraySurfaceLoadStore));
    CHECK(cudaBindSurfaceToArray(canvas, array));
    paint<<<1, 4>>>();
    image.normalized = true;
    image.filterMode = cudaFilterModeLinear;
    CHECK(cudaBindTextureToArray(image, array));
    Buffer<int> words(256, [](int i) { return i; });
    CHECK(cudaBindTexture2D(nullptr, &rows, words.get(), &rows.channelDesc, 2, 2, 512));
    sample<<<1, 1>>>();
    CHECK(cudaGetLastError());
    CHECK(cudaUnbindTexture(image));
    assert(cudaGetTextureAlignmentOffset(&offset, &unused) == cudaErrorInvalidTextureBinding);
    CHECK(cudaDeviceSynchronize());
}

int main() {
    use_references();
    CHECK(cudaDeviceReset());
    use_references();
    without_masks<<<1, 64>>>();
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
    int texture = 1, surface = 2; // the names stay free for programs
    return !(texture < surface);
}
