// What the kernels of a product share.
#pragma once

#include "libraries/cublas/device.cuh"

// For halves, bfloat16 and bytes.
cudaError_t blas_multiply_on_matrix_unit(const product &job, cudaStream_t stream);

// cuBLASLt's GELU is the approximation by tanh.
INLINE float activate(const product &job, int64_t item, int64_t row, int64_t column, float value) {
    if (job.activation == ACTIVATE_RELU) return fmaxf(value, 0);
    constexpr float ROOT_OF_2_OVER_PI = 0.7978845608f, CUBIC = 0.044715f;
    Matrix<float> aux(job.aux, item);
    bool is_gradient = job.activation == ACTIVATE_GELU_GRADIENT;
    if (!is_gradient && aux.data) aux.set(row, column, value);
    float x = is_gradient ? aux.get(row, column) : value;
    float tanh = tanhf(ROOT_OF_2_OVER_PI * x * (1 + CUBIC * x * x));
    float slope = x * (1 - tanh * tanh) * ROOT_OF_2_OVER_PI * (1 + 3 * CUBIC * x * x);
    return 0.5f * value * (1 + tanh + (is_gradient ? slope : 0));
}

template <class T> struct Epilogue {
    const product &job;
    const T alpha, beta;

    INLINE Epilogue(const product &job)
        : job(job), alpha(value_of<T>(job.alpha)), beta(value_of<T>(job.beta)) {}

    INLINE int64_t depth() const { return alpha == T{} ? 0 : job.depth; }

    INLINE void finish(int64_t item, int64_t row, int64_t column, T sum) const {
        if (row >= job.extent.rows || column >= job.extent.columns) return;
        T value = scaled(alpha, sum);
        if (!(beta == T{})) value = value + scaled(beta, Matrix<T>(job.c, item).get(row, column));
        if (job.bias.data) value = value + Matrix<T>(job.bias, item).get(row, 0);
        if constexpr (is_same<T, float>)
            if (job.activation) value = activate(job, item, row, column, value);
        Matrix<T>(job.d, item).set(row, column, value);
    }
};
