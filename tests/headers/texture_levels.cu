// Mipmaps, chosen by level and by gradient, and cubemaps, plain, layered and seamless.
// Recorded on an H200, which has the H100's processor.
#include "../conformance/device/parts/textures.h"

static cudaTextureObject_t create(const cudaResourceDesc &resource, const cudaTextureDesc &how) {
    cudaTextureObject_t texture;
    CHECK(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
    return texture;
}

// Level n is 8 >> n texels square, and holds 256 n plus a ramp.
static cudaResourceDesc pyramid() {
    cudaResourceDesc resource = {cudaResourceTypeMipmappedArray};
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    CHECK(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, make_cudaExtent(8, 8, 0),
                                   4));
    for (int level = 0; level < 4; level++) {
        int size = 8 >> level;
        float texels[64];
        for (int i = 0; i < size * size; i++) texels[i] = 256 * level + i;
        cudaArray_t array;
        CHECK(cudaGetMipmappedArrayLevel(&array, resource.res.mipmap.mipmap, level));
        CHECK(cudaMemcpy2DToArray(array, 0, 0, texels, 4 * size, 4 * size, size,
                                  cudaMemcpyHostToDevice));
    }
    return resource;
}

__global__ void levels(Table table, cudaTextureObject_t texture) {
    float level = threadIdx.x * 0.375f - 0.6875f, step = (1 << threadIdx.x % 6) / 16.0f;
    ROW(lrintf(tex2D<float>(texture, 0.4375f, 0.6875f) * 4));
    ROW(lrintf(tex2DLod<float>(texture, 0.4375f, 0.6875f, level)));
    ROW(lrintf(tex2DGrad<float>(texture, 0.4375f, 0.6875f, {step, 0}, {0, step}) / 64));
    ROW(lrintf(tex2DGrad<float>(texture, 0.4375f, 0.6875f, {step / 4, 0}, {0, -step}) / 64));
}

__global__ void faces(Table table, cudaTextureObject_t point, cudaTextureObject_t linear,
                      cudaTextureObject_t seamless, cudaTextureObject_t layered) {
    const float offsets[] = {-0.875f, -0.375f, 0.125f, 0.9375f};
    float sign = threadIdx.z % 2 ? -2 : 2, a = 2 * offsets[threadIdx.x],
          b = 2 * offsets[threadIdx.y];
    int axis = threadIdx.z / 2;
    float x = axis == 0 ? sign : a,
          y = axis == 1   ? sign
              : axis == 0 ? a
                          : b,
          z = axis == 2 ? sign : b;
    ROW(lrintf(texCubemap<float>(point, x, y, z))),
        ROW(lrintf(texCubemap<float>(linear, x, y, z) * 32));
    ROW(lrintf(texCubemap<float>(seamless, x, y, z) * 32));
    ROW(lrintf(texCubemapLayered<float>(layered, x, y, z, 1)));
}

int main() {
    cudaResourceDesc mipmaps = pyramid();
    for (int variant = 0; variant < 5; variant++) {
        cudaTextureDesc how = {{cudaAddressModeClamp, cudaAddressModeClamp}};
        how.normalizedCoords = how.disableTrilinearOptimization = 1;
        how.mipmapFilterMode = variant & 1 ? cudaFilterModeLinear : cudaFilterModePoint;
        how.filterMode = variant & 2 ? cudaFilterModeLinear : cudaFilterModePoint;
        how.minMipmapLevelClamp = variant == 4 ? 1 : 0;
        how.maxMipmapLevelClamp = variant == 4 ? 2 : 3;
        how.mipmapLevelBias = variant == 2 ? 1 : 0;
        printf("variant %d\n", variant);
        tabulate(levels, 12, create(mipmaps, how));
    }

    auto count = [](int i) { return 3.0f * i; };
    auto cube = array_resource<float>(4, 4, 6, cudaArrayCubemap, count);
    auto cubes = array_resource<float>(4, 4, 12, cudaArrayCubemap | cudaArrayLayered, count);
    cudaTextureDesc point = {{cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp}};
    point.normalizedCoords = 1;
    cudaTextureDesc linear = point;
    linear.filterMode = cudaFilterModeLinear;
    cudaTextureDesc seamless = linear;
    seamless.seamlessCubemap = 1;
    tabulate(faces, dim3(4, 4, 6), create(cube, point), create(cube, linear),
             create(cube, seamless), create(cubes, point));
}
