// Virtual memory that a second process maps through a file descriptor, and a stream waits on.
// RUN: %S/parts/run-reporting %s
#include "../conformance/runtime/parts/driver.h"

#include <fcntl.h>
#include <string>
#include <sys/wait.h>
#include <unistd.h>

constexpr size_t size = 2 << 20;
constexpr auto descriptor = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;
constexpr CUmemLocation device = {CU_MEM_LOCATION_TYPE_DEVICE, 0};

__global__ void add(int *value, int amount) { *value += amount; }

static int *map(CUmemGenericAllocationHandle handle) {
    CUdeviceptr address;
    CUmemAccessDesc access = {device, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    MUST(cuMemAddressReserve(&address, size, 0, 0, 0));
    MUST(cuMemMap(address, size, 0, handle, 0));
    MUST(cuMemSetAccess(address, size, &access, 1));
    MUST(cuMemRelease(handle));
    return reinterpret_cast<int *>(address);
}

static int borrow(long file) {
    CUmemGenericAllocationHandle handle;
    MUST(cuMemImportFromShareableHandle(&handle, reinterpret_cast<void *>(file), descriptor));
    close(file);
    SHOW(cuMemImportFromShareableHandle(&handle, reinterpret_cast<void *>(-1L), descriptor));
    add<<<1, 1>>>(map(handle), 100);
    return cudaDeviceSynchronize();
}

int main(int count, char **words) {
    MUST(cudaSetDevice(0));
    if (count > 1) return borrow(atol(words[1]));
    CUmemAllocationProp properties = {CU_MEM_ALLOCATION_TYPE_PINNED, {}, device};
    CUmemGenericAllocationHandle closed, open;
    int file, status, seven = 7;
    MUST(cuMemCreate(&closed, size, &properties, 0));
    SHOW(cuMemExportToShareableHandle(&file, closed, descriptor, 0));
    properties.requestedHandleTypes = descriptor;
    MUST(cuMemCreate(&open, size, &properties, 0));
    MUST(cuMemExportToShareableHandle(&file, open, descriptor, 0));
    int *value = map(open);
    MUST(cudaMemcpy(value, &seven, sizeof seven, cudaMemcpyDefault));
    MUST(cudaDeviceSynchronize());
    MUST(cuStreamWaitValue32(nullptr, CUdeviceptr(value), 107, CU_STREAM_WAIT_VALUE_EQ));
    SHOW(cuStreamQuery(nullptr));
    fflush(stdout);
    fcntl(file, F_SETFD, 0);
    std::string number = std::to_string(file);
    if (fork() == 0) _exit(execl(words[0], words[0], number.c_str(), nullptr));
    wait(&status);
    VALUE(status);
    VALUE(fetch(value));
}

// CHECK: cuMemExportToShareableHandle({{.*}}) -> CUDA_ERROR_INVALID_VALUE
// CHECK: cuStreamQuery(nullptr) -> CUDA_ERROR_NOT_READY
// CHECK: cuMemImportFromShareableHandle({{.*}}) -> CUDA_ERROR_INVALID_VALUE
// CHECK: status = 0
// CHECK: fetch(value) = 107
