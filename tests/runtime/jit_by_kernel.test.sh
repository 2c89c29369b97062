# A large module of portable code is compiled kernel by kernel, unless a kernel needs the rest.
cat >big.cu <<'END'
#include <assert.h>
typedef int (*function)();
const __device__ int table[60000] = {
#include "numbers"
};
__device__ int counter;
__device__ int seven() { return 7; }
__global__ void look_up(int *p) { *p = table[*p]; }
__global__ void never_launched(int *p) { *p = 1; }
__global__ void count(int *p) { *p = ++counter; }
__global__ void offer(function *p) { *p = seven; }
__global__ void call(function *p) { *(int *)p = (*p)(); }
int main(int arguments, char **) {
    int *p, start = 40;
    cudaFuncAttributes attributes;
    assert(!cudaMallocManaged(&p, 8));
    *p = 5;
    assert(!cudaFuncSetAttribute(look_up, cudaFuncAttributeMaxDynamicSharedMemorySize, 100));
    look_up<<<1, 1>>>(p);
    assert(!cudaDeviceSynchronize() && *p == 1000005);
    if (arguments == 1) return 0;
    count<<<1, 1>>>(p);
    assert(!cudaMemcpyToSymbol(counter, &start, sizeof start));
    count<<<1, 1>>>(p);
    assert(!cudaDeviceSynchronize() && *p == 41);
    offer<<<1, 1>>>((function *)p);
    call<<<1, 1>>>((function *)p);
    assert(!cudaDeviceSynchronize() && *p == 7);
    assert(!cudaFuncGetAttributes(&attributes, look_up));
    assert(attributes.maxDynamicSharedSizeBytes == 100);
}
END
seq -f '%.0f,' 1000000 1059999 >numbers
nvcc -arch=compute_86 big.cu -o big
export CARMINE_EMULATE=gfx1030 CARMINE_LOG=2 CUDA_CACHE_PATH=$PWD/cache
./big 2>log
[[ $(sed -n 's/.*compiling for gfx1030: //p' log) == _Z7look_upPi ]]
./big all 2>log
[[ $(sed -n 's/.*compiling for gfx1030: //p' log | xargs) == '_Z5countPi a whole module' ]]

nvcc -arch=compute_86 -ptx big.cu
for kernel in _Z5offerPPFivE _Z4callPPFivE; do
    not carmine-codegen compile big.ptx --gpu=gfx1030 --kernel=$kernel -o out 2>log
    grep -q "ties the kernel '$kernel' to its module" log
done
