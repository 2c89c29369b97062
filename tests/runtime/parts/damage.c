/* Loads a good image, then every kind of damaged copy of it. The reader must refuse or load each.
 */
#include "../../harness/check.h"

#include <cuda.h>

static char image[1 << 20];

static CUresult load(size_t size) {
    FILE *file = fopen("damaged", "w");
    CHECK(file && fwrite(image, 1, size, file) == size && fclose(file) == 0);
    CUmodule module;
    CUresult result = cuModuleLoad(&module, "damaged");
    if (result == CUDA_SUCCESS) CHECK(cuModuleUnload(module) == CUDA_SUCCESS);
    return result;
}

int main(void) {
    size_t size = fread(image, 1, sizeof image, stdin);
    CUcontext context;
    CHECK(cuInit(0) == CUDA_SUCCESS && cuCtxCreate(&context, NULL, 0, 0) == CUDA_SUCCESS);
    CHECK(load(size) == CUDA_SUCCESS);
    CUmodule module;
    CHECK(cuModuleLoadFatBinary(&module, image) == CUDA_SUCCESS);
    for (size_t cut = 0; cut < size; cut += 61) CHECK(load(cut) == CUDA_ERROR_INVALID_IMAGE);
    for (size_t at = 0; at < size; at += 7) {
        image[at] ^= (char)(at * 37 | 1);
        CUresult result = load(size);
        /* Damage can also look like another GPU, a later release or a huge variable. */
        CHECK(result == CUDA_SUCCESS || result == CUDA_ERROR_INVALID_IMAGE ||
              result == CUDA_ERROR_OUT_OF_MEMORY || result == CUDA_ERROR_NO_BINARY_FOR_GPU ||
              result == CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER);
        image[at] ^= (char)(at * 37 | 1);
    }
}
