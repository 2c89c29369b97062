// The planes of an NV12 array, which an H100 does not allocate.
// RUN: %S/parts/run-reporting %s
#include "../conformance/runtime/parts/driver.h"

int main() {
    const cudaChannelFormatDesc nv12 = cudaCreateChannelDescNV12();
    const CUDA_ARRAY3D_DESCRIPTOR shape = {8, 4, 0, CU_AD_FORMAT_NV12, 3, 0};
    cudaArray_t array, plane;
    CUarray twin, chroma;
    cudaChannelFormatDesc format;
    cudaExtent extent;
    MUST(cudaMallocArray(&array, &nv12, 8, 4));
    for (unsigned i = 0; i < 2; i++) {
        MUST(cudaArrayGetPlane(&plane, array, i));
        MUST(cudaArrayGetInfo(&format, &extent, nullptr, plane));
        printf("%zu x %zu of %d + %d bits\n", extent.width, extent.height, format.x, format.y);
    }
    SHOW(cudaArrayGetPlane(&plane, array, 2));
    SHOW(cudaFreeArray(array));
    MUST(cuArray3DCreate(&twin, &shape));
    MUST(cuArrayGetPlane(&chroma, twin, 1));
    char text[17] = "";
    MUST(cudaMemcpy2DToArray(cudaArray_t(chroma), 0, 0, "sixteen letters!", 8, 8, 2,
                             cudaMemcpyHostToDevice));
    MUST(cudaMemcpy2DFromArray(text, 8, cudaArray_t(chroma), 0, 0, 8, 2, cudaMemcpyDeviceToHost));
    puts(text);
}

// CHECK: 8 x 4 of 8 + 0 bits
// CHECK: 4 x 2 of 8 + 8 bits
// CHECK: cudaArrayGetPlane(&plane, array, 2) -> cudaErrorInvalidValue
// CHECK: sixteen letters!
