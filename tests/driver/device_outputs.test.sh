# What -ptx, -cubin and -fatbin write loads through the driver API, as a file and from memory.
export CUDA_CACHE_DISABLE=1
echo 'extern "C" __global__ void store(int *out) { *out = __CUDA_ARCH__; }' >store.cu
cat >load.c <<'END'
#include <cuda.h>
#include <stdio.h>

static int run(CUmodule module) {
    CUfunction store;
    CUdeviceptr out;
    void *arguments[] = {&out};
    int value = 0;
    if (cuModuleGetFunction(&store, module, "store") || cuMemAlloc(&out, sizeof value) ||
        cuLaunchKernel(store, 1, 1, 1, 1, 1, 1, 0, 0, arguments, 0) ||
        cuMemcpyDtoH(&value, out, sizeof value))
        return -1;
    return value;
}

int main(int argc, char **argv) {
    static char image[1 << 20];
    CUcontext context;
    CUmodule file, memory;
    if (!fread(image, 1, sizeof image, fopen(argv[1], "rb")) || cuInit(0) ||
        cuDevicePrimaryCtxRetain(&context, 0) || cuCtxSetCurrent(context) ||
        cuModuleLoad(&file, argv[1]) || cuModuleLoadData(&memory, image))
        return 1;
    printf("%d %d\n", run(file), run(memory));
}
END
nvcc load.c -lcuda -o load
loads() { [[ $(CARMINE_EMULATE=$1 ./load "$2") == "800 800" ]]; }

for mode in ptx cubin fatbin; do
    nvcc -arch=sm_80 -$mode store.cu
    loads gfx1030 store.$mode
    loads gfx942 store.$mode
done
loads gfx1100 store.fatbin
CARMINE_EMULATE=gfx1100 not ./load store.cubin
nvcc -gencode arch=compute_80,code=gfx942 -cubin store.cu -o one.cubin
loads gfx942 one.cubin
nvcc -arch=gfx900 store.ptx -o from-ptx.fatbin
loads gfx900 from-ptx.fatbin

# A host compiler's wrapper brings its own headers and macros, to device code too.
mkdir mpi
echo '#define FROM_HEADER 1' >mpi/mpi.h
printf '#!/bin/sh\nexec g++ -I"%s" -DFROM_WRAPPER=2 "$@"\n' "$PWD/mpi" >mpicxx
chmod +x mpicxx
cat >rank.cu <<'END'
#include <cstdio>
#include <mpi.h>
__global__ void show() { printf("%d\n", FROM_HEADER + FROM_WRAPPER); }
int main() { return show<<<1, 1>>>(), cudaDeviceSynchronize(); }
END
[[ $(CARMINE_TARGETS=gfx1030 CARMINE_EMULATE=gfx1100 nvcc -ccbin ./mpicxx -arch=sm_86 -run rank.cu) == 3 ]]
