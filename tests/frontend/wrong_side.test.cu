// nvcc 13.0 rejects each line that has an error here, and accepts each that has a warning.
// RUN: not nvcc -arch=gfx1030 -c %s -DON_DEVICE 2>&1 | FileCheck %s --check-prefix=DEVICE --implicit-check-not=error:
// RUN: not nvcc -arch=gfx1030 -c %s -DON_HOST 2>&1 | FileCheck %s --check-prefix=HOST --implicit-check-not=error:
// RUN: not nvcc -arch=gfx1030 -c %s -DIN_TOKENS 2>&1 | FileCheck %s --check-prefix=TOKENS
// RUN: nvcc -arch=gfx1030 %s -o program 2>&1 | FileCheck %s --check-prefix=WARN --implicit-check-not=warning:
// RUN: ! ./program 2>message && FileCheck %s --check-prefix=AT-RUN-TIME <message
// clang-format off
#include <algorithm>

int on_host(int x) { return x; }
__device__ int on_device(int x) { return x; }
int host_variable;
const int host_table[] = {1, 2, 3};
__device__ int device_variable;
__constant__ int constant_variable;

#if defined(ON_DEVICE)

struct HostBuilt {
    HostBuilt() : x(1) {}
    int x;
};

// DEVICE-DAG: [[@LINE+1]]:8: error: in device code, 'Holder::Holder()' cannot call the __host__ function 'HostBuilt::HostBuilt()'
struct Holder {
    HostBuilt member;
};

// DEVICE-DAG: [[@LINE+1]]:38: error: the __device__ function 'inner(int)' cannot call the __host__ function 'on_host(int)'
__device__ int inner(int x) { return on_host(x); }
// DEVICE-DAG: [[@LINE+1]]:38: note: 'inner(int)' is called from 'outer(int)' here
__device__ int outer(int x) { return inner(x); }

__host__ __device__ void checked(int x) {
    // DEVICE-DAG: [[@LINE+1]]:12: error: device code cannot throw an exception
    if (x) throw x;
}

__device__ int variable_array(int n) {
    // DEVICE-DAG: [[@LINE+1]]:5: error: an array in device code must have a constant size
    int values[n];
    return values[0];
}

__global__ void child() {}
// DEVICE-DAG: [[@LINE+1]]:{{[0-9]+}}: error: launching a kernel from device code needs -rdc=true
__device__ void parent() { child<<<1, 1>>>(); }

__global__ void kernel(int *p, int (**function)(int)) {
    // DEVICE-DAG: [[@LINE+1]]:12: note: 'outer(int)' is called from the kernel 'kernel(int*, int (**)(int))' here
    p[0] = outer(1);
    // DEVICE-DAG: [[@LINE+1]]:12: error: the kernel {{.*}} cannot use the host variable 'host_variable'
    p[1] = host_variable;
    // DEVICE-DAG: [[@LINE+1]]:12: error: the kernel {{.*}} cannot use the host variable 'host_table'
    p[2] = host_table[*p];
    // DEVICE-DAG: [[@LINE+1]]:12: error: the kernel {{.*}} cannot call the constexpr __host__ function {{.*}} without --expt-relaxed-constexpr
    p[3] = std::min(p[0], p[1]);
    // DEVICE-DAG: [[@LINE+1]]:12: error: the kernel {{.*}} cannot call the __host__ function 'rand'
    p[4] = rand();
    // DEVICE-DAG: [[@LINE+1]]:24: error: in device code, {{.*}} cannot call the __host__ function 'on_host(int)'
    p[5] = [] { return on_host(1); }();
    // DEVICE-DAG: [[@LINE+1]]:23: error: the kernel {{.*}} cannot write the __constant__ variable
    constant_variable = 1;
    // DEVICE-DAG: [[@LINE+1]]:15: error: the kernel {{.*}} cannot use the __host__ function 'on_host(int)'
    *function = on_host;
    Holder holder;
    checked(holder.member.x);
}

// DEVICE-DAG: [[@LINE+1]]:{{[0-9]+}}: error: a kernel cannot have an ellipsis
__global__ void variadic(int, ...) {}

#elif defined(ON_HOST)

