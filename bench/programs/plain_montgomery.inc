// montgomery_ptx's carry chains as they are written without PTX: in 64-bit integers.
__device__ __forceinline__ void multiply_add(uint32_t (&sum)[LIMBS + 1], const Element &a,
                                             uint32_t b) {
    uint64_t carry = 0;
#pragma unroll
    for (int i = 0; i < LIMBS; i++) {
        carry += uint64_t(a.limbs[i]) * b + sum[i];
        sum[i] = carry;
        carry >>= 32;
    }
    sum[LIMBS] += carry;
}

__device__ __forceinline__ Element reduce_once(const uint32_t *x) {
    Element result;
    int64_t borrow = 0;
#pragma unroll
    for (int i = 0; i < LIMBS; i++) {
        borrow += int64_t(x[i]) - modulus.limbs[i];
        result.limbs[i] = borrow;
        borrow >>= 32;
    }
#pragma unroll
    for (int i = 0; i < LIMBS; i++) result.limbs[i] = borrow ? x[i] : result.limbs[i];
    return result;
}

__device__ __forceinline__ Element operator+(const Element &a, const Element &b) {
    uint32_t sum[LIMBS];
    uint64_t carry = 0;
#pragma unroll
    for (int i = 0; i < LIMBS; i++) {
        carry += uint64_t(a.limbs[i]) + b.limbs[i];
        sum[i] = carry;
        carry >>= 32;
    }
    return reduce_once(sum);
}
