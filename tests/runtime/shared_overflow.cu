// Kernels with more shared memory than AMD's LDS holds.
#include "../conformance/runtime/parts/report.h"

#include <atomic>
#include <cooperative_groups.h>
#include <cuda_fp16.h>

constexpr int KIB = 1024, SIZE = 99 * KIB, WORDS = SIZE / 4, FAR = 80 * KIB / 4, THREADS = 128;

extern __shared__ __align__(1024) unsigned words[];

// Each block marks both kinds of shared memory, and reads what its other warps wrote.
__global__ void mark(unsigned *out, unsigned seed) {
    __shared__ unsigned fixed[THREADS];
    unsigned size, thread = threadIdx.y * blockDim.x + threadIdx.x;
    asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(size));
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    const unsigned step = size / 4 / THREADS, last = size / 4 - 1;
    unsigned sum = size + gridDim.z;
    for (int round = 0; round < 3; round++) {
        fixed[thread] = sum + block;
        words[last - thread * step] = seed * thread + block;
        __syncthreads();
        sum = sum * 30 + fixed[THREADS - 1 - thread] + words[last - (thread ^ 96) * step] +
              words[last];
        __syncthreads();
    }
    atomicAdd(out + block, sum * (thread + 1));
}

__device__ unsigned address_of(const void *pointer) { return __cvta_generic_to_shared(pointer); }

__global__ void addresses(int *out) {
    __shared__ int fixed;
    int local = 0, value;
    void *volatile pointers[] = {&fixed, words, words + WORDS - 1, out, &local};
    for (int i = 0; i < 5; i++) out[i] = __isShared(pointers[i]) + 2 * __isGlobal(pointers[i]);
    const unsigned last = address_of(pointers[2]);
    out[5] = last - address_of(words);
    out[6] = __cvta_shared_to_generic(last) == pointers[2];
    out[7] = (size_t)pointers[1] % 1024 + address_of(pointers[1]) % 1024;
    asm volatile("st.shared.u32 [%0+-4], 55;" ::"r"(last) : "memory");
    out[8] = ((int *)pointers[2])[-1];
    *(int *)pointers[0] = 66;
    asm volatile("ld.shared.u32 %0, [%1];" : "=r"(value) : "r"(address_of(&fixed)) : "memory");
    out[9] = value;
}

__global__ void atomics(double *out) {
    struct totals {
        unsigned long long wide;
        double precise;
        float single, tiny;
        __half2 pair;
        int most, lock, guarded;
    };
    totals *all = (totals *)(words + FAR);
    if (threadIdx.x == 0) *all = {};
    __syncthreads();
    float *volatile generic = &all->tiny;
    atomicAdd(&all->wide, 1ull << 32 | threadIdx.x);
    atomicAdd(&all->precise, 0.25);
    atomicAdd(&all->single, 0.5f);
    atomicAdd(generic, __int_as_float(1)); // Only global memory flushes this.
    atomicAdd(&all->pair, __floats2half2_rn(1, 2));
    atomicMax_block(&all->most, threadIdx.x);
    while (atomicCAS(&all->lock, 0, 1)) continue;
    __threadfence_block();
    all->guarded += 3;
    __threadfence_block();
    atomicExch(&all->lock, 0);
    __syncthreads();
    if (threadIdx.x != 77) return;
    *out++ = all->wide;
    *out++ = all->precise;
    *out++ = all->single;
    *out++ = __float_as_int(all->tiny);
    *out++ = __high2float(all->pair);
    *out++ = all->most;
    *out++ = all->guarded;
}

// One warp copies two matrices, and an mbarrier hands them to the others, which multiply them.
__global__ void multiply(float *out, const __half *in) {
    const unsigned tile = address_of(words + FAR), ready = address_of(words + WORDS - 2);
    const unsigned lane = threadIdx.x % 32;
    if (threadIdx.x == 0)
        asm volatile("mbarrier.init.shared.b64 [%0], 32;" ::"r"(ready) : "memory");
    __syncthreads();
    if (threadIdx.x < 32) {
        for (int i = lane; i < 48; i += 32)
            asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(tile + 16 * i),
                         "l"(in + 8 * i), "r"(i == 5 ? 6 : 16)
                         : "memory");
        asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(ready) : "memory");
    }
    for (unsigned done = 0; !done;)
        asm volatile("{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], 0;"
                     "selp.u32 %0, 1, 0, p; }"
                     : "=r"(done)
                     : "r"(ready)
                     : "memory");
    __syncwarp();
    unsigned a[4], b[2];
    float d[4] = {};
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3])
                 : "r"(tile + 16 * lane)
                 : "memory");
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.b16 {%0, %1}, [%2];"
                 : "=r"(b[0]), "=r"(b[1])
                 : "l"(words + FAR + 128 + 4 * (lane % 16))
                 : "memory");
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7},"
        "{%8, %9}, {%0, %1, %2, %3};"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
    for (int i = 0; i < 4; i++) out[4 * threadIdx.x + i] = d[i] + 0.5f;
}

