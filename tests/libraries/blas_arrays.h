// Arrays that both the host and the GPU can use, for the tests of cuBLAS and cuBLASLt.
#pragma once

#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <random>
#include <vector>

#include "tests/harness/check.h"

inline std::mt19937 generator(getenv("SEED") ? atoi(getenv("SEED")) : 0);

inline int between(int least, int most) { return least + generator() % (most - least + 1); }

template <class T> struct Managed {
    T *data;
    size_t count;

    explicit Managed(size_t count) : count(count) {
        CHECK(!cudaMallocManaged(&data, (count + 1) * sizeof(T)));
    }
    Managed(const Managed &) = delete;
    ~Managed() { CHECK(!cudaFree(data)); }
    operator T *() const { return data; }
};

// Small whole numbers, whose sums of products are exact in every type.
template <class T> struct Whole : Managed<T> {
    explicit Whole(size_t count) : Managed<T>(count) {
        for (size_t i = 0; i < count; i++) this->data[i] = T(float(between(-2, 2)));
    }
};
