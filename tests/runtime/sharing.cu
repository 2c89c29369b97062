// nvcc: -w -lcuda
// Device memory and an event, shared with a second process through each API.
#include "../conformance/runtime/parts/driver.h"

#include <sys/wait.h>
#include <unistd.h>

struct Offer {
    cudaIpcMemHandle_t memory;
    cudaIpcEventHandle_t ready;
    CUipcMemHandle driver_memory;
    CUipcEventHandle driver_ready;
};

__global__ void add(int *value, int amount) { *value += amount; }
static void dawdle(void *) { usleep(100000); }

static int borrow(int pipe) {
    Offer offer;
    int *value;
    cudaEvent_t ready;
    CUdeviceptr other;
    if (read(pipe, &offer, sizeof offer) != sizeof offer) return 1;
    MUST(cudaIpcOpenMemHandle(reinterpret_cast<void **>(&value), offer.memory,
                              cudaIpcMemLazyEnablePeerAccess));
    MUST(cudaIpcOpenEventHandle(&ready, offer.ready));
    MUST(cudaStreamWaitEvent(nullptr, ready));
    VALUE(fetch(value));
    add<<<1, 1>>>(value, 100);
    MUST(cudaDeviceSynchronize());
    SHOW(cudaIpcCloseMemHandle(value));
    MUST(cuIpcOpenMemHandle(&other, offer.driver_memory, CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS));
    MUST(cuIpcOpenEventHandle(&ready, offer.driver_ready));
    MUST(cuEventSynchronize(ready));
    print_driver<int, 1>("other", other);
    SHOW(cuIpcCloseMemHandle(other));
    return 0;
}

int main() {
    int ends[2], status;
    if (pipe(ends)) return 1;
    if (fork() == 0) return borrow(ends[0]);
    Offer offer;
    cudaEvent_t ready, second;
    int *value = device_zeros<int>(1 << 20), *other = device_zeros<int>(1 << 20);
    add<<<1, 1>>>(value, 1);
    MUST(cudaEventCreateWithFlags(&ready, cudaEventInterprocess | cudaEventDisableTiming));
    MUST(cuEventCreate(&second, CU_EVENT_INTERPROCESS | CU_EVENT_DISABLE_TIMING));
    MUST(cudaIpcGetMemHandle(&offer.memory, value));
    MUST(cudaIpcGetEventHandle(&offer.ready, ready));
    MUST(cuIpcGetMemHandle(&offer.driver_memory, CUdeviceptr(other)));
    MUST(cuIpcGetEventHandle(&offer.driver_ready, second));
    MUST(cudaLaunchHostFunc(nullptr, dawdle, nullptr));
    add<<<1, 1>>>(value, 10);
    add<<<1, 1>>>(other, 7);
    MUST(cudaEventRecord(ready));
    MUST(cudaEventRecord(second));
    if (write(ends[1], &offer, sizeof offer) != sizeof offer) return 1;
    wait(&status);
    VALUE(status);
    VALUE(fetch(value));

    // The child of a process that has used the GPU cannot use it.
    fflush(stdout);
    if (fork() == 0) {
        SHOW(cudaMalloc(&other, 4));
        SHOW(cuMemFree(CUdeviceptr(value)));
        fflush(stdout);
        _exit(0);
    }
    wait(&status);
    VALUE(fetch(value));
}
