// nvcc: -w -lcuda
// Device flags, limits, preferences and contexts, through both APIs.
#include "../conformance/runtime/parts/driver.h"

#include <cudaProfiler.h>
#include <cuda_profiler_api.h>

static int attribute(CUdevice_attribute which) {
    int value = -1;
    MUST(cuDeviceGetAttribute(&value, which, 0));
    return value;
}

static void runtime_settings() {
    unsigned flags = 0;
    int number = -1, only[] = {0};
    size_t size = 0;
    SHOW(cudaSetValidDevices(only, 1));
    SHOW(cudaSetDeviceFlags(cudaDeviceScheduleYield));
    SHOW(cudaSetDeviceFlags(0x1000));
    MUST(cudaGetDeviceFlags(&flags));
    VALUE(flags);
    SHOW(cudaInitDevice(0, cudaDeviceScheduleSpin, cudaInitDeviceFlagsAreValid));
    MUST(cudaGetDeviceFlags(&flags));
    VALUE(flags);
    SHOW(cudaInitDevice(1000, 0, 0));
    cudaDeviceProp wanted = {};
    wanted.major = 7;
    SHOW(cudaChooseDevice(&number, &wanted));
    VALUE(number);
    SHOW(cudaDeviceSetLimit(cudaLimitStackSize, 2000));
    MUST(cudaDeviceGetLimit(&size, cudaLimitStackSize));
    VALUE(size);
    SHOW(cudaDeviceGetLimit(&size, static_cast<cudaLimit>(99)));
    cudaFuncCache cache;
    cudaSharedMemConfig banks;
    SHOW(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    MUST(cudaDeviceGetCacheConfig(&cache));
    VALUE(cache);
    SHOW(cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeEightByte));
    MUST(cudaDeviceGetSharedMemConfig(&banks));
    VALUE(banks);
    SHOW(cudaCtxResetPersistingL2Cache());
    SHOW(cudaProfilerStart());
    SHOW(cudaProfilerStop());
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    MUST(cudaDeviceGetTexture1DLinearMaxWidth(&size, &format, 0));
    FACT(size >= 1 << 27);
    const cudaAtomicOperation add = cudaAtomicOperationIntegerAdd;
    SHOW(cudaDeviceGetHostAtomicCapabilities(&flags, &add, 1, 0));
    SHOW(cudaDeviceEnablePeerAccess(0, 0));
}

static void driver_device() {
    cudaDeviceProp has;
    MUST(cudaGetDeviceProperties(&has, 0));
    char text[256];
    CUuuid uuid;
    CUdevprop old;
    size_t size = 0;
    int major = 0, minor = 0;
    CUdevice device = -1;
    MUST(cuDriverGetVersion(&major));
    FACT(major >= CUDA_VERSION);
    MUST(cuDeviceGetName(text, sizeof text, 0));
    FACT(strcmp(text, has.name) == 0);
    MUST(cuDeviceGetUuid(&uuid, 0));
    FACT(memcmp(&uuid, &has.uuid, sizeof uuid) == 0);
    MUST(cuDeviceTotalMem(&size, 0));
    FACT(size == has.totalGlobalMem);
    MUST(cuDeviceComputeCapability(&major, &minor, 0));
    FACT(major == has.major && minor == has.minor);
    MUST(cuDeviceGetProperties(&old, 0));
    FACT(old.SIMDWidth == has.warpSize && old.maxGridSize[1] == has.maxGridSize[1]);
    MUST(cuDeviceGetPCIBusId(text, sizeof text, 0));
    MUST(cuDeviceGetByPCIBusId(&device, text));
    VALUE(device);
    MUST(cuDeviceGetTexture1DLinearMaxWidth(&size, CU_AD_FORMAT_FLOAT, 1, 0));
    FACT(size >= 1 << 27);
    FACT(attribute(CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_DEPTH) == has.maxSurface3D[2]);
    FACT(attribute(CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS) ==
         has.maxSurfaceCubemapLayered[1]);
    FACT(attribute(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_PITCH) ==
         has.maxTexture2DLinear[2]);
    FACT(attribute(CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID) == has.pciDeviceID);
    SHOW(cuDeviceGetExecAffinitySupport(&major, CU_EXEC_AFFINITY_TYPE_SM_COUNT, 0));
    const CUatomicOperation add = CU_ATOMIC_OPERATION_INTEGER_ADD;
    unsigned capabilities;
    SHOW(cuDeviceGetHostAtomicCapabilities(&capabilities, &add, 1, 0));
}

static void driver_context() {
    CUcontext primary = current_context(), own, attached;
    unsigned flags = 0;
    unsigned long long first = 0, second = 0;
    size_t size = 0;
    int least, greatest, active;
    MUST(cuCtxCreate(&own, nullptr, CU_CTX_SCHED_YIELD, 0));
    MUST(cuCtxGetFlags(&flags));
    VALUE(flags & CU_CTX_SCHED_MASK);
    SHOW(cuCtxSetFlags(CU_CTX_SCHED_SPIN));
    MUST(cuCtxGetFlags(&flags));
    VALUE(flags & CU_CTX_SCHED_MASK);
    MUST(cuCtxGetId(own, &first));
    MUST(cuCtxGetId(primary, &second));
    FACT(first != second);
    MUST(cuCtxGetApiVersion(own, &flags));
    VALUE(flags);
    SHOW(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 4096));
    MUST(cuCtxGetLimit(&size, CU_LIMIT_STACK_SIZE));
    VALUE(size);
    CUfunc_cache cache;
    CUsharedconfig banks;
    SHOW(cuCtxSetCacheConfig(CU_FUNC_CACHE_PREFER_SHARED));
    MUST(cuCtxGetCacheConfig(&cache));
    VALUE(cache);
    SHOW(cuCtxSetSharedMemConfig(CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE));
    MUST(cuCtxGetSharedMemConfig(&banks));
    VALUE(banks);
    MUST(cuCtxGetStreamPriorityRange(&least, &greatest));
    FACT(least == 0 && greatest < 0);
    CUexecAffinityParam affinity;
    MUST(cuCtxGetExecAffinity(&affinity, CU_EXEC_AFFINITY_TYPE_SM_COUNT));
    FACT(int(affinity.param.smCount.val) == attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
    SHOW(cuCtxResetPersistingL2Cache());
    SHOW(cuProfilerStart());
    SHOW(cuProfilerStop());
    SHOW(cuCtxAttach(&attached, 0));
    FACT(attached == own);
    SHOW(cuCtxDetach(own));
    FACT(current_context() == own);
    SHOW(cuCtxDestroy(own));
    MUST(cuCtxGetLimit(&size, CU_LIMIT_STACK_SIZE));
    VALUE(size);
    SHOW(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_BLOCKING_SYNC));
    MUST(cuDevicePrimaryCtxGetState(0, &flags, &active));
    VALUE(flags & CU_CTX_SCHED_MASK);
    SHOW(cuDevicePrimaryCtxReset(0));
    MUST(cuDevicePrimaryCtxGetState(0, &flags, &active));
    VALUE(active);
    SHOW(cuCtxSynchronize());
}

int main() {
    runtime_settings();
    MUST(cudaSetDevice(0));
    driver_device();
    driver_context();
}
