// PTX's texture and surface instructions give what the functions of the same meaning give.
// RUN: nvcc %s -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program; done
#include "../conformance/device/parts/textures.h"

struct Objects {
    cudaTextureObject_t memory, plane, layers;
    cudaSurfaceObject_t surface;
};

#define TEXEL(instruction, rest, type, v, ...)                                                     \
    asm(instruction " {%0, %1, %2, %3}, " rest ";"                                                 \
        : "=" type(v.x), "=" type(v.y), "=" type(v.z), "=" type(v.w)                               \
        : __VA_ARGS__)

__global__ void instructions(Objects o) {
    int i = threadIdx.x;
    float x = i * 0.75f;
    int4 n;
    float4 f, corners = tex2Dgather<float4>(o.plane, x, x);
    TEXEL("tex.1d.v4.s32.s32", "[%4, {%5}]", "r", n, "l"(o.memory), "r"(i));
    assert(n.x == (i < 5 ? i + 1 : 0) && n.y == (i < 5 ? -i : 0));
    TEXEL("tex.2d.v4.f32.f32", "[%4, {%5, %6}]", "f", f, "l"(o.plane), "f"(x), "f"(1.25f));
    assert(f.x == tex2D<float>(o.plane, x, 1.25f));
    TEXEL("tex.level.2d.v4.f32.f32", "[%4, {%5, %5}], %5", "f", f, "l"(o.plane), "f"(x));
    assert(f.x == tex2DLod<float>(o.plane, x, x, x));
    TEXEL("tex.a2d.v4.s32.s32", "[%4, {%5, %6, %5, %5}]", "r", n, "l"(o.layers), "r"(i % 2),
          "r"(i));
    assert(n.x == 15 * (i % 2) + min(i, 4));
    TEXEL("tld4.r.2d.v4.f32.f32", "[%4, {%5, %5}]", "f", f, "l"(o.plane), "f"(x));
    assert(f.x == corners.x && f.y == corners.y && f.z == corners.z && f.w == corners.w);
    asm("txq.width.b32 %0, [%2]; suq.height.b32 %1, [%3];"
        : "=r"(n.x), "=r"(n.y)
        : "l"(o.plane), "l"(o.surface));
    assert(n.x == 5 && n.y == 2);

    short low, high;
    asm volatile("suld.b.2d.v2.b16.clamp {%0, %1}, [%2, {%3, %4}];"
                 : "=h"(low), "=h"(high)
                 : "l"(o.surface), "r"(4 * i), "r"(1));
    assert(low == 4 + min(i, 3) && high == 2 * low);
    asm volatile("sust.b.2d.b32.zero [%0, {%1, %2}], {%3};" ::"l"(o.surface), "r"(4 * i), "r"(0),
                 "r"(-i)
                 : "memory");
    assert(surf2Dread<int>(o.surface, 4 * i, 0, cudaBoundaryModeZero) == (i < 4 ? -i : 0));
}

int main() {
    Buffer<int2> pairs(5, [](int i) { return make_int2(i + 1, -i); });
    cudaResourceDesc memory = {cudaResourceTypeLinear};
    memory.res.linear = {pairs.get(), cudaCreateChannelDesc<int2>(), 5 * sizeof(int2)};
    auto plane =
        array_resource<float>(5, 3, 0, cudaArrayTextureGather, [](int i) { return 16.0f * i; });
    auto layers = array_resource<int>(5, 2, 2, cudaArrayLayered, [](int i) { return i; });
    auto canvas =
        array_resource<int>(4, 2, 0, cudaArraySurfaceLoadStore, [](int i) { return i * 0x20001; });
    Objects objects = {make_texture(memory),
                       make_texture(plane, cudaAddressModeClamp, cudaFilterModeLinear),
                       make_texture(layers)};
    CHECK(cudaCreateSurfaceObject(&objects.surface, &canvas));
    instructions<<<1, 7>>>(objects);
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
}
