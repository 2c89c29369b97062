// For programs that check themselves: device buffers, and comparisons that end the run.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr unsigned whole_warp = 0xffffffff;

#define REQUIRE(...)                                                                               \
    do {                                                                                           \
        if (!(__VA_ARGS__)) {                                                                      \
            std::fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #__VA_ARGS__);         \
            std::exit(1);                                                                          \
        }                                                                                          \
    } while (false)

// Runs `kernel(out, arguments...)` in one block on `count` zeroed integers, and returns them.
template <class Kernel, class... Arguments>
std::vector<int> run(Kernel kernel, dim3 block, size_t count, Arguments... arguments) {
    std::vector<int> out(count);
    int *device;
    REQUIRE(cudaMalloc(&device, count * sizeof(int)) == cudaSuccess);
    REQUIRE(cudaMemset(device, 0, count * sizeof(int)) == cudaSuccess);
    kernel<<<1, block>>>(device, arguments...);
    REQUIRE(cudaGetLastError() == cudaSuccess);
    REQUIRE(cudaMemcpy(out.data(), device, count * sizeof(int), cudaMemcpyDeviceToHost) == 0);
    REQUIRE(cudaFree(device) == cudaSuccess);
    return out;
}
