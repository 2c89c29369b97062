// nvcc: --extended-lambda -w
// Everyday expressions that an optimiser likes to rewrite, and whose results IEEE or CUDA fix to
// the bit. Each line hashes 2,048 results. Recorded on an NVIDIA H200.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

typedef unsigned long long Bits;

static __device__ Bits scrambled(Bits x) {
    x = (x + 1) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 31) * 0xbf58476d1ce4e5b9;
    return x ^ x >> 29;
}

struct Operands {
    float a, b, c;
    double x, y;
    int i, j;
    long long l;
    half h, g;
};

// A quarter each: an edge, a multiple of a half, a moderate number, and any bits but a NaN's.
template <class Real> static __device__ Real real(Bits random, Real any, Real least) {
    const Real edges[] = {0,      1,      0.5,    2,   least,    least / 4, 0x1p31,
                          0x1p32, 0x1p63, 0x1p24, 255, INFINITY, NAN,       65520};
    const Real sign = random & 4 ? -1 : 1;
    switch (random % 4) {
    case 0: return sign * edges[(random >> 8) % (sizeof edges / sizeof *edges)];
    case 1: return sign * Real((random >> 8) % 600) / 2;
    case 2: return sign * Real(random >> 8) * Real(0x1p-50);
    default: return any == any ? any : 0;
    }
}

static __global__ void make_operands(Operands *all) {
    const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
    Bits state = id;
    auto next = [&] { return state = scrambled(state); };
    auto whole = [&] { return next(), (long long)state >> (state % 64); };
    auto single = [&] { return next(), real(state, __uint_as_float(state >> 32), 0x1p-126f); };
    auto twice = [&] { return next(), real(state, __longlong_as_double(state), 0x1p-1022); };
    all[id] = {single(),     single(),     single(), twice(),  twice(),
               (int)whole(), (int)whole(), whole(),  single(), single()};
}

static __device__ Bits bits(float x) { return x == x ? __float_as_uint(x) : 1; }
static __device__ Bits bits(double x) { return x == x ? __double_as_longlong(x) : 1; }
static __device__ Bits bits(half x) { return __hisnan(x) ? 1 : __half_as_ushort(x); }
static __device__ Bits bits(nv_bfloat16 x) { return __hisnan(x) ? 1 : __bfloat16_as_ushort(x); }
static __device__ Bits bits(half2 x) { return bits(x.x) << 16 | bits(x.y); }
template <class Integer> static __device__ Bits bits(Integer x) { return x; }

template <class F> __global__ void hash_results(const Operands *all, Bits *hash, F result) {
    const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(hash, scrambled(result(all[id]) + scrambled(id)));
}

