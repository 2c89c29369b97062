// nvcc: -w -lcuda
// Pools shared with a second process, and notifications.
// Recorded on an H200.
#include "../conformance/runtime/parts/driver.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct Offer {
    cudaMemPoolPtrExportData first;
    CUmemPoolPtrExportData second;
};

// Sends or receives the offer, with two file descriptors.
static void exchange(int socket, bool sends, Offer *offer, int *files) {
    alignas(cmsghdr) char control[CMSG_SPACE(2 * sizeof(int))] = {};
    iovec data = {offer, sizeof *offer};
    msghdr message = {nullptr, 0, &data, 1, control, sizeof control, 0};
    cmsghdr *header = CMSG_FIRSTHDR(&message);
    *header = {CMSG_LEN(2 * sizeof(int)), SOL_SOCKET, SCM_RIGHTS};
    memcpy(CMSG_DATA(header), files, 2 * sizeof(int));
    if ((sends ? sendmsg(socket, &message, 0) : recvmsg(socket, &message, 0)) != sizeof *offer)
        exit(1);
    memcpy(files, CMSG_DATA(header), 2 * sizeof(int));
}

static int borrow(int socket) {
    Offer offer;
    int files[2] = {}, *first;
    cudaMemPool_t pool;
    CUdeviceptr second;
    exchange(socket, false, &offer, files);
    MUST(cudaSetDevice(0));
    MUST(cudaMemPoolImportFromShareableHandle(&pool, reinterpret_cast<void *>(size_t(files[0])),
                                              cudaMemHandleTypePosixFileDescriptor, 0));
    const cudaMemAccessDesc access = {{cudaMemLocationTypeDevice, 0},
                                      cudaMemAccessFlagsProtReadWrite};
    MUST(cudaMemPoolSetAccess(pool, &access, 1));
    MUST(cudaMemPoolImportPointer(reinterpret_cast<void **>(&first), pool, &offer.first));
    VALUE(fetch(first));
    MUST(cudaMemset(first, 2, 4));
    FACT(cudaMallocFromPoolAsync(&first, 4, pool, nullptr) != cudaSuccess);
    MUST(cuMemPoolImportFromShareableHandle(&pool, reinterpret_cast<void *>(size_t(files[1])),
                                            CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, 0));
    MUST(cudaMemPoolSetAccess(pool, &access, 1));
    MUST(cuMemPoolImportPointer(&second, pool, &offer.second));
    print_driver<int, 1>("second", second);
    SHOW(cuMemFreeAsync(second, nullptr));
    SHOW(cudaDeviceSynchronize());
    return 0;
}

static void lend(int socket) {
    cudaMemPoolProps properties = {cudaMemAllocationTypePinned,
                                   cudaMemHandleTypePosixFileDescriptor,
                                   {cudaMemLocationTypeDevice, 0}};
    cudaMemPool_t pools[2], standard;
    int files[2], *values[2], status;
    Offer offer;
    for (int i = 0; i < 2; i++) {
        MUST(cudaMemPoolCreate(&pools[i], &properties));
        MUST(cudaMallocFromPoolAsync(&values[i], 4, pools[i], nullptr));
        MUST(cudaMemset(values[i], 5 + i, 4));
    }
    MUST(cudaDeviceSynchronize());
    MUST(cudaMemPoolExportToShareableHandle(&files[0], pools[0],
                                            cudaMemHandleTypePosixFileDescriptor, 0));
    MUST(cudaMemPoolExportPointer(&offer.first, values[0]));
    MUST(cuMemPoolExportToShareableHandle(&files[1], pools[1],
                                          CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, 0));
    MUST(cuMemPoolExportPointer(&offer.second, CUdeviceptr(values[1])));
    exchange(socket, true, &offer, files);
    wait(&status);
    VALUE(status);
    VALUE(fetch(values[0]));
    MUST(cudaDeviceGetDefaultMemPool(&standard, 0));
    SHOW(cudaMemPoolExportToShareableHandle(&files[0], standard,
                                            cudaMemHandleTypePosixFileDescriptor, 0));
}

static void notifications() {
    cudaAsyncCallbackHandle_t handle;
    CUasyncCallbackHandle twin;
    SHOW(cudaDeviceRegisterAsyncNotification(
        0, [](cudaAsyncNotificationInfo_t *, void *, cudaAsyncCallbackHandle_t) {}, nullptr,
        &handle));
    SHOW(cudaDeviceUnregisterAsyncNotification(0, handle));
    SHOW(cuDeviceRegisterAsyncNotification(
        0, [](CUasyncNotificationInfo *, void *, CUasyncCallbackHandle) {}, nullptr, &twin));
    SHOW(cuDeviceUnregisterAsyncNotification(0, twin));
}

int main() {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends)) return 1;
    const bool is_child = fork() == 0;
    close(ends[is_child]);
    if (is_child) return borrow(ends[0]);
    lend(ends[1]);
    notifications();
}
