// Common intrinsics become the one AMD instruction, and no rounding touches the mode register.
// RUN: nvcc -arch=gfx1030 -S %s -o default.s && FileCheck %s --check-prefixes=CHECK,IEEE <default.s
// RUN: nvcc -arch=gfx1030 -ftz=true -S %s -o - | FileCheck %s --check-prefixes=CHECK,FTZ
// RUN: nvcc -arch=gfx1030 -fmad=false -S %s -o - | FileCheck %s --check-prefix=APART
// RUN: not grep -E 's_setreg|s_round_mode|s_swappc' default.s

#define FUNCTION(Result, name, ...)                                                                \
    extern "C" __device__ Result name(float a, float b, float c, unsigned x, unsigned y) {         \
        __VA_ARGS__;                                                                               \
    }                                                                                              \
    __device__ auto keep_##name = name;

// CHECK-LABEL: {{^}}named_rounding:
// CHECK: v_mul_f32
// CHECK-NEXT: v_add_f32
// CHECK-NEXT: s_setpc
FUNCTION(float, named_rounding, return __fadd_rn(__fmul_rn(a, b), c))

// CHECK-LABEL: {{^}}unnamed_rounding:
// CHECK: s_waitcnt
// CHECK-NEXT: v_pk_fma
// APART-LABEL: {{^}}unnamed_rounding:
// APART: v_pk_mul_f16
// APART-NEXT: v_pk_add_f16
FUNCTION(unsigned, unnamed_rounding,
         asm("mul.f16x2 %0, %0, %1; add.f16x2 %0, %0, %1;" : "+r"(x) : "r"(y));
         return x)

// CHECK-LABEL: {{^}}exponential:
// IEEE: v_exp_f32
// IEEE-NEXT: v_ldexp_f32
// FTZ: v_mul_f32
// FTZ-NEXT: v_exp_f32
// FTZ-NEXT: s_setpc
FUNCTION(float, exponential, return __expf(a))

// CHECK-LABEL: {{^}}cast:
// CHECK: s_waitcnt
// CHECK-NEXT: v_cvt_i32_f32
// CHECK-NEXT: s_setpc
FUNCTION(int, cast, return a)

// CHECK-LABEL: {{^}}saturated_sum:
// CHECK: s_waitcnt
// CHECK-NEXT: v_add_f32{{.*}} clamp
// CHECK-NEXT: s_setpc
FUNCTION(float, saturated_sum, return __saturatef(a + b))

// CHECK-LABEL: {{^}}packed_sum:
// CHECK: s_waitcnt
// CHECK-NEXT: v_pk_add_i16{{.*}} clamp
// CHECK-NEXT: s_setpc
FUNCTION(unsigned, packed_sum, return __vaddss2(x, y))

// CHECK-LABEL: {{^}}byte_distance:
// CHECK: s_waitcnt
// CHECK-NEXT: v_sad_u8
// CHECK-NEXT: s_setpc
FUNCTION(unsigned, byte_distance, return __vsadu4(x, y))

FUNCTION(float, directed,
         return __fadd_rz(__fmul_ru(a, b), __fmaf_rd(a, b, __double2float_rz(1.1 * c))))
