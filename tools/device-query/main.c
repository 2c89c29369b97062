/* Prints each compute capability of the visible GPUs once, as in "86,80", for Makefiles. */
#include "include/cuda_runtime_api.h"

#include <stdbool.h>
#include <stdio.h>

static cudaError_t capability_of(int device, int *capability) {
    struct cudaDeviceProp properties;
    cudaError_t error = cudaGetDeviceProperties(&properties, device);
    if (!error) *capability = 10 * properties.major + properties.minor;
    return error;
}

static bool is_among_first(int count, int capability) {
    for (int device = 0, other = 0; device < count; device++)
        if (!capability_of(device, &other) && other == capability) return true;
    return false;
}

int main(void) {
    int count = 0, capability = 0;
    cudaError_t error = cudaGetDeviceCount(&count);
    for (int device = 0; !error && device < count; device++) {
        error = capability_of(device, &capability);
        if (!error && !is_among_first(device, capability))
            printf("%s%d", device ? "," : "", capability);
    }
    if (error) fprintf(stderr, "__nvcc_device_query: %s\n", cudaGetErrorString(error));
    return error ? 1 : 0;
}
