// nvcc: -w -lcuda
// Calls at the edge of what is valid: null pointers, zero sizes, unknown flags, the wrong memory.
// Recorded on an H200.
#include "../conformance/runtime/parts/driver.h"

__device__ int symbol[4];
__constant__ int constant[4];
__global__ void kernel(int *) {}
__global__ void __launch_bounds__(64) bounded() {}

static char *device, *pinned, *managed, pageable[4096];
static void *made;
static size_t size;
static int number;

static void allocations() {
    SHOW(cudaMalloc(nullptr, 4));
    SHOW(cudaMallocHost(nullptr, 4));
    SHOW(cudaMallocHost(&made, 0));
    SHOW(cudaHostAlloc(&made, 4, 0x100));
    SHOW(cudaMallocManaged(&made, 0));
    SHOW(cudaMallocManaged(&made, 4, 0));
    SHOW(cudaMallocManaged(&made, 4, cudaMemAttachSingle));
    SHOW(cudaMallocPitch(&made, &size, 0, 4));
    SHOW(cudaMallocPitch(&made, nullptr, 4, 4));
    SHOW(cudaMallocAsync(&made, 0, nullptr));
    SHOW(cudaFreeAsync(nullptr, nullptr));
    SHOW(cudaFreeHost(nullptr));
    SHOW(cudaFreeArray(nullptr));
    SHOW(cudaFree(device + 1));
    SHOW(cudaFree(pageable));
    SHOW(cudaFreeHost(device));
    SHOW(cudaFreeHost(pageable));
    SHOW(cudaMemGetInfo(nullptr, &size));
    SHOW(cudaHostRegister(nullptr, 4, 0));
    SHOW(cudaHostRegister(pageable, 0, 0));
    SHOW(cudaHostRegister(pageable, 4, 0x100));
    SHOW(cudaHostRegister(pinned, 4, 0));
    SHOW(cudaHostUnregister(pageable));
    SHOW(cudaHostUnregister(nullptr));
    SHOW(cudaHostGetDevicePointer(&made, pageable, 0));
    SHOW(cudaHostGetDevicePointer(&made, pinned, 1));
    unsigned flags;
    SHOW(cudaHostGetFlags(&flags, device));
}

