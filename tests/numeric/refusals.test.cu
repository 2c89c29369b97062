// Rules of the conversion, video and fma instructions that a row's syntax cannot state.
// RUN: not nvcc -arch=gfx1030 -c %s 2>&1 | FileCheck %s
#define KERNEL(name, text)                                                                         \
    __global__ void name(unsigned *x) { asm volatile(text : "+r"(*x)); }

// CHECK-DAG: error: {{.*}}'.sat' needs a source that can be out of range
KERNEL(needless_saturation, "cvt.sat.s32.s16 %0, %0;")
// CHECK-DAG: error: {{.*}}a selector must be one of .b0 to .b3, .h0 and .h1
KERNEL(third_half, "vadd.u32.u32.u32 %0, %0.h2, %0;")
// CHECK-DAG: error: {{.*}}a source's selector must name one part for each part of the result
KERNEL(short_selector, "vadd4.u32.u32.u32 %0, %0.b10, %0, %0;")
// CHECK-DAG: error: {{.*}}the result's selector must name its parts in falling order
KERNEL(rising_mask, "vadd2.u32.u32.u32 %0.h01, %0, %0, %0;")
// CHECK-DAG: error: {{.*}}only one of a negative product, a negative addend and '.po' is allowed
KERNEL(two_negations, "vmad.s32.s32.s32 %0, -%0, %0, -%0;")
// CHECK-DAG: error: {{.*}}it needs Hopper's tensor memory accelerator
KERNEL(out_of_bounds, "fma.rn.oob.f16x2 %0, %0, %0, %0;")
