// Sixteen samples share one copy of the filtering code, and so fit a 32 KiB instruction cache.
// Neighbouring lanes read different textures, filtered and not, and some read none.
// RUN: nvcc -arch=gfx1030 -cubin %s -o taps.co
// RUN: test "$(llvm-size -A taps.co | awk '$1 == ".text" { print $2 }')" -lt 32768
// RUN: nvcc %s -o taps
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./taps; done
#include "../harness/verify.h"

enum { TEXTURES = 5, WIDTH = 32, TAPS = 16, THREADS = 96 };

__global__ void sum_taps(const cudaTextureObject_t *textures, float *sums) {
    if (threadIdx.x % 7 == 0) return;
    cudaTextureObject_t texture = textures[threadIdx.x % TEXTURES];
    float sum = 0;
#pragma unroll
    for (int tap = 0; tap < TAPS; tap++) sum += tex2D<float>(texture, tap + 0.75f, 0.5f);
    sums[threadIdx.x] = sum;
}

// A ramp of this slope, filtered when the slope is odd.
static cudaTextureObject_t make_ramp(int slope) {
    float ramp[WIDTH];
    for (int x = 0; x < WIDTH; x++) ramp[x] = slope * x;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaMallocArray(&resource.res.array.array, &format, WIDTH, 1);
    cudaMemcpy2DToArray(resource.res.array.array, 0, 0, ramp, sizeof ramp, sizeof ramp, 1,
                        cudaMemcpyHostToDevice);
    cudaTextureDesc sampling = {};
    sampling.filterMode = slope % 2 ? cudaFilterModeLinear : cudaFilterModePoint;
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    return texture;
}

__managed__ cudaTextureObject_t textures[TEXTURES];
__managed__ float sums[THREADS];

int main() {
    for (int i = 0; i < TEXTURES; i++) textures[i] = make_ramp(i + 1);
    sum_taps<<<1, THREADS>>>(textures, sums);
    REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
    for (int i = 0; i < THREADS; i++) {
        int slope = i % TEXTURES + 1;
        float expected = slope * (TAPS * (TAPS - 1) / 2 + (slope % 2 ? TAPS * 0.25f : 0));
        REQUIRE(sums[i] == (i % 7 ? expected : 0));
    }
}
