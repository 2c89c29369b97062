// More C++ that nvcc 13.0 accepts and Clang does not, beside the recorded cases.
// RUN: nvcc -w %s -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program; done
#include <assert.h>

template <class T> struct Adder {
    __host__ __device__ T add(T a, T b);
};
template <class T> __host__ __device__ T Adder<T>::add(T a, T b = 30) { return a + b; }

struct Base {
    __host__ __device__ Base(int x) : x(x) {}
    virtual __device__ int get(int) { return 0; }
    int get(float);
    int x;
};
int Base::get(float) { return -1; }

struct Derived : Base {
    using Base::Base;
    __device__ int get(int y) { return x + y; }
};

__device__ int jump(int x) {
    switch (x) {
    case 0:
        int2 pair = {x + 1, 2};
        int list[2] = {3, 4}, more{5};
        return pair.x + list[x] + more;
    case 1: auto kept = x + 6; return kept;
    default: kept = 9; return kept;
    }
}

__device__ int folded(int i) {
    const double radius = 2.5;
    int window[(int)radius * 2];
    for (int j = 0; j < 4; j++) window[j] = j * j;
    return window[i] + sizeof window;
}

int at_file_scope[2] __location__(shared);
typedef enum { LOW, HIGH } Level;
constexpr Level beyond = (Level)9;

__global__ void kernel(int *p, int zero) {
    __shared__ alignas(16) char aligned[2];
    int *volatile __shared__ pointer;
    pointer = p;
    at_file_scope[zero] = aligned[zero] = 1;
    Derived derived(40);
    Base *volatile base = &derived;
    p[0] = (pointer > 0) + (0 < pointer) + at_file_scope[0] + aligned[0];
    assert(pointer > nullptr && nullptr <= pointer && pointer >= 0);
    p[1] = Adder<int>().add(1);
    p[2] = base->get(2);
    p[3] = jump(zero) * 100 + jump(zero + 1) * 10 + jump(zero + 2);
    p[4] = folded(zero + 3) + beyond;
    p[5] = reinterpret_cast<int>(p + 2) - int(p);
    char *too_large = new char[size_t(zero + 1) << 40];
    pointer = reinterpret_cast<int *>(too_large);
    assert(!too_large);
}

int main(int count, char **) {
    int numbers[count + 3] = {1, 2}, after = 3;
    char text[count + 4] = "ab";
    assert(numbers[1] == 2 && numbers[3] == 0 && after == 3 && text[1] == 'b' && !text[4]);

    int *p;
    assert(cudaMallocManaged(&p, 6 * sizeof *p) == cudaSuccess);
    kernel<<<1, 1>>>(p, 0);
    assert(cudaDeviceSynchronize() == cudaSuccess);
    const int expected[] = {4, 31, 42, 979, 34, 8};
    assert(memcmp(p, expected, sizeof expected) == 0);
}
