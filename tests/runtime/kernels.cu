// nvcc: -w -lcuda
// Libraries, linking, what can be asked about a kernel, and the launch that is set up in steps.
#include "../conformance/runtime/parts/driver.h"

#define HEAD ".version 7.1\n.target sm_75\n.address_size 64\n"
static char caller[] = HEAD R"(
.extern .func (.param .u32 result) twice(.param .u32 x);
.visible .entry call_twice(.param .u64 out, .param .u32 x) {
  .reg .u32 %x; .reg .u64 %out;
  ld.param.u64 %out, [out]; ld.param.u32 %x, [x];
  { .param .u32 a; .param .u32 r; st.param.u32 [a], %x; call (r), twice, (a); ld.param.u32 %x, [r]; }
  st.u32 [%out], %x; ret;
})";
static const char callee[] = HEAD R"(
.visible .global .u32 plain = 5;
.visible .func (.param .u32 result) twice(.param .u32 x) {
  .reg .u32 %x; ld.param.u32 %x, [x]; add.u32 %x, %x, %x; st.param.u32 [result], %x; ret;
}
.visible .entry first(.param .u64 out) {
  .reg .u32 %x; .reg .u64 %out; ld.param.u64 %out, [out]; ld.global.u32 %x, [plain]; st.u32 [%out], %x; ret;
}
.visible .entry second() { ret; })";

extern "C" __global__ void scale(float *out, int step, float factor) {
    out[blockIdx.x * blockDim.x + threadIdx.x] += step * factor;
}
static size_t per_thread(int threads) { return threads * 128; }
static int *out;

static void runtime_library() {
    cudaLibrary_t library;
    cudaKernel_t kernel, all[2];
    unsigned count;
    void *address, *arguments[] = {&out};
    size_t size;
    MUST(cudaLibraryLoadFromFile(&library, "callee.ptx", nullptr, nullptr, 0, nullptr, nullptr, 0));
    SHOW(cudaLibraryUnload(library));
    MUST(cudaLibraryLoadData(&library, callee, nullptr, nullptr, 0, nullptr, nullptr, 0));
    MUST(cudaLibraryGetKernelCount(&count, library));
    VALUE(count);
    MUST(cudaLibraryGetKernel(&kernel, library, "first"));
    MUST(cudaLibraryEnumerateKernels(all, 2, library));
    FACT(all[0] == kernel || all[1] == kernel);
    SHOW(cudaLibraryGetKernel(all, library, "third"));
    SHOW(cudaLibraryGetManaged(&address, &size, library, "plain"));
    MUST(cudaLibraryGetGlobal(&address, &size, library, "plain"));
    VALUE(size);
    MUST(cudaMemset(address, 1, 2));
    SHOW(cudaKernelSetAttributeForDevice(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 100,
                                         0));
    SHOW(cudaLaunchKernel(kernel, 1, 1, arguments, 101));
    SHOW(cudaLaunchKernel(kernel, 1, 1, arguments, 100));
    VALUE(fetch(out));
}

static void driver_library() {
    CUlibrary library, owner;
    CUkernel kernel, all[2];
    CUmodule module, holder;
    CUfunction function, functions[2];
    CUdeviceptr address;
    unsigned count;
    size_t offset, size;
    const char *name;
    int value;
    CUfunctionLoadingState state;
    MUST(cuLibraryLoadFromFile(&library, "callee.ptx", nullptr, nullptr, 0, nullptr, nullptr, 0));
    SHOW(cuLibraryUnload(library));
    MUST(cuLibraryLoadData(&library, callee, nullptr, nullptr, 0, nullptr, nullptr, 0));
    MUST(cuLibraryGetKernelCount(&count, library));
    MUST(cuLibraryEnumerateKernels(all, count, library));
    MUST(cuLibraryGetKernel(&kernel, library, "first"));
    FACT(all[0] == kernel || all[1] == kernel);
    MUST(cuLibraryGetGlobal(&address, &size, library, "plain"));
    print_driver<int, 1>("plain", address);
    SHOW(cuLibraryGetManaged(&address, &size, library, "absent"));
    MUST(cuKernelGetLibrary(&owner, kernel));
    FACT(owner == library);
    MUST(cuKernelGetName(&name, kernel));
    puts(name);
    MUST(cuKernelGetParamInfo(kernel, 0, &offset, &size));
    VALUE(size);
    MUST(cuKernelSetAttribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 200, kernel, 0));
    MUST(cuKernelGetAttribute(&value, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, kernel, 0));
    VALUE(value);
    SHOW(cuKernelSetCacheConfig(kernel, CU_FUNC_CACHE_PREFER_L1, 0));
    MUST(cuKernelGetFunction(&function, kernel));
    MUST(cuLibraryGetModule(&module, library));
    MUST(cuFuncGetModule(&holder, function));
    FACT(holder == module);
    MUST(cuModuleGetFunctionCount(&count, module));
    MUST(cuModuleEnumerateFunctions(functions, count, module));
    FACT(functions[0] == function || functions[1] == function);
    MUST(cuFuncLoad(function));
    MUST(cuFuncIsLoaded(&state, function));
    VALUE(state);
    MUST(cuFuncGetName(&name, function));
    puts(name);
    SHOW(cuModuleUnload(module));
    CUmoduleLoadingMode mode;
    MUST(cuModuleGetLoadingMode(&mode));
    VALUE(mode);
}