static void copies() {
    SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(nullptr, pageable, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, nullptr, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, pageable, 0, cudaMemcpyKind(9)));
    SHOW(cudaMemcpy(device, device, 4, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpy(device, pinned, 4, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpy(device, device + 8, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, device + 8, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(pinned, device, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(pageable, device, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, pageable, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(managed, device, 4, cudaMemcpyHostToHost));
    SHOW(cudaMemcpy2D(device, 4, pageable, 8, 8, 1, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(device, 4, pageable, 8, 8, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(device, 0, pageable, 0, 0, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy3D(nullptr));
    SHOW(cudaMemcpyPeer(device, 0, device + 8, 77, 4));
    SHOW(cudaMemset(nullptr, 0, 0));
    SHOW(cudaMemset(nullptr, 0, 4));
    SHOW(cudaMemset(pinned, 0, 4));
    SHOW(cudaMemset2D(device, 4, 0, 8, 1));
    SHOW(cudaMemset2D(device, 4, 0, 8, 2));
    SHOW(cudaMemcpyToSymbol(symbol, pageable, 0, 100));
    SHOW(cudaMemcpyToSymbol(symbol, pageable, 4, 0, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpyToSymbol(symbol, pageable, 4, 0, cudaMemcpyHostToHost));
    SHOW(cudaMemcpyToSymbol(constant, device, 4, 0, cudaMemcpyDefault));
    SHOW(cudaMemcpyFromSymbol(pageable, constant, 4, 0, cudaMemcpyHostToDevice));
    SHOW(cudaGetSymbolAddress(&made, static_cast<const void *>(nullptr)));
    SHOW(cudaGetSymbolSize(&size, reinterpret_cast<const void *>(kernel)));
}

static void streams_and_events() {
    cudaStream_t stream;
    cudaEvent_t event, fresh;
    float time;
    SHOW(cudaStreamCreate(nullptr));
    SHOW(cudaStreamCreateWithFlags(&stream, 2));
    SHOW(cudaStreamCreateWithPriority(&stream, 0, 1000));
    SHOW(cudaStreamGetPriority(stream, nullptr));
    SHOW(cudaStreamGetFlags(stream, nullptr));
    SHOW(cudaStreamDestroy(nullptr));
    SHOW(cudaStreamDestroy(cudaStreamLegacy));
    SHOW(cudaStreamDestroy(cudaStreamPerThread));
    SHOW(cudaStreamAddCallback(stream, nullptr, nullptr, 0));
    SHOW(cudaLaunchHostFunc(stream, nullptr, nullptr));
    SHOW(cudaStreamAttachMemAsync(stream, device));
    SHOW(cudaDeviceGetStreamPriorityRange(nullptr, nullptr));
    SHOW(cudaEventCreateWithFlags(nullptr, 0));
    SHOW(cudaEventCreateWithFlags(&event, 8));
    SHOW(cudaEventCreateWithFlags(&event, cudaEventInterprocess));
    MUST(cudaEventCreate(&event));
    MUST(cudaEventCreate(&fresh));
    SHOW(cudaEventRecord(nullptr));
    SHOW(cudaEventQuery(nullptr));
    SHOW(cudaEventSynchronize(nullptr));
    SHOW(cudaEventDestroy(nullptr));
    SHOW(cudaEventRecordWithFlags(event, stream, 2));
    SHOW(cudaEventRecordWithFlags(event, stream, cudaEventRecordExternal));
    SHOW(cudaStreamWaitEvent(stream, nullptr));
    SHOW(cudaStreamWaitEvent(stream, event, 2));
    MUST(cudaEventRecord(event));
    MUST(cudaEventSynchronize(event));
    SHOW(cudaEventElapsedTime(nullptr, event, event));
    SHOW(cudaEventElapsedTime(&time, event, nullptr));
    SHOW(cudaEventElapsedTime(&time, event, fresh));
}

static void kernels() {
    void *arguments[] = {&device};
    cudaFuncAttributes attributes;
    SHOW(cudaLaunchKernel(static_cast<const void *>(nullptr), 1, 1, arguments));
    SHOW(cudaLaunchKernel(pageable, 1, 1, arguments));
    SHOW(cudaLaunchKernel(bounded, 1, 1, nullptr));
    SHOW(cudaLaunchKernel(bounded, 1, 65, nullptr));
    SHOW(cudaLaunchKernel(kernel, dim3(1, 65536), 1, arguments));
    SHOW(cudaLaunchKernel(kernel, 1, dim3(1, 1, 65), arguments));
    SHOW(cudaLaunchKernel(kernel, 1u << 31, 1, arguments));
    SHOW(cudaLaunchCooperativeKernel(kernel, 1 << 20, 1024, arguments));
    SHOW(cudaFuncGetAttributes(nullptr, kernel));
    SHOW(cudaFuncGetAttributes(&attributes, pageable));
    SHOW(cudaFuncSetCacheConfig(kernel, cudaFuncCache(9)));
    SHOW(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, -1));
    SHOW(cudaFuncSetAttribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout, 101));
    SHOW(cudaFuncSetAttribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout, -1));
    SHOW(cudaFuncSetAttribute(kernel, cudaFuncAttribute(99), 0));
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, kernel, 0, 0));
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, kernel, 2048, 0));
    VALUE(number);
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, kernel, 32, 1 << 20));
    VALUE(number);
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(nullptr, kernel, 32, 0));
}

