// Shared memory in global memory. The emulator has no caches, so only the code shows that a real
// GPU's would be coherent.
// RUN: nvcc -arch=compute_86 -ptx %s -o test.ptx
// RUN: compile() { carmine-codegen compile test.ptx --gpu=gfx1030 --verify --emit=assembly -o /dev/stdout "$@"; }
// RUN: compile --kernel=swap | FileCheck %s --check-prefix=LDS --implicit-check-not=buffer_gl0_inv
// RUN: for kernel in swap await pointers; do compile --kernel=$kernel --shared-overflow | FileCheck %s --check-prefix=${kernel^^} --implicit-check-not='{{ds_(read|write)}}' --implicit-check-not=src_shared_base; done
// RUN: carmine-codegen compile test.ptx --gpu=gfx1030 --kernel=imports --shared-overflow -o imports.co
// RUN: llvm-readelf --relocations --dyn-symbols imports.co | FileCheck %s --check-prefix=LOADER
extern __shared__ int words[];

// LDS: ds_write_b32
// SWAP: global_store_dword
// SWAP: s_waitcnt_vscnt null, 0x0
// SWAP-NEXT: s_barrier
// SWAP-NEXT: buffer_gl0_inv
// SWAP: global_load_dword
// SWAP: global_store_dword
// SWAP: s_waitcnt_vscnt null, 0x0
// SWAP-NEXT: s_endpgm
extern "C" __global__ void swap(int *out) {
    words[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = words[threadIdx.x ^ 64];
}

// No store comes before these loads, and every lane has their address.
// AWAIT: s_barrier
// AWAIT-NOT: s_load
// AWAIT: global_load_dword
// AWAIT-NOT: s_load
// AWAIT: s_endpgm
extern "C" __global__ void await(int *out) {
    __syncthreads();
    int first;
    asm volatile("ld.shared.u32 %0, [0];" : "=r"(first));
    *out = first + words[100];
}

struct pair {
    int *first, *second;
};

__noinline__ __device__ pair both() { return {words + 1, words + 2}; }

// Generic addresses in constants of each kind.
// POINTERS: s_endpgm
extern "C" __global__ void pointers(pair *pairs, size_t *numbers, int choice) {
    __shared__ int fixed[4];
    pairs[0] = both();
    pairs[1] = {fixed, fixed + 1};
    numbers[0] = (size_t)(fixed + 2) + 1;
    int *chosen = words;
    for (int i = 0; i < choice; i++) chosen = pairs[i].first;
    numbers[1] = (size_t)chosen;
}

__device__ int total;

// ROCr binds only symbols that have no type.
// LOADER: R_AMDGPU_ABS64 {{.*}} total
// LOADER: NOTYPE GLOBAL DEFAULT UND total
extern "C" __global__ void imports() { total++; }