// HOST-DAG: [[@LINE+1]]:23: error: the __host__ function 'helper()' cannot call the __device__ function 'on_device(int)'
int helper() { return on_device(1); }

template <class T> T in_template(T x, int *count) {
    // HOST-DAG: [[@LINE+1]]:9: error: {{.*}}in_template<int>{{.*}} cannot call the __device__ function 'on_device(int)'
    x = on_device(3);
    // HOST-DAG: [[@LINE+1]]:5: error: {{.*}}in_template<int>{{.*}} cannot call the __device__ function 'atomicAdd
    atomicAdd(count, 1);
    __shared__ int kept;
    // HOST-DAG: [[@LINE+1]]:16: error: {{.*}}in_template<int>{{.*}} cannot use the device variable
    return x + kept;
}

template <class T> struct Box {
    // HOST-DAG: [[@LINE+1]]:19: error: {{.*}}Box<int>::wait{{.*}} cannot call the __device__ function '__syncthreads()'
    void wait() { __syncthreads(); }
};

int main() {
    in_template(1, nullptr);
    Box<int>().wait();
    // HOST-DAG: [[@LINE+1]]:5: note: 'helper()' is called from 'main' here
    helper();
    // HOST-DAG: [[@LINE+1]]:5: error: {{.*}} cannot call the __device__ function '__syncthreads()'
    __syncthreads();
    // HOST-DAG: [[@LINE+1]]:17: error: {{.*}}lambda{{.*}} cannot call the __device__ function 'on_device(int)'
    [] { return on_device(2); }();
    __shared__ int staged;
    // HOST-DAG: [[@LINE+1]]:12: error: the __host__ function 'main' cannot use the device variable 'main::staged'
    return staged;
}

#elif defined(IN_TOKENS)

__global__ void kernel() {
    // TOKENS: [[@LINE+1]]:26: error: a __shared__ variable cannot have an initializer
    __shared__ int total = 0;
    // TOKENS: [[@LINE+1]]:5: error: device code has no thread-local variables
    thread_local int own;
    // TOKENS: [[@LINE+1]]:5: error: device code has no 128-bit floating-point type
    __float128 quad;
}

#else

// WARN-DAG: [[@LINE+1]]:50: warning: the __host__ __device__ function 'both(int)' cannot call the __host__ function
__host__ __device__ int both(int x) { return x ? on_host(x) : 0; }

#pragma nv_exec_check_disable
__host__ __device__ int unchecked(int x) { return on_host(x); }

// WARN-DAG: [[@LINE+1]]:44: warning: the __host__ function 'int apply<int>(int)' cannot call the __device__ function
template <class T> int apply(T x) { return on_device(x); }

template <int N, class T> int dependent(T x) {
    auto copy = x;
    // WARN-DAG: [[@LINE+1]]:15: warning: {{.*}}dependent<1, int>{{.*}} cannot call the __device__ function
    int sum = on_device(copy);
    // WARN-DAG: [[@LINE+1]]:12: warning: {{.*}}dependent<1, int>{{.*}} cannot call the __device__ function
    sum += on_device(N);
    // WARN-DAG: [[@LINE+1]]:33: warning: {{.*}}dependent<1, int>{{.*}} cannot call the __device__ function
    if constexpr (N > 0) sum += on_device(4);
    return sum;
}
template <class T> __device__ int takes(T) { return 0; }
template <class T> int local_type() {
    enum { LOCAL };
    // WARN-DAG: [[@LINE+1]]:12: warning: {{.*}}local_type<int>{{.*}} cannot call the __device__ function
    return takes(LOCAL);
}
// WARN-DAG: [[@LINE+1]]:43: warning: {{.*}}closure<int>{{.*}} cannot call the __device__ function
template <class T> int closure() { return takes([] {}); }
template <class T> int defaulted(T, int x = on_device(5)) { return x; }
// WARN-DAG: [[@LINE+1]]:22: warning: the __host__ function 'omits()' cannot call the __device__ function
int omits() { return defaulted(1); }
int instantiate() { return dependent<1>(2) + local_type<int>() + closure<int>(); }

// WARN-DAG: [[@LINE+2]]:27: warning: the __host__ function 'main' cannot use the device variable
// AT-RUN-TIME: the host has called the __device__ function on_device(int)
int main() { return apply(device_variable); }

#endif
