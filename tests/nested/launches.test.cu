// Launches from kernels: their forms, their arguments and their order.
// RUN: nvcc -w -arch=sm_86 -rdc=true %s -o optimised
// RUN: nvcc -w -arch=gfx942 -rdc=true -G --default-stream per-thread %s -o debug
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./optimised; done
// RUN: CARMINE_EMULATE=gfx942 ./debug
#include "../harness/verify.h"

#include <algorithm>

using Cells = std::vector<int>;

__global__ void append(int *out, int digit) { *out = *out * 10 + digit; }
static __global__ void add(int *out, int value) { atomicAdd(out, value); }

namespace space {
template <class T, int N> __global__ void scale(T *out) { atomicAdd(out, N); }
} // namespace space

template <class T> struct Same {
    using type = T;
};
template <class F> __global__ void call(F function) { function(); }
__device__ void (*table[])(int *, int) = {append, add};
__host__ __device__ void from_either_side(int *out) { add<<<1, 1>>>(out, 7); }
__device__ __noinline__ void from_function(int *out) { add<<<dim3(2, 3), dim3(1, 2, 2)>>>(out, 1); }

__global__ void forms(int *out, int one) {
    if (one) ::space::scale<Same<int>::type, (8 >> 1)><<<1, 2>>>(out);
    if (!one)
        add<<<1, 1>>>(out + 1, 100);
    else
        (*table[one])<<<1, 1>>>(out + 1, one ? 5 : 6);
    table[one]<<<1, 3>>>(out + 2, 2);
    from_function(out + 3);
    from_either_side(out + 4);
    call<<<1, 1>>>([=] { out[5] = 8 + one; });
    struct Buffer {
        int *out, value;
    } *buffer = (Buffer *)cudaGetParameterBuffer(alignof(Buffer), sizeof(Buffer));
    *buffer = {out + 6, 11};
    cudaLaunchDevice((void *)add, buffer, 1, 2, 0, 0);
}

struct alignas(32) Wide {
    short cells[37];
};
struct Empty {};

__global__ void receive(bool yes, char letter, Wide wide, Empty, double real, __int128 huge,
                        float3 point, short last, int *out) {
    extern __shared__ int cells[];
    cells[threadIdx.x] = wide.cells[threadIdx.x];
    __syncthreads();
    if (threadIdx.x) return;
    int values[] = {yes, letter, cells[36], int(real), int(huge >> 64), int(point.z), last};
    for (int value : values) *out++ = value;
}

__global__ void send(int *out) {
    Wide wide;
    for (int i = 0; i < 37; i++) wide.cells[i] = 2 * i;
    receive<<<1, 37, 37 * sizeof(int)>>>(true, 'a', wide, {}, 3, __int128(4) << 64, {0, 0, 5}, -6,
                                         out);
    wide.cells[36] = 0;
}

__global__ void middle(int *out, int digit) {
    append<<<1, 1, 0, cudaStreamTailLaunch>>>(out, digit + 1);
    append<<<1, 1>>>(out, digit);
}

__global__ void order(int *out) {
    cudaStream_t first, second;
    cudaEvent_t event;
    cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    middle<<<1, 1, 0, cudaStreamTailLaunch>>>(out, 5);
    append<<<1, 1, 0, cudaStreamTailLaunch>>>(out, 7);
    middle<<<1, 1, 0, first>>>(out, 1);
    append<<<1, 1, 0, first>>>(out, 3);
    cudaEventRecord(event, first);
    cudaStreamWaitEvent(second, event);
    append<<<1, 1, 0, second>>>(out, 4);
    cudaEventDestroy(event);
    cudaStreamDestroy(first);
    cudaStreamDestroy(second);
    out[1] = cudaGetLastError();
}

__global__ void every_thread(int *out) { add<<<1, 2>>>(out + threadIdx.x % 2, threadIdx.x); }

__global__ void sort(int *cells, int count) {
    if (count < 2) return;
    int below = 0;
    for (int i = 0; i < count; i++) {
        int cell = cells[i];
        if (cell > cells[count - 1]) continue;
        cells[i] = cells[below];
        cells[below++] = cell;
    }
    sort<<<1, 1, 0, cudaStreamFireAndForget>>>(cells, below - 1);
    sort<<<1, 1, 0, cudaStreamFireAndForget>>>(cells + below, count - below);
}

__global__ void shuffle_and_sort(int *out, int count) {
    for (int i = 0; i < count; i++) out[i] = (i * 29 + 7) % count;
    sort<<<1, 1>>>(out, count);
}

__global__ void count_down(int *out, int left) {
    ++*out;
    if (left) count_down<<<1, 1, 0, cudaStreamTailLaunch>>>(out, left - 1);
}

__global__ void release(int *memory) { cudaFree(memory); }

__global__ void transfers(int *out) {
    int *memory;
    cudaMalloc(&memory, 4 * sizeof(int));
    for (int i = 0; i < 4; i++) memory[i] = i + 1;
    cudaMemsetAsync(memory, 0xff, sizeof(int));
    cudaMemcpyAsync(out, memory, 2 * sizeof(int), cudaMemcpyDeviceToDevice);
    cudaMemcpy2DAsync(out + 2, 4, memory, 8, 4, 2, cudaMemcpyDeviceToDevice);
    cudaMemset2DAsync(out + 4, 8, 1, 1, 2);
    release<<<1, 1>>>(memory);
}

// The host's streams and graphs wait for a grid's descendants.
static void check_host_order() {
    int *out;
    cudaStream_t streams[2];
    REQUIRE(cudaMallocManaged(&out, 2 * sizeof(int)) == cudaSuccess);
    out[0] = out[1] = 0;
    for (auto &stream : streams) REQUIRE(cudaStreamCreate(&stream) == cudaSuccess);
    for (int digit : {1, 3})
        for (int i : {0, 1}) middle<<<1, 1, 0, streams[i]>>>(out + i, digit + i);
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    REQUIRE(cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal) == cudaSuccess);
    middle<<<1, 1, 0, streams[0]>>>(out, 5);
    append<<<1, 1, 0, streams[0]>>>(out, 7);
    REQUIRE(cudaStreamEndCapture(streams[0], &graph) == cudaSuccess);
    REQUIRE(cudaGraphInstantiate(&executable, graph) == cudaSuccess);
    REQUIRE(cudaGraphLaunch(executable, streams[0]) == cudaSuccess);
    REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
    REQUIRE(out[0] == 1234567 && out[1] == 2345);
}

int main() {
    REQUIRE(run(forms, 1, 7, 1) == Cells{8, 5, 6, 24, 7, 9, 22});
    REQUIRE(run(send, 1, 7) == Cells{1, 'a', 72, 3, 4, 5, -6});
    REQUIRE(run(order, 1, 2) == Cells{1234567, cudaSuccess});
    REQUIRE(run(every_thread, 100, 2) == Cells{4900, 5000});
    Cells sorted = run(shuffle_and_sort, 1, 50, 50);
    for (int i = 0; i < 50; i++) REQUIRE(sorted[i] == i);
    REQUIRE(run(count_down, 1, 1, 99) == Cells{100});
    REQUIRE(run(transfers, 1, 7) == Cells{-1, 2, -1, 3, 1, 0, 1});
    check_host_order();
    REQUIRE(cudaDeviceReset() == cudaSuccess);
    REQUIRE(run(count_down, 1, 1, 2) == Cells{3});
}