static void devices() {
    cudaDeviceProp properties;
    char text[32];
    SHOW(cudaGetDevice(nullptr));
    SHOW(cudaGetDeviceCount(nullptr));
    SHOW(cudaGetDeviceProperties(nullptr, 0));
    SHOW(cudaGetDeviceProperties(&properties, -1));
    SHOW(cudaDeviceGetAttribute(&number, cudaDeviceAttr(0), 0));
    SHOW(cudaDeviceGetAttribute(&number, cudaDeviceAttr(9999), 0));
    SHOW(cudaDeviceGetAttribute(nullptr, cudaDevAttrWarpSize, 0));
    SHOW(cudaDeviceGetPCIBusId(text, 0, 0));
    SHOW(cudaDeviceGetByPCIBusId(&number, "no such bus"));
    SHOW(cudaDeviceGetByPCIBusId(&number, "00ee:ee:1f.0"));
    SHOW(cudaDeviceCanAccessPeer(&number, 0, 77));
    SHOW(cudaDeviceEnablePeerAccess(77, 0));
    SHOW(cudaDeviceDisablePeerAccess(0));
    SHOW(cudaDeviceGetP2PAttribute(&number, cudaDevP2PAttrAccessSupported, 0, 0));
    SHOW(cudaDeviceSetLimit(cudaLimit(99), 0));
    SHOW(cudaDeviceSetLimit(cudaLimitStackSize, size_t(1) << 30));
    SHOW(cudaDeviceSetCacheConfig(cudaFuncCache(9)));
    SHOW(cudaDriverGetVersion(nullptr));
    SHOW(cudaPointerGetAttributes(nullptr, device));
}

static void driver() {
    CUdeviceptr address;
    CUmodule module;
    CUcontext context;
    CUstream stream;
    const char *name;
    SHOW(cuInit(1));
    SHOW(cuDeviceGet(&number, 77));
    SHOW(cuDeviceGetName(nullptr, 10, 0));
    SHOW(cuDeviceTotalMem(&size, 77));
    SHOW(cuGetErrorString(CUresult(12345), &name));
    SHOW(cuCtxPushCurrent(nullptr));
    SHOW(cuCtxDestroy(nullptr));
    SHOW(cuCtxDestroy(current_context()));
    SHOW(cuCtxCreate(&context, nullptr, 0x8000, 0));
    SHOW(cuMemAlloc(&address, 0));
    SHOW(cuMemAllocHost(&made, 0));
    SHOW(cuMemAllocManaged(&address, 0, CU_MEM_ATTACH_GLOBAL));
    SHOW(cuMemAllocPitch(&address, &size, 4, 4, 3));
    SHOW(cuMemFree(0));
    SHOW(cuMemFreeHost(nullptr));
    SHOW(cuMemGetAddressRange(&address, &size, CUdeviceptr(pageable)));
    SHOW(cuMemsetD32(CUdeviceptr(device + 2), 0, 1));
    SHOW(cuMemsetD16(CUdeviceptr(device + 1), 0, 1));
    SHOW(cuMemcpyHtoD(0, pageable, 0));
    SHOW(cuMemcpyDtoH(pageable, 0, 4));
    SHOW(cuPointerGetAttribute(&number, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CUdeviceptr(pageable)));
    SHOW(cuModuleLoad(&module, "no such file"));
    SHOW(cuModuleLoadData(&module, nullptr));
    SHOW(cuModuleLoadData(&module, ""));
    SHOW(cuModuleLoadData(&module, "not a module"));
    SHOW(cuModuleUnload(nullptr));
    SHOW(cuLaunchKernel(nullptr, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr));
    SHOW(cuStreamCreate(&stream, 2));
    SHOW(cuStreamDestroy(nullptr));
    SHOW(cuEventDestroy(nullptr));
}

int main() {
    MUST(cudaMalloc(&device, 4096));
    MUST(cudaMallocHost(&pinned, 4096));
    MUST(cudaMallocManaged(&managed, 4096));
    allocations();
    copies();
    streams_and_events();
    kernels();
    devices();
    driver();
}
