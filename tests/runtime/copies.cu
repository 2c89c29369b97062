// nvcc: -w -lcuda
// Copies that take several staging blocks, peer and batched copies, and the driver API's forms.
#include "../conformance/runtime/parts/driver.h"

#include <vector>

__device__ int table[4] = {1, 2, 3, 4};
static CUstream stream;

static void large() {
    constexpr size_t size = (21 << 20) + 5, pitch = 5 << 20;
    std::vector<unsigned> source(size / 4 + 1), result(source.size());
    for (size_t i = 0; i < source.size(); i++) source[i] = i * 2654435761u;
    char *device;
    MUST(cudaMalloc(&device, size));
    MUST(cudaMemcpyAsync(device, source.data(), size, cudaMemcpyHostToDevice, stream));
    MUST(cudaMemcpyAsync(result.data(), device, size, cudaMemcpyDeviceToHost, stream));
    FACT(memcmp(source.data(), result.data(), size) == 0);
    // Rows that are dense on the device, and longer than a block.
    MUST(cudaMemcpy2D(result.data(), pitch, device, pitch - 8, pitch - 8, 3,
                      cudaMemcpyDeviceToHost));
    FACT(result[2 * pitch / 4 + 1100000] == source[2 * (pitch - 8) / 4 + 1100000]);
    MUST(cudaFree(device));
}

static void runtime_forms() {
    int *a = device_copy({1, 2, 3, 4, 5, 6, 7, 8}), *b = device_zeros<int>(8), host[4] = {};
    SHOW(cudaMemcpyFromSymbolAsync(host, table, 8, 8, cudaMemcpyDeviceToHost, stream));
    SHOW(cudaMemcpyPeerAsync(b, 0, a + 6, 0, 8, stream));
    print_device("peer", b, 8);
    print_host("symbol", host, 4);
    cudaMemcpy3DPeerParms box = {};
    box.srcPtr = make_cudaPitchedPtr(a, 8, 8, 2);
    box.dstPtr = make_cudaPitchedPtr(b, 8, 8, 2);
    box.srcPos = make_cudaPos(4, 0, 0);
    box.extent = make_cudaExtent(4, 2, 2);
    SHOW(cudaMemcpy3DPeer(&box));
    box.srcPos = {};
    box.dstPos = make_cudaPos(4, 0, 0);
    SHOW(cudaMemcpy3DPeerAsync(&box, stream));
    print_device("swapped", b, 8);

    void *to[] = {b, host};
    const void *from[] = {a + 4, a + 1};
    size_t sizes[] = {8, 12}, first = 0;
    cudaMemcpyAttributes attributes = {};
    attributes.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
    SHOW(cudaMemcpyBatchAsync(to, from, sizes, 2, &attributes, &first, 1, stream));
    print_device("batch", b, 8);
    print_host("batch", host, 4);
    cudaMemcpy3DBatchOp copy = {};
    copy.src.type = copy.dst.type = cudaMemcpyOperandTypePointer;
    copy.src.op.ptr.ptr = a;
    copy.src.op.ptr.rowLength = 12;
    copy.dst.op.ptr.ptr = b;
    copy.extent = make_cudaExtent(4, 3, 1);
    copy.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
    SHOW(cudaMemcpy3DBatchAsync(1, &copy, 0, stream));
    print_device("every third", b, 8);
}