static void linking() {
    CUlinkState link;
    CUmodule module;
    CUfunction function;
    void *image;
    size_t size;
    int x = 21;
    void *arguments[] = {&out, &x};
    MUST(cuLinkCreate(0, nullptr, nullptr, &link));
    MUST(cuLinkAddData(link, CU_JIT_INPUT_PTX, caller, sizeof caller, "caller", 0, nullptr,
                       nullptr));
    MUST(cuLinkAddFile(link, CU_JIT_INPUT_PTX, "callee.ptx", 0, nullptr, nullptr));
    MUST(cuLinkComplete(link, &image, &size));
    MUST(cuModuleLoadData(&module, image));
    SHOW(cuLinkDestroy(link));
    MUST(cuModuleGetFunction(&function, module, "call_twice"));
    MUST(cuLaunchCooperativeKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments));
    VALUE(fetch(out));
}

static void occupancy(CUfunction function) {
    int blocks, again, grid, block;
    size_t room, same;
    MUST(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, scale, 128, 9000, 0));
    MUST(cuOccupancyMaxActiveBlocksPerMultiprocessor(&again, function, 128, 9000));
    FACT(blocks == again);
    MUST(cudaOccupancyAvailableDynamicSMemPerBlock(&room, scale, 6, 64));
    MUST(cuOccupancyAvailableDynamicSMemPerBlock(&same, function, 6, 64));
    FACT(room == same && room >= 8192);
    MUST(
        cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&again, function, 64, room - 1024, 0));
    FACT(again >= 6);
    MUST(cudaOccupancyMaxPotentialBlockSizeWithFlags(&grid, &block, scale, 0, 100, 0));
    FACT(block > 0 && block <= 100);
    MUST(cuOccupancyMaxPotentialBlockSize(&grid, &again, function, nullptr, 0, 100));
    FACT(again == block);
    MUST(cudaOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, scale, per_thread));
    FACT(block > 0 && per_thread(block) <= 48 << 10);
    MUST(cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(&grid, &again, scale, per_thread,
                                                                 0, 0));
    FACT(again == block);
    MUST(cuOccupancyMaxPotentialBlockSizeWithFlags(&grid, &again, function, per_thread, 0, 0, 0));
    FACT(again > 0 && per_thread(again) <= 48 << 10);
    cudaLaunchAttribute one = {};
    one.id = cudaLaunchAttributeClusterDimension;
    one.val.clusterDim = {1, 1, 1};
    const cudaLaunchConfig_t config = {dim3(8), dim3(64), 0, nullptr, &one, 1};
    const CUlaunchConfig twin = {
        8, 1, 1, 64, 1, 1, 0, nullptr, reinterpret_cast<CUlaunchAttribute *>(&one), 1};
    MUST(cudaOccupancyMaxActiveClusters(&blocks, scale, &config));
    MUST(cuOccupancyMaxActiveClusters(&again, function, &twin));
    FACT(blocks > 0 && blocks == again);
    MUST(cudaOccupancyMaxPotentialClusterSize(&blocks, scale, &config));
    MUST(cuOccupancyMaxPotentialClusterSize(&again, function, &twin));
    FACT(blocks > 0 && blocks == again);
}

static void steps(CUfunction function) {
    float *values = device_zeros<float>(6);
    MUST(cuFuncSetBlockShape(function, 2, 1, 1));
    MUST(cuFuncSetSharedSize(function, 16));
    MUST(cuParamSetv(function, 0, &values, sizeof values));
    MUST(cuParamSeti(function, 8, 3));
    MUST(cuParamSetf(function, 12, 0.5f));
    MUST(cuParamSetSize(function, 16));
    MUST(cuLaunch(function));
    MUST(cuLaunchGrid(function, 2, 1));
    MUST(cuLaunchGridAsync(function, 3, 1, nullptr));
    print_device("in steps", values, 6);
}

int main() {
    FILE *file = fopen("callee.ptx", "w");
    fputs(callee, file);
    fclose(file);
    out = device_zeros<int>(1);
    runtime_library();
    driver_library();
    linking();
    remove("callee.ptx");
    cudaKernel_t kernel;
    CUfunction function;
    const char *name;
    size_t offset, size;
    void *address;
    cudaDriverEntryPointQueryResult found;
    MUST(cudaGetKernel(&kernel, scale));
    MUST(cuKernelGetFunction(&function, kernel));
    MUST(cudaFuncGetName(&name, scale));
    puts(name);
    MUST(cudaFuncGetParamInfo(reinterpret_cast<const void *>(scale), 2, &offset, &size));
    VALUE(offset);
    SHOW(cudaFuncSetSharedMemConfig(scale, cudaSharedMemBankSizeFourByte));
    SHOW(cuFuncSetSharedMemConfig(function, CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE));
    SHOW(cuFuncSetCacheConfig(function, CU_FUNC_CACHE_PREFER_NONE));
    SHOW(cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_NUM_REGS, 1));
    MUST(cudaGetDriverEntryPoint("cuCtxGetCurrent", &address, 0, &found));
    CUcontext context;
    MUST(reinterpret_cast<decltype(&cuCtxGetCurrent)>(address)(&context));
    FACT(context == current_context());
    occupancy(function);
    steps(function);
}