struct row {
    unsigned cells[80];
};

__noinline__ __device__ unsigned *own_cell() {
    __shared__ unsigned cells[THREADS];
    return cells + threadIdx.x;
}

__noinline__ __device__ unsigned tree(const unsigned *from, int count) {
    return count == 1 ? *from : 3 * tree(from, count / 2) + tree(from + count / 2, count / 2);
}

__noinline__ __device__ unsigned far_word(int i) { return words[FAR + i]; }

__global__ void calls(unsigned *out, int length) {
    __shared__ row kept;
    row *rows = (row *)(words + FAR);
    *own_cell() = 7 * threadIdx.x + blockIdx.x;
    words[FAR + threadIdx.x] = threadIdx.x * threadIdx.x;
    __syncthreads();
    if (threadIdx.x == 0) {
        kept = rows[0];
        memset(rows, 1, length);
        memcpy(rows + 1, kept.cells + 3, length);
    }
    __syncthreads();
    const unsigned *either = threadIdx.x % 2 ? kept.cells + 8 : words + FAR + 72;
    out[blockIdx.x * THREADS + threadIdx.x] =
        tree(own_cell() - threadIdx.x % 8, 8) + tree(either, 16) + far_word(threadIdx.x);
}

// The first warp reads what only the others write.
__global__ void barriers(unsigned *out) {
    if (threadIdx.x == 0) words[0] = 1234;
    const int count = __syncthreads_count(threadIdx.x % 3 == 0);
    if (threadIdx.x < 32) {
        asm volatile("bar.sync 1, 64;" ::: "memory");
        out[blockIdx.x] = words[FAR] + words[0] + count;
    } else if (threadIdx.x >= 96) {
        if (threadIdx.x == 100) words[FAR] = 10000 * blockIdx.x;
        __threadfence_block();
        asm volatile("bar.arrive 1, 64;" ::: "memory");
    }
}

__device__ int counter = 5, *counter_address = &counter;
__constant__ int factor;
__managed__ int managed;
static const __device__ int primes[] = {2, 3, 5, 7};

__global__ void variables() {
    int *kept = (int *)malloc(sizeof *kept);
    words[FAR + threadIdx.x] = *kept = primes[threadIdx.x] * factor;
    __syncthreads();
    atomicAdd(counter_address, words[FAR + 3 - threadIdx.x]);
    if (threadIdx.x == 1 && blockIdx.x == 39) {
        managed += *kept + (counter_address == &counter);
        printf("block %d of %d has %u\n", blockIdx.x, gridDim.x, words[FAR]);
    }
    free(kept);
}

__global__ void together(int *posted, int *wrong) {
    words[FAR] = posted[blockIdx.x] = blockIdx.x + 1;
    cooperative_groups::this_grid().sync();
    const unsigned next = (blockIdx.x + 1) % gridDim.x;
    if (posted[next] != next + 1 || words[FAR] != blockIdx.x + 1) atomicAdd(wrong, 1);
}

template <class Kernel> static void allow(Kernel kernel, int size = SIZE) {
    MUST(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, size));
}

template <class T> static void report(const char *label, const T *device, size_t count) {
    MUST(cudaGetLastError());
    printf("%s: %08x\n", label, device_digest(device, count));
}

static void sizes() {
    allow(mark, 226 * KIB);
    cudaFuncAttributes attributes;
    MUST(cudaFuncGetAttributes(&attributes, mark));
    VALUE(attributes.maxDynamicSharedSizeBytes);
    for (int size : {63 * KIB, 63 * KIB + 4, 226 * KIB, KIB}) {
        unsigned *out = device_zeros<unsigned>(105);
        mark<<<dim3(7, 5, 3), dim3(32, 4), size>>>(out, 3);
        report("marks", out, 105);
    }
    mark<<<1, THREADS, 226 * KIB + 1>>>(nullptr, 0);
    SHOW(cudaGetLastError());
    SHOW(cudaFuncSetAttribute(mark, cudaFuncAttributeMaxDynamicSharedMemorySize, 227 * KIB + 1));
    cudaGetLastError();
}

