// The driver API finds a module's static variables by their plain names, as on an H200.
// RUN: nvcc -arch=gfx1030 -DMODULE -cubin %s -o module.cubin
// RUN: nvcc -arch=sm_86 -DMODULE -ptx %s -o module.ptx
// RUN: nvcc -arch=gfx1030 -x c++ %s -lcuda -lnvrtc -o app
// RUN: CARMINE_EMULATE=gfx1030 ./app %s | FileCheck %s
#ifdef MODULE
static __constant__ int unset;
static __constant__ int preset = 7;
static __device__ int plain = 8;
static __managed__ int managed;

extern "C" __global__ void print() { printf("sum %d\n", unset + preset + plain + managed); }
#else
#include <cuda.h>
#include <nvrtc.h>

#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>

static std::string read(const char *path) {
    std::ifstream file(path);
    return {std::istreambuf_iterator<char>(file), {}};
}

static std::string compile(const char *path) {
    nvrtcProgram program;
    const char *option = "-DMODULE";
    size_t size = 0;
    nvrtcCreateProgram(&program, read(path).c_str(), "module.cu", 0, nullptr, nullptr);
    nvrtcCompileProgram(program, 1, &option);
    nvrtcGetPTXSize(program, &size);
    std::string code(size, 0);
    nvrtcGetPTX(program, &code[0]);
    return code;
}

static void set_and_print(const std::string &image) {
    CUlibrary library;
    CUkernel kernel;
    CUdeviceptr address;
    int value = 1;
    cuLibraryLoadData(&library, image.data(), nullptr, nullptr, 0, nullptr, nullptr, 0);
    for (const char *name : {"unset", "preset", "plain", "managed"}) {
        if (!cuLibraryGetGlobal(&address, nullptr, library, name))
            cuMemcpyHtoD(address, &value, sizeof value);
        value *= 10;
    }
    cuLibraryGetKernel(&kernel, library, "print");
    cuLaunchKernel((CUfunction)kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr);
    cuCtxSynchronize();
    printf("managed %d, plain %d, pla %d\n",
           cuLibraryGetManaged(&address, nullptr, library, "managed"),
           cuLibraryGetManaged(&address, nullptr, library, "plain"),
           cuLibraryGetGlobal(&address, nullptr, library, "pla"));
}

int main(int, char **arguments) {
    CUcontext context;
    cuInit(0);
    cuDevicePrimaryCtxRetain(&context, 0);
    cuCtxSetCurrent(context);
    for (const std::string &image :
         {read("module.cubin"), read("module.ptx"), compile(arguments[1])})
        set_and_print(image);
    // CHECK-COUNT-3: sum 1111{{[[:space:]]}}managed 0, plain 500, pla 500
}
#endif
