// Many accumulators lower a kernel's largest block, unless it states its own.
// RUN: nvcc -arch=compute_86 -ptx %s -o sums.ptx
// RUN: carmine-codegen compile sums.ptx --gpu=gfx942 --stop-after=matrix-bounds -o out.ll
// RUN: FileCheck %s <out.ll
// CHECK-DAG: define {{.*}}@many({{.*}} #[[MANY:[0-9]+]]
// CHECK-DAG: define {{.*}}@few({{.*}} #[[FEW:[0-9]+]]
// CHECK-DAG: define {{.*}}@bounded({{.*}} #[[BOUNDED:[0-9]+]]
// CHECK-DAG: attributes #[[MANY]] = {{.*}}"1,512"
// CHECK-DAG: attributes #[[FEW]] = {{.*}}"1,1024"
// CHECK-DAG: attributes #[[BOUNDED]] = {{.*}}"1,768"
template <int COUNT>
__device__ __forceinline__ void accumulate(float4 *out, const int *in, int rounds) {
    float4 c[COUNT] = {};
#pragma unroll 1
    for (int round = 0; round < rounds; round++, in += COUNT)
#pragma unroll
        for (int i = 0; i < COUNT; i++)
            asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%4}, {%4}, "
                "{%0,%1,%2,%3};"
                : "+f"(c[i].x), "+f"(c[i].y), "+f"(c[i].z), "+f"(c[i].w)
                : "r"(in[i + threadIdx.x]));
#pragma unroll
    for (int i = 0; i < COUNT; i++) out[32 * i + threadIdx.x] = c[i];
}

extern "C" {
__global__ void many(float4 *out, const int *in, int rounds) { accumulate<32>(out, in, rounds); }
__global__ void few(float4 *out, const int *in, int rounds) { accumulate<8>(out, in, rounds); }
__global__ void __launch_bounds__(768) bounded(float4 *out, const int *in, int rounds) {
    accumulate<32>(out, in, rounds);
}
}