static void instructions() {
    int *facts = device_zeros<int>(10);
    allow(addresses);
    addresses<<<1, 1, SIZE>>>(facts);
    print_device("addresses", facts, 10);

    double *totals = device_zeros<double>(7);
    allow(atomics);
    atomics<<<1, THREADS, SIZE>>>(totals);
    print_device("atomics", totals, 7);

    __half elements[384];
    for (int i = 0; i < 384; i++) elements[i] = __float2half(i * 7 % 13 - 6);
    float *products = device_zeros<float>(4 * THREADS);
    allow(multiply);
    multiply<<<1, THREADS, SIZE>>>(products, device_copy(elements));
    report("products", products, 4 * THREADS);

    unsigned *out = device_zeros<unsigned>(3 * THREADS);
    allow(calls);
    calls<<<3, THREADS, SIZE>>>(out, 100);
    report("calls", out, 3 * THREADS);
    allow(barriers);
    barriers<<<70, THREADS, SIZE>>>(out);
    report("barriers", out, 70);
}

static void module_state() {
    int value = 10;
    MUST(cudaMemcpyToSymbol(factor, &value, sizeof value));
    managed = 1000;
    allow(variables);
    variables<<<40, 4, SIZE>>>();
    MUST(cudaDeviceSynchronize());
    MUST(cudaMemcpyFromSymbol(&value, counter, sizeof value));
    VALUE(value);
    VALUE(managed);
}

static void streams_and_graphs() {
    constexpr int STREAMS = 7, BLOCKS = 40;
    unsigned *out = device_zeros<unsigned>(STREAMS * BLOCKS);
    cudaStream_t streams[STREAMS];
    for (cudaStream_t &stream : streams)
        MUST(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    auto launch = [&](int i) { mark<<<BLOCKS, THREADS, SIZE, streams[i]>>>(out + i * BLOCKS, i); };
    for (int i = 0; i < 2 * STREAMS; i++) launch(i % STREAMS);
    MUST(cudaDeviceSynchronize());
    report("streams", out, STREAMS * BLOCKS);

    // A stream that the host holds back holds up no other.
    static std::atomic<bool> may_go;
    MUST(cudaLaunchHostFunc(
        streams[0],
        [](void *) {
            while (!may_go) continue;
        },
        nullptr));
    launch(0);
    launch(1);
    MUST(cudaStreamSynchronize(streams[1]));
    may_go = true;
    MUST(cudaDeviceSynchronize());
    report("held", out, STREAMS * BLOCKS);

    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaEvent_t event;
    MUST(cudaEventCreate(&event));
    MUST(cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal));
    MUST(cudaEventRecord(event, streams[0]));
    MUST(cudaStreamWaitEvent(streams[1], event));
    launch(0);
    launch(1);
    MUST(cudaEventRecord(event, streams[1]));
    MUST(cudaStreamWaitEvent(streams[0], event));
    MUST(cudaStreamEndCapture(streams[0], &graph));
    MUST(cudaGraphInstantiate(&exec, graph));
    for (int i = 2; i < 4; i++) MUST(cudaGraphLaunch(exec, streams[i]));
    MUST(cudaDeviceSynchronize());
    report("graph", out, STREAMS * BLOCKS);
}

static void cooperation() {
    constexpr int MOST = 227 * KIB;
    int blocks, multiprocessors;
    allow(together, MOST);
    MUST(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, together, 1, MOST));
    VALUE(blocks);
    MUST(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
    int *posted = device_zeros<int>(multiprocessors), *wrong = device_zeros<int>(1);
    void *arguments[] = {&posted, &wrong};
    SHOW(cudaLaunchCooperativeKernel(together, multiprocessors, 1, arguments, MOST));
    VALUE(fetch(wrong));
    FACT(fetch(posted + multiprocessors - 1) == multiprocessors);
    SHOW(cudaLaunchCooperativeKernel(together, multiprocessors + 1, 1, arguments, MOST));
    cudaGetLastError();
}

int main() {
    setenv("CARMINE_SHARED_OVERFLOW", "1", true);
    sizes();
    instructions();
    module_state();
    streams_and_graphs();
    cooperation();
    MUST(cudaDeviceReset());
    sizes();
}
