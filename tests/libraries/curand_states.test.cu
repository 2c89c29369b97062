// Draws from each kind of state. curand_states.txt is this program's output when a host compiler
// builds it on NVIDIA's cuRAND 10.4 headers, which needs no GPU.
// RUN: nvcc -arch=sm_86 -O1 %s -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program | diff - "$HERE/curand_states.txt"; done
#include <curand_kernel.h>
#include <stdio.h>

__device__ void show(unsigned value) { printf(" %u", value); }
__device__ void show(float value) { printf(" %.3f", value); }
__device__ void show(double value) { printf(" %.11f", value); }

template <class Pair> __device__ void show2(Pair pair) { show(pair.x), show(pair.y); }
template <class Four> __device__ void show4(Four four) { show2(four), show(four.z), show(four.w); }

template <class State> __device__ void show_own(State *) {}

__device__ void show_own(curandStateMRG32k3a_t *state) {
    skipahead_subsequence(12345, state);
    show(curand(state));
}

__device__ void show_own(curandStatePhilox4_32_10_t *state) {
    for (int word = 0; word < 4; word++) show4(curand4(state)), show(curand(state));
    show4(curand_uniform4(state)), show4(curand_normal4(state));
    show4(curand_log_normal4(state, 0.5f, 0.25f)), show2(curand_uniform2_double(state));
    show4(curand_uniform4_double(state)), show4(curand_normal4_double(state));
    show4(curand_log_normal4_double(state, 0.5, 0.25));
}

template <class State>
__global__ void draw(unsigned long long seed, unsigned long long subsequence,
                     unsigned long long offset) {
    State storage, *state = &storage;
    curand_init(seed, subsequence, offset, state);
    show(curand(state)), show(curand_uniform(state)), show(curand_uniform_double(state));
    for (int i = 0; i < 3; i++) show(curand_normal(state)), show(curand_normal_double(state));
    for (int i = 0; i < 3; i++)
        show(curand_log_normal(state, 0.5f, 0.25f)), show(curand_log_normal_double(state, 1, 0.5));
    show2(curand_normal2(state)), show2(curand_normal2_double(state));
    show2(curand_log_normal2(state, 0.5f, 0.25f)), show2(curand_log_normal2_double(state, 1, 0.5));
    show(curand_poisson(state, 3)), show(curand_poisson(state, 50)),
        show(curand_poisson(state, 1e5));
    skipahead(1000003, state), show(curand(state));
    skipahead_sequence(77, state), show(curand(state));
    show_own(state);
    printf("\n");
}

template <class State> void run(unsigned long long last_subsequence) {
    // The last start takes every jump that there is.
    const unsigned long long starts[][3] = {
        {0, 0, 0}, {0xfedcba9876543210, 3, 2}, {1, last_subsequence, ~0ull}};
    for (auto start : starts) {
#ifdef __CUDACC__
        draw<State><<<1, 1>>>(start[0], start[1], start[2]);
        if (cudaDeviceSynchronize()) puts("the kernel failed");
#else
        draw<State>(start[0], start[1], start[2]);
#endif
    }
}

int main() {
    run<curandStateXORWOW_t>(~0ull);
    run<curandStatePhilox4_32_10_t>(~0ull);
    run<curandStateMRG32k3a_t>((1ull << 51) - 1);
}
