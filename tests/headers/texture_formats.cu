// Texel formats and edges: halves, sRGB, border colours, weights of eight bits, coordinates that
// are far out or not numbers, and fetches beyond linear memory.
// Recorded on an H200, which has the H100's processor.
#include <cuda_fp16.h>

#include "../conformance/device/parts/textures.h"

static cudaTextureObject_t create(const cudaResourceDesc &resource, const cudaTextureDesc &how) {
    cudaTextureObject_t texture;
    CHECK(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
    return texture;
}

__global__ void reals(Table table, cudaTextureObject_t texture, const float *at, float scale) {
    float2 texel = tex2D<float2>(texture, at[threadIdx.x], 0.5f);
    ROW(lrintf(texel.x * scale)), ROW(lrintf(texel.y * scale));
}

__global__ void exact(Table table, cudaTextureObject_t texture) {
    ROW(tex1D<float>(texture, threadIdx.x + 0.5f));
}

__global__ void colours(Table table, cudaTextureObject_t texture) {
    float4 texel = tex1D<float4>(texture, threadIdx.x + 0.5f);
    ROW(lrintf(texel.x * 100)), ROW(lrintf(texel.z * 100)), ROW(lrintf(texel.w * 255));
}

__global__ void integers(Table table, cudaTextureObject_t texture) {
    int2 texel = tex2D<int2>(texture, threadIdx.x - 0.5f, 0.5f);
    ROW(texel.x), ROW(texel.y);
}

__global__ void beyond(Table table, cudaTextureObject_t memory, cudaTextureObject_t layers) {
    int i = int(threadIdx.x) - 2;
    ROW(tex1Dfetch<int>(memory, i)), ROW(tex1DLayered<int>(layers, 0.5f, i));
}

static void weights_and_edges() {
    auto ramp = array_resource<float2>(4, 1, 0, 0, [](int i) { return make_float2(i + 1, i * i); });
    Buffer<float> fine(40, [](int i) { return 1.5f + i / 1536.0f + 1 / 8192.0f; });
    tabulate(reals, 40, make_texture(ramp, cudaAddressModeClamp, cudaFilterModeLinear), fine.get(),
             1024.0f);

    const float edges[] = {-1e30f, -3.125f, -1, -0.375f,   0,     0.25f,
                           1,      1.375f,  2,  1000.625f, 1e30f, NAN};
    Buffer<float> at(edges);
    for (auto mode : {cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror,
                      cudaAddressModeBorder}) {
        for (int variant = 0; variant < 4; variant++) {
            cudaTextureDesc how = {{mode, cudaAddressModeClamp}};
            how.normalizedCoords = variant & 1;
            how.filterMode = variant & 2 ? cudaFilterModeLinear : cudaFilterModePoint;
            how.borderColor[0] = 7, how.borderColor[1] = -9;
            printf("mode %d, variant %d\n", mode, variant);
            tabulate(reals, length(edges), create(ramp, how), at.get(), 8.0f);
        }
    }
}

template <class T, class Fill> static cudaTextureObject_t normalized_line(Fill fill, int srgb = 0) {
    cudaTextureDesc how = {{cudaAddressModeClamp, cudaAddressModeClamp}};
    how.readMode = cudaReadModeNormalizedFloat;
    how.sRGB = srgb;
    return create(array_resource<T>(16, 0, 0, 0, fill), how);
}

static void formats() {
    tabulate(exact, 16, normalized_line<unsigned char>([](int i) { return i * 17; }));
    tabulate(exact, 16, normalized_line<signed char>([](int i) { return i * 17 - 128; }));
    tabulate(exact, 16, normalized_line<unsigned short>([](int i) { return i * 4368 + 15; }));
    tabulate(exact, 16, normalized_line<short>([](int i) { return i * 4369 - 32768; }));
    tabulate(
        colours, 16,
        normalized_line<uchar4>([](int i) { return make_uchar4(i * 17, 0, i * 2, i * 9); }, 1));

    cudaResourceDesc halves = {};
    cudaChannelFormatDesc format = cudaCreateChannelDescHalf();
    const __half values[] = {0.3f, -2.5f, 6e-8f, 65504.0f};
    CHECK(cudaMallocArray(&halves.res.array.array, &format, 4));
    CHECK(
        cudaMemcpy2DToArray(halves.res.array.array, 0, 0, values, 8, 8, 1, cudaMemcpyHostToDevice));
    tabulate(exact, 4, make_texture(halves));
}

static void outside() {
    cudaTextureDesc how = {{cudaAddressModeBorder, cudaAddressModeBorder}};
    const int border[] = {5, -6};
    memcpy(how.borderColor, border, sizeof border);
    auto pairs = array_resource<int2>(2, 1, 0, 0, [](int i) { return make_int2(i + 1, 9); });
    tabulate(integers, 4, create(pairs, how));

    Buffer<int> words(3, [](int i) { return i + 1; });
    cudaResourceDesc memory = {cudaResourceTypeLinear};
    memory.res.linear.devPtr = words.get();
    memory.res.linear.desc = cudaCreateChannelDesc<int>();
    memory.res.linear.sizeInBytes = 3 * sizeof(int);
    auto layers = array_resource<int>(1, 0, 3, cudaArrayLayered, [](int i) { return i + 1; });
    tabulate(beyond, 7, make_texture(memory), make_texture(layers));
}

int main() {
    weights_and_edges();
    formats();
    outside();
}