static void driver_copies() {
    const int numbers[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    CUdeviceptr a = CUdeviceptr(device_zeros<int>(8)), b = CUdeviceptr(device_zeros<int>(8));
    CUcontext context = current_context();
    MUST(cuMemcpyHtoDAsync(a, numbers, 32, stream));
    MUST(cuMemcpyDtoDAsync(b, a + 28, 4, stream));
    MUST(cuMemcpyAsync(b + 4, a + 24, 4, stream));
    MUST(cuMemcpyPeerAsync(b + 8, context, a + 20, context, 4, stream));
    MUST(cuMemcpyPeer(b + 12, context, a + 16, context, 4));
    print_driver<int, 8>("reversed", b);
    CUDA_MEMCPY2D plane = {};
    plane.srcMemoryType = plane.dstMemoryType = CU_MEMORYTYPE_DEVICE;
    plane.srcDevice = a;
    plane.dstDevice = b;
    plane.srcPitch = 8;
    plane.dstPitch = 16;
    plane.WidthInBytes = 4;
    plane.Height = 2;
    MUST(cuMemcpy2D(&plane));
    plane.srcY = 2;
    plane.dstXInBytes = 4;
    MUST(cuMemcpy2DAsync(&plane, stream));
    print_driver<int, 8>("planes", b);
    CUDA_MEMCPY3D box = {};
    box.srcMemoryType = CU_MEMORYTYPE_HOST;
    box.srcHost = numbers;
    box.srcPitch = 8;
    box.srcHeight = 2;
    box.dstMemoryType = CU_MEMORYTYPE_DEVICE;
    box.dstDevice = b;
    box.dstPitch = 4;
    box.dstHeight = 1;
    box.WidthInBytes = 4;
    box.Height = 1;
    box.Depth = 2;
    box.srcY = 1;
    MUST(cuMemcpy3D(&box));
    box.dstZ = 2;
    box.srcXInBytes = 4;
    MUST(cuMemcpy3DAsync(&box, stream));
    CUDA_MEMCPY3D_PEER peer;
    memcpy(&peer, &box, sizeof peer);
    peer.srcMemoryType = CU_MEMORYTYPE_DEVICE;
    peer.srcDevice = a;
    peer.srcContext = peer.dstContext = context;
    peer.srcY = 0;
    peer.dstZ = 4;
    MUST(cuMemcpy3DPeer(&peer));
    peer.srcXInBytes = 0;
    peer.dstZ = 6;
    MUST(cuMemcpy3DPeerAsync(&peer, stream));
    print_driver<int, 8>("boxes", b);
    size_t size = 8, first = 0;
    CUmemcpyAttributes attributes = {};
    attributes.srcAccessOrder = CU_MEMCPY_SRC_ACCESS_ORDER_ANY;
    MUST(cuMemcpyBatchAsync(&b, &a, &size, 1, &attributes, &first, 1, stream));
    CUDA_MEMCPY3D_BATCH_OP copy = {};
    copy.src.type = copy.dst.type = CU_MEMCPY_OPERAND_TYPE_POINTER;
    copy.src.op.ptr.ptr = a;
    copy.dst.op.ptr.ptr = b + 20;
    copy.extent = {12, 1, 1};
    copy.srcAccessOrder = CU_MEMCPY_SRC_ACCESS_ORDER_STREAM;
    MUST(cuMemcpy3DBatchAsync(1, &copy, 0, stream));
    print_driver<int, 8>("batches", b);
}

static void driver_fills() {
    CUdeviceptr bytes = CUdeviceptr(device_zeros<char>(64));
    MUST(cuMemsetD8Async(bytes + 1, 1, 2, stream));
    MUST(cuMemsetD16Async(bytes + 4, 0x0302, 3, stream));
    MUST(cuMemsetD2D8(bytes + 11, 4, 4, 1, 2));
    MUST(cuMemsetD2D8Async(bytes + 12, 4, 5, 2, 2, stream));
    MUST(cuMemsetD2D16Async(bytes + 22, 4, 0x0706, 1, 3, stream));
    MUST(cuMemsetD2D32(bytes + 36, 16, 0x0b0a0908, 2, 2));
    MUST(cuMemsetD2D32Async(bytes + 44, 16, 0x0f0e0d0c, 1, 2, stream));
    print_driver<unsigned char, 64>("filled", bytes);
}

int main() {
    MUST(cudaStreamCreate(&stream));
    large();
    runtime_forms();
    driver_copies();
    driver_fills();
}
