// GCC's -W flags mean what they mean under nvcc, where GCC sees only host code.
// RUN: nvcc -arch=gfx1030 -c %s -Xcompiler -Wall,-Wextra,-Werror,-Wno-maybe-uninitialized 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: nvcc -arch=gfx1030 -c %s -Xcompiler -Wall,-Wno-unused-result 2>&1 | count 0
// RUN: not nvcc -arch=gfx1030 -c %s -DSLOPPY -Xcompiler -Werror,-Wall,-Wno-error=sign-compare 2>&1 | FileCheck %s --check-prefix=SLOPPY
// RUN: nvcc -arch=gfx1030 -c %s -DTOLERATED -Xcompiler -Wall,-Wextra,-Werror 2>&1 | FileCheck %s --check-prefix=TOLERATED
// RUN: nvcc -arch=gfx1030 -c %s -DSLOPPY -w -Xcompiler -Wall,-Werror 2>&1 | count 0
// RUN: nvcc -arch=gfx942 --warp-size=64 -c %s -Xcompiler -Wno-unused-result 2>&1 | FileCheck %s --check-prefix=WIDE
// clang-format off

static int used_by_kernel_only = 3;
static const float scale = 2;
static __device__ int table[4];
static __host__ __device__ int twice(int x) { return 2 * x; }
static inline int never_used() { return 1; }

class Private {
    int field_that_only_clang_misses;
};

__global__ void kernel(int *p, int unused_parameter) {
    int unused_local;
    for (unsigned i = 0; i < p[0]; i++) p[i] = twice(table[i]) * scale + sizeof used_by_kernel_only;
    // WIDE: [[@LINE+1]]:21: warning: {{.*}}'cudaLaneMask_t'{{.*}} [-Wlane-mask]
    unsigned mask = __activemask();
    p[1] = mask;
}

#ifdef TOLERATED // nvcc 13.0 builds these under -Werror
// TOLERATED-DAG: [[@LINE+1]]:46: warning: unused parameter 'ignored'
template <class T> void never_instantiated(T ignored) {}

void spare() {
    // TOLERATED-DAG: [[@LINE+1]]:9: warning: unused variable 'local'
    int local;
    // TOLERATED-DAG: [[@LINE+1]]:11: warning: unused type alias 'alias'
    using alias = int;
}
#endif

int main(int count, char **) {
    // CHECK: [[@LINE+1]]:5: warning: ignoring return value {{.*}} 'nodiscard' attribute: a CUDA error code [-Wunused-result]
    cudaDeviceSynchronize();
    (void)cudaDeviceSynchronize();
    [count] {}();
#ifdef SLOPPY
    // SLOPPY-DAG: [[@LINE+1]]:9: error: variable 'forgotten' set but not used [-Wunused-but-set-variable]
    int forgotten;
    forgotten = 1;
    // SLOPPY-DAG: [[@LINE+1]]:18: warning: comparison of integers of different signs{{.*}} [-Wsign-compare]
    return count < sizeof(int);
#endif
}
