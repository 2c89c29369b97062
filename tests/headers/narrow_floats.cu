// Every conversion to and from the formats of 4 to 16 bits, on the host and on the device, over
// values around each tie. A line is a hash of one conversion's results; all NaNs count as one.
// Recorded on an H200, which has the H100's processor.
#include <cuda_fp4.h>

#include "../conformance/device/parts/support.h"

constexpr int COUNT = 1024;

struct Hashes {
    u64 sums[160];
    const char *labels[160];
};

template <class T> __host__ __device__ u64 bits(T value) { return u64(value); }
__host__ __device__ u64 bits(float value) {
    unsigned word = 0;
    if (value == value) memcpy(&word, &value, sizeof word);
    return word + (value != value);
}
__host__ __device__ u64 bits(__half value) { return bits(__half2float(value)); }
__host__ __device__ u64 bits(__half_raw value) { return bits(__half(value)); }
__host__ __device__ u64 bits(__half2_raw value) {
    return bits(__half2(value).x) * 3 + bits(__half2(value).y);
}
__host__ __device__ u64 bits(__nv_bfloat16 value) { return bits(__bfloat162float(value)); }
__host__ __device__ u64 bits(float4 v) {
    return bits(v.x) + 3 * bits(v.y) + 5 * bits(v.z) + 7 * bits(v.w);
}

#define HASH(...) add(#__VA_ARGS__, bits(__VA_ARGS__))
#define MODES(name, x)                                                                             \
    HASH(name##_rn(x)), HASH(name##_rz(x)), HASH(name##_ru(x)), HASH(name##_rd(x))

#define HALF_CONVERSIONS(name, h)                                                                  \
    MODES(__float2##name, f), HASH(__int2##name##_rn(i)), HASH(__uint2##name##_rn(i));             \
    HASH(__ll2##name##_rn(i)), HASH(__ull2##name##_rn(i)), HASH(__short2##name##_rn(i));           \
    HASH(__double2##name(d)), HASH(__##name##2char_rz(h)), HASH(__##name##2ushort_rz(h));          \
    HASH(__##name##2int_rz(h)), HASH(__##name##2ll_rz(h)), HASH(__##name##2ull_rz(h))

#define TINY_TYPES(family, format)                                                                 \
    {                                                                                              \
        __nv_##family##_##format one;                                                              \
        __nv_##family##x4_##format four;                                                           \
        one.__x = code, four.__x = i;                                                              \
        HASH(__nv_##family##_##format(d).__x), HASH(__nv_##family##_##format(i).__x);              \
        HASH(__nv_##family##x4_##format(make_float4(f, 1, -f, 3)).__x), HASH(float4(four));        \
        HASH(float(one)), HASH(__half(one)), HASH(short(one)), HASH(u64(one)), HASH(bool(one));    \
    }

template <class Add>
__host__ __device__ void convert(double d, i64 i, unsigned char code, Add add) {
    float f = d;
    __half h = __float2half(f);
    __nv_bfloat16 b = __float2bfloat16(f);
    HALF_CONVERSIONS(half, h);
    HALF_CONVERSIONS(bfloat16, b);
    MODES(__ll2half, i), MODES(__short2half, short(i));
    TINY_TYPES(fp8, e4m3)
    TINY_TYPES(fp8, e5m2)
    TINY_TYPES(fp8, e8m0)
    TINY_TYPES(fp6, e2m3)
    TINY_TYPES(fp6, e3m2)
    TINY_TYPES(fp4, e2m1)
    HASH(__nv_cvt_float_to_fp8(f, __NV_NOSAT, __NV_E4M3));
    HASH(__nv_cvt_double2_to_fp8x2(make_double2(d, 1), __NV_NOSAT, __NV_E5M2));
    HASH(__nv_cvt_halfraw_to_fp8(h, __NV_SATFINITE, __NV_E4M3));
    HASH(__nv_cvt_bfloat16raw_to_fp8(b, __NV_SATFINITE, __NV_E5M2));
    HASH(__nv_cvt_fp8x2_to_halfraw2(i, __NV_E4M3)),
        HASH(__nv_cvt_fp4x2_to_halfraw2(code, __NV_E2M1));
    HASH(__nv_cvt_float_to_e8m0(f, __NV_NOSAT, cudaRoundZero));
    HASH(__nv_cvt_double_to_e8m0(d, __NV_NOSAT, cudaRoundPosInf));
    HASH(__nv_cvt_bfloat16raw_to_e8m0(b, __NV_SATFINITE, cudaRoundPosInf));
    HASH(__nv_bfloat16(__nv_cvt_e8m0_to_bf16raw(code)));
    HASH(__nv_cvt_double_to_fp6(d, __NV_E2M3, cudaRoundZero));
    HASH(__nv_cvt_float2_to_fp6x2(make_float2(1, f), __NV_E3M2, cudaRoundNearest));
    HASH(__nv_cvt_float2_to_fp4x2(make_float2(f, -1), __NV_E2M1, cudaRoundZero));
}

// Few significant bits make ties common, and a last bit far below breaks them.
static double real_sample(int index) {
    const double special[] = {
        0, -0.0, INFINITY, -INFINITY, nan("0xfffffffffffff"), 0x1.fffffep127, 0x1p-127, 1e300};
    if (index < length(special)) return special[index];
    unsigned r = scramble(index), kept = 1 + r % 12;
    double nudges[] = {0, 0x1p-22, -0x1p-23, 0x1p-40, -0x1p-40};
    double significand = 1 + ldexp((r >> 8) % (1 << kept), -int(kept)) + nudges[(r >> 20) % 5];
    int range = index % 4 == 0 ? 280 : index % 4 == 1 ? 54 : 16;
    return ldexp(r >> 31 ? -significand : significand, int(scramble(r) % range) - range * 6 / 11);
}

static i64 integer_sample(int index) {
    unsigned r = scramble(~index);
    u64 value = (u64(r % 4096) << (r >> 12) % 53) + (r >> 24) % 3 - 1;
    return r >> 31 ? -value : value;
}

__global__ void on_device(const double *reals, const i64 *integers, u64 *sums) {
    int index = blockIdx.x * blockDim.x + threadIdx.x, row = 0;
    convert(reals[index], integers[index], index,
            [&](const char *, u64 result) { atomicAdd(&sums[row++], result * (2 * index + 1)); });
}

int main() {
    Hashes host = {};
    int rows = 0;
    for (int index = 0; index < COUNT; index++) {
        rows = 0;
        convert(real_sample(index), integer_sample(index), index,
                [&](const char *label, u64 result) {
                    host.labels[rows] = label;
                    host.sums[rows++] += result * (2 * index + 1);
                });
    }
    Buffer<double> reals(COUNT, real_sample);
    Buffer<i64> integers(COUNT, integer_sample);
    Buffer<u64> sums(rows);
    on_device<<<COUNT / 64, 64>>>(reals.get(), integers.get(), sums.get());
    const u64 *device = sums.read();
    for (int row = 0; row < rows; row++)
        printf("%s: %llx %llx\n", host.labels[row], host.sums[row], device[row]);
}