#define SHOW(...)                                                                                  \
    *hash = 0;                                                                                     \
    hash_results<<<8, 256>>>(all, hash, [] __device__(Operands operands) {                         \
        const auto [a, b, c, x, y, i, j, l, h, g] = operands;                                      \
        const unsigned u = i, v = j;                                                               \
        return (void)u, (void)v, bits(__VA_ARGS__);                                                \
    });                                                                                            \
    if (cudaDeviceSynchronize()) return 1;                                                         \
    printf("%016llx %s\n", *hash, #__VA_ARGS__)

int main() {
    Operands *all;
    Bits *hash;
    if (cudaMalloc(&all, 2048 * sizeof *all) || cudaMallocManaged(&hash, sizeof *hash)) return 1;
    make_operands<<<8, 256>>>(all);

    SHOW(a / b);
    SHOW(a / 3);
    SHOW(a / 10.0);
    SHOW(1 / a);
    SHOW(-1 / a);
    SHOW(2 / a);
    SHOW(a / 0x1p127f);
    SHOW(a / b / c);
    SHOW(x / y);
    SHOW(x / 3);
    SHOW(1 / x);
    SHOW(sqrtf(a));
    SHOW(sqrt(x));
    SHOW((float)sqrt((double)a));
    SHOW((float)(1.0 / sqrt((double)a)));
    SHOW(1.0 / sqrtf(a));
    SHOW(b / sqrtf(a));
    SHOW(y / sqrt(x));
    SHOW(sqrtf(a * a));
    SHOW(sqrtf(a) * sqrtf(a));
    SHOW((float)((double)a / b));
    SHOW((float)((double)a * b));
    SHOW((float)(a * 0.1));
    SHOW(a + 0.0f);
    SHOW(0.0f - a);
    SHOW(a * 0.0f);
    SHOW(a - a);
    SHOW(a / a);
    SHOW(-(a - b));
    SHOW(-(a * b));
    SHOW(a + b + c);
    SHOW(a + 1 + 2);
    SHOW(a * 3 * 5);
    SHOW(a * b * c);
    SHOW(fmaf(a, b, 0));
    SHOW(fmaf(a, b, -0.0f));
    SHOW(fmaf(a, 1, c));
    SHOW(-fmaf(a, b, c));
    SHOW(fmaf(a, b, c) * 2);
    SHOW(fma(x, y, -x));
    SHOW((float)fma((double)a, (double)b, (double)c));
    SHOW((a + b) * 0.5f);
    SHOW((a + b) * 4);

    SHOW(fminf(a, b));
    SHOW(fmaxf(a, b));
    SHOW(fmin(x, y));
    SHOW(fmax(x, y));
    SHOW(a < b ? a : b);
    SHOW(a > b ? a : b);
    SHOW(a <= b ? a : b);
    SHOW(x < y ? x : y);
    SHOW(a > 0 ? a : 0);
    SHOW(a < 0 ? 0 : a);
    SHOW(a < 0 ? -a : a);
    SHOW(a > 0 ? a : -a);
    SHOW(fmaxf(a, 0));
    SHOW(fminf(fmaxf(a, 0), 1));
    SHOW(fminf(fmaxf(a + b, 0), 1));
    SHOW(fminf(fmaxf(a, -2), 4));
    SHOW(fmaxf(fminf(a, 4), -2));
    SHOW(fminf(fmaxf(a, b), c));
    SHOW(fmaxf(fminf(a, b), fminf(fmaxf(a, b), c)));
    SHOW(fmaxf(fmaxf(a, b), c));
    SHOW(fmin(fmax(x, 0.0), 1.0));
    SHOW(a < 0 ? 0 : a > 1 ? 1 : a);
    SHOW(__saturatef(a));
    SHOW(__saturatef(a * b));
    SHOW(fmaxf(fabsf(a), fabsf(b)));
    SHOW(fdimf(a, b));
    SHOW(copysignf(1, a) * b);
    SHOW((a > 0) - (a < 0));
    SHOW(signbit(a == a ? a : 0));

    SHOW(a - floorf(a));
    SHOW(fminf(a - floorf(a), 0x1.fffffep-1f));
    SHOW(x - floor(x));
    SHOW(a - truncf(a));
    SHOW(a - (int)a);
    SHOW(floorf(a + 0.5f));
    SHOW(roundf(a));
    SHOW(round(x));
    SHOW(rintf(a));
    SHOW(nearbyint(x));
    SHOW(ceilf(a));
    SHOW(fmodf(a, b));
    SHOW(fmodf(a, 1));
    SHOW(fmodf(a, 360));
    SHOW(fmod(x, y));
    SHOW(remainderf(a, b));
    SHOW(remainder(x, y));
    SHOW(ldexpf(a, i % 300));
    SHOW(ldexp(x, i));
    SHOW(scalbnf(1, i));
    SHOW(a * (1 << (i & 15)));
    SHOW(a / (1 << (i & 15)));
    SHOW(x / (1u << (i & 31)));
    SHOW(ilogbf(a));
    SHOW(logb(x));
    SHOW(nextafterf(a, b));

    SHOW((int)a);
    SHOW((unsigned)a);
    SHOW((long long)a);
    SHOW((Bits)a);
    SHOW((int)x);
    SHOW((unsigned)x);
    SHOW((long long)x);
    SHOW((Bits)x);
    SHOW((int)floorf(a));
    SHOW((int)floorf(a + 0.5f));
    SHOW((int)(a + 0.5f));
    SHOW((int)roundf(a));
    SHOW((int)ceil(x));
    SHOW(lrintf(a));
    SHOW(llround(x));
    SHOW((float)(int)a);
    SHOW((double)(long long)x);
    SHOW((unsigned char)fminf(fmaxf(a, 0), 255));
    SHOW((short)a);
    SHOW((unsigned short)a);
    SHOW((unsigned char)a);
    SHOW((signed char)a);
    SHOW((unsigned char)x);
    SHOW((bool)a);
    SHOW((int)a > 5);
    SHOW((int)a == 0);
    SHOW((unsigned)a >> 31);

    SHOW((float)i);
    SHOW((float)u);
    SHOW((float)l);
    SHOW((float)(Bits)l);
    SHOW((double)l);
    SHOW((double)(Bits)l);
    SHOW((float)(double)l);
    SHOW((int)(float)i);
    SHOW((float)i == (float)j);
    SHOW((float)i < 16777216);
    SHOW((float)(i & 255) / 255);
    SHOW((float)(i & 0xffff) + (float)(j & 0xffff));
    SHOW((float)(i >> 8) * (float)(j >> 24));
    SHOW(u * 0x1p-32f);
    SHOW((float)x);
    SHOW((float)x < a);
    SHOW(a < 0.1);
    SHOW(a == 0.1);
    SHOW((half)(float)x);
    SHOW((half)x);
    SHOW((half)i);
    SHOW((half)l);
    SHOW((nv_bfloat16)a);
    SHOW((nv_bfloat16)x);
    SHOW((nv_bfloat16)i);
    SHOW((half)(a * b));
    SHOW((half) - (a * b));
    SHOW((half)(i & 1 ? a * b : a * c));
    SHOW((half)(i & 1 ? a * b : a));
    SHOW((half)(a / 4));
    SHOW((half)ldexpf(a, -3));
    SHOW((half)fmaf(a, b, -0.0f));
    SHOW((half)__fmul_rn(a, b));
    SHOW(__floats2half2_rn(a * b, b * c).y);
    SHOW(__floats2half2_rn(a * c, b * c));
    SHOW(__floats2half2_rn(-(a * c), a));
    SHOW((nv_bfloat16)(a * b));
    SHOW((half)(a + b));
    SHOW((half)fmaf(a, b, c));
    SHOW((half)(a / b));

    SHOW(h + g);
    SHOW(h * g);
    SHOW(-h);
    SHOW(__hfma(h, g, h));
    SHOW(__hmax(h, g));
    SHOW(__hmin(h, g));
    SHOW(__hfma_sat(h, g, g));
    SHOW(__hfma_relu(h, g, g));
    SHOW((half)((float)h * (float)g));
    SHOW((half)((float)h / (float)g));
    SHOW((half)sqrtf(h));
    SHOW((half)(1 / sqrtf(h)));
    SHOW((half)fmaf(h, g, c));
    SHOW((half)((float)h * a));
    SHOW(fmaf(h, a, c));
    SHOW(fmaxf(h, g));
    SHOW((int)h);
    SHOW(h < g);

    SHOW((i | 1) / (j | 1));
    SHOW(u / (v | 1));
    SHOW(u % (v | 1));
    SHOW((u & 0xffffff) / (v & 0xfff | 1));
    SHOW((u & 0xffffff) % (v & 0xffffff | 1));
    SHOW((i >> 8) / (j >> 20 | 1));
    SHOW((i >> 8) % (j >> 8 | 1));
    SHOW((short)i / ((short)j | 1));
    SHOW((u & 0xffffff) / (threadIdx.x + 1));
    SHOW((u >> 8) % blockDim.x);
    SHOW(l / (v | 1));
    SHOW((Bits)l % (v | 1));
    SHOW((long long)(i >> 8) / (j >> 9 | 1));
    SHOW((Bits)(u >> 8) / (v >> 16 | 1));
    SHOW(l / 1000003);
    SHOW(i % 7);
    SHOW((i >> 8) * (long long)(j >> 8));
    SHOW((u >> 8) * (Bits)(v >> 8) >> 32);
    SHOW((u & 0xffffff) * (v & 0xffffff) + u);
    SHOW((Bits)u * v + l);
    SHOW((u << (v & 31)) | (u >> (-v & 31)));
    SHOW((u >> (v & 31)) & ((1u << (v >> 27)) - 1));
    SHOW((int)(u << 4) >> 20);
    SHOW(u > v ? u - v : v - u);
    SHOW(u + v < u ? ~0u : u + v);
    SHOW(min(max(i, -128), 127));
    SHOW(min(max(i, 0), j));
    SHOW(min(max(l, -32768ll), 32767ll));
    SHOW((short)min(max(l, -32768ll), 32767ll));
    SHOW((u & 255) * (v & 255) + (u >> 8 & 255) * (v >> 8 & 255) +
         (u >> 16 & 255) * (v >> 16 & 255) + (u >> 24) * (v >> 24));
    SHOW((signed char)i * (signed char)j + (signed char)(i >> 8) * (signed char)(j >> 8) +
         (signed char)(i >> 16) * (signed char)(j >> 16) + (i >> 24) * (j >> 24));
    SHOW((signed char)i * (j & 255) + (signed char)(i >> 8) * (j >> 8 & 255) +
         (signed char)(i >> 16) * (j >> 16 & 255));
    SHOW((u & 255) * (v >> 24) + (u >> 24) * (v & 255) + (u & 255) * (v & 255));
    SHOW((u >> 24) | (u >> 8 & 0xff00) | (v << 8 & 0xff0000) | v << 24);
    SHOW((unsigned)(short)u >> 8 & 0xff00ff | v & 0xff00);
    SHOW(u ? 31 - __clz(u) : 0);
    SHOW(__ffsll(l) - 1);
}
