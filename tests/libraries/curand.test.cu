// What cuRAND must do beyond the recorded sequences: Poisson values against their distribution
// function, whole turns of the lanes, streams, graphs and bad arguments.
// RUN: nvcc -arch=sm_86 -O1 -I"$SOURCE" %s -lcurand -o program
// RUN: for gpu in $GPUS; do LD_LIBRARY_PATH=$TOOLKIT/lib64 CARMINE_EMULATE=$gpu ./program; done
#include "tests/harness/verify.h"

#include <algorithm>
#include <curand_kernel.h>

using Values = std::vector<unsigned>;

// Kolmogorov and Smirnov's test, at a level of 0.1%.
static void check_poisson(Values values, double lambda) {
    std::sort(values.begin(), values.end());
    double expected = 0;
    for (unsigned k = 0; k <= values.back(); k++) {
        expected += exp(k * log(lambda) - lambda - lgamma(k + 1.0));
        double seen = std::upper_bound(values.begin(), values.end(), k) - values.begin();
        REQUIRE(fabs(seen / values.size() - expected) < 1.95 / sqrt(values.size()));
    }
}

static Values fetch(const unsigned *device, size_t count) {
    Values values(count);
    REQUIRE(!cudaMemcpy(values.data(), device, count * sizeof(unsigned), cudaMemcpyDeviceToHost));
    return values;
}

__global__ void draw_poisson(int *out, double lambda) {
    curandStatePhilox4_32_10_t state;
    curand_init(5, threadIdx.x, 0, &state);
    reinterpret_cast<uint4 *>(out)[threadIdx.x] = curand_poisson4(&state, lambda);
}

static void check_poisson_sources(unsigned *device) {
    curandGenerator_t gpu, cpu;
    REQUIRE(!curandCreateGenerator(&gpu, CURAND_RNG_PSEUDO_PHILOX4_32_10));
    REQUIRE(!curandCreateGeneratorHost(&cpu, CURAND_RNG_PSEUDO_PHILOX4_32_10));
    for (double lambda : {0.3, 7.0, 64.0, 1500.5, 9000.0}) {
        Values values(50000);
        REQUIRE(!curandGeneratePoisson(cpu, values.data(), values.size(), lambda));
        check_poisson(values, lambda);
        REQUIRE(!curandGeneratePoisson(gpu, device, 1024, lambda));
        check_poisson(fetch(device, 1024), lambda);
        std::vector<int> drawn = run(draw_poisson, 256, 1024, lambda);
        check_poisson(Values(drawn.begin(), drawn.end()), lambda);
    }
    REQUIRE(curandGeneratePoisson(gpu, device, 1, 0) == CURAND_STATUS_OUT_OF_RANGE);
    REQUIRE(!curandDestroyGenerator(gpu) && !curandDestroyGenerator(cpu));
}

// NVIDIA's host generators start each subsequence's second item at these indices.
template <class State> void check_second_turn(curandRngType_t type, size_t index, int item_size) {
    curandGenerator_t cpu;
    Values values(index + 1);
    REQUIRE(!curandCreateGeneratorHost(&cpu, type));
    REQUIRE(!curandGenerate(cpu, values.data(), values.size()) && !curandDestroyGenerator(cpu));
    State state;
    curand_init(0, 0, item_size, &state);
    REQUIRE(values[index] == curand(&state));
}

// Each replay of a captured call continues the sequence.
static void check_graph(unsigned *device) {
    curandGenerator_t generator;
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t replay;
    REQUIRE(!curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_XORWOW));
    REQUIRE(!cudaStreamCreate(&stream) && !curandSetStream(generator, stream));
    REQUIRE(!cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    REQUIRE(!curandGenerate(generator, device, 3) && !cudaStreamEndCapture(stream, &graph));
    REQUIRE(!cudaGraphInstantiate(&replay, graph, 0));
    curandState state;
    curand_init(0, 2, 0, &state);
    for (int i = 0; i < 3; i++)
        REQUIRE(!cudaGraphLaunch(replay, stream) && fetch(device, 3)[2] == curand(&state));
    REQUIRE(curandGenerate(generator, nullptr, 1) == CURAND_STATUS_OUT_OF_RANGE);
    REQUIRE(!curandGenerate(generator, nullptr, 0) && !curandDestroyGenerator(generator));
}

int main() {
    unsigned *device;
    REQUIRE(!cudaMalloc(&device, 1024 * sizeof(unsigned)));
    check_poisson_sources(device);
    check_second_turn<curandStateMRG32k3a_t>(CURAND_RNG_PSEUDO_MRG32K3A, 81920, 1);
    check_second_turn<curandStatePhilox4_32_10_t>(CURAND_RNG_PSEUDO_PHILOX4_32_10, 262144, 4);
    check_graph(device);
    curandGenerator_t generator;
    REQUIRE(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_MT19937) ==
            CURAND_STATUS_TYPE_ERROR);
    REQUIRE(curandGenerate(nullptr, device, 1) == CURAND_STATUS_NOT_INITIALIZED);
}
