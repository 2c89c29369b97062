// nvcc: -lcurand
// Poisson values by every route, at means on both sides of each change of method.
// Recorded on an H200.
#include <curand_kernel.h>
#include <initializer_list>
#include <stdio.h>

constexpr int threads = 32, each = 4, count = threads * each;

static unsigned *values;

static void show(const char *route, double mean, int status) {
    unsigned hash = 0;
    status |= cudaDeviceSynchronize();
    for (int i = 0; i < count; i++) hash = hash * 31 + values[i];
    printf("  %s %g: status %d, %u %u %u, hash %08x\n", route, mean, status, values[0], values[1],
           values[count - 1], hash);
}

template <class State> __global__ void seed(State *states) {
    curand_init(7, threadIdx.x, 1, states + threadIdx.x);
}

template <class State>
__global__ void draw(unsigned *out, State *states, double mean,
                     curandDiscreteDistribution_t table) {
    State *state = states + threadIdx.x;
    for (int i = 0; i < each; i++)
        out[threadIdx.x * each + i] =
            table ? curand_discrete(state, table) : curand_poisson(state, mean);
}

__global__ void draw_four(unsigned *out, curandStatePhilox4_32_10_t *states, double mean,
                          curandDiscreteDistribution_t table) {
    reinterpret_cast<uint4 *>(out)[threadIdx.x] =
        table ? curand_discrete4(states + threadIdx.x, table)
              : curand_poisson4(states + threadIdx.x, mean);
}

template <class State>
void device_api(const char *name,
                void (*kernel)(unsigned *, State *, double, curandDiscreteDistribution_t)) {
    printf("%s\n", name);
    State *states;
    cudaMalloc(&states, threads * sizeof *states);
    seed<<<1, threads>>>(states);
    for (double mean : {0.3, 63.9, 64.0, 300.0, 1999.0, 2000.0, 4000.0, 4000.5, 3e5}) {
        kernel<<<1, threads>>>(values, states, mean, nullptr);
        show("direct", mean, 0);
        curandDiscreteDistribution_t table;
        int status = curandCreatePoissonDistribution(mean, &table);
        kernel<<<1, threads>>>(values, states, mean, table);
        show("table", mean, status);
        curandDestroyDistribution(table);
    }
    cudaFree(states);
}

static void host_api(curandRngType_t type, bool on_host) {
    printf("type %d on the %s\n", type, on_host ? "host" : "device");
    curandGenerator_t generator;
    (on_host ? curandCreateGeneratorHost : curandCreateGenerator)(&generator, type);
    curandSetPseudoRandomGeneratorSeed(generator, 11);
    for (double mean : {1e-3, 7.0, 7.0, 800.25, 1999.0, 2000.0, 4e5, 4e5, 0.5}) {
        // An odd count first, so that the second call begins within a pair or a four.
        int status = curandGeneratePoisson(generator, values, 3, mean);
        show("generate", mean,
             status | curandGeneratePoisson(generator, values + 3, count - 3, mean));
    }
    printf("  refused: %d %d %d\n", curandGeneratePoisson(generator, values, 4, 0),
           curandGeneratePoisson(generator, values, 4, -1),
           curandGeneratePoisson(generator, values, 4, 400001));
    curandDestroyGenerator(generator);
}

int main() {
    cudaMallocHost(&values, count * sizeof *values);
    device_api("XORWOW", draw<curandStateXORWOW_t>);
    device_api("MRG32k3a", draw<curandStateMRG32k3a_t>);
    device_api("Philox", draw<curandStatePhilox4_32_10_t>);
    device_api("Philox, four at a time", draw_four);
    for (curandRngType_t type :
         {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_PHILOX4_32_10})
        host_api(type, false), host_api(type, true);
}
