// The float modes, output modifiers, and what becomes of the rest of a register.
// RUN: for gpu in gfx900 gfx942 gfx1030 gfx1100; do
// RUN:   %S/run-assembly %s $gpu | FileCheck %s --check-prefixes=CHECK,${gpu^^}
// RUN: done
.include "kernel.inc"

.macro halve_and_double name, denormals, value, factor
kernel \name, \denormals
  v_mov_b32 v2, \value
  v_mul_f32 v2, \factor, v2
  result v2
.endm
// CHECK: keeps_input: ended with 80800000
// CHECK: flushes_input: ended with 80000000
// CHECK: keeps_result: ended with 80400000
// CHECK: flushes_result: ended with 80000000
halve_and_double keeps_input, 1, 0x80400000, 2.0
halve_and_double flushes_input, 2, 0x80400000, 2.0
halve_and_double keeps_result, 2, 0x80800000, 0.5
halve_and_double flushes_result, 1, 0x80800000, 0.5

// CHECK: reciprocal_always_flushes: ended with 7f800000
kernel reciprocal_always_flushes
  v_rcp_f32 v2, 0x00400000
  result v2

// CHECK: double_reciprocal_is_rough: ended with 40000000
kernel double_reciprocal_is_rough
  v_rcp_f64 v[2:3], 3.0
  result v2

// 1 + 2^-24 rounds up only when floats do, not when doubles do.
// CHECK: rounds_up: ended with 3f800001
// CHECK: other_field: ended with 3f800000
.macro round name, field
kernel \name
  v_mov_b32 v2, 1.0
  s_setreg_imm32_b32 hwreg(HW_REG_MODE, \field, 2), 1
  v_add_f32 v2, 0x33800000, v2
  result v2
.endm
round rounds_up, 0
round other_field, 2

// CHECK: half_toward_zero: ended with {{0000|fff7}}7bff
kernel half_toward_zero
  s_setreg_imm32_b32 hwreg(HW_REG_MODE, 2, 2), 3
  .long 0x7e0414ff, 0x7149f2ca // v_cvt_f16_f32 v2, 1e30, which gfx11 spells with v2.l
  result v2

// CHECK: omod_in_ieee_mode: ended with 3f800000
// CHECK: omod_otherwise: ended with 40800000
.macro scale name, ieee
kernel \name, 0
  s_setreg_imm32_b32 hwreg(HW_REG_MODE, 9, 1), \ieee
  v_mul_f32 v2, 1.0, 1.0 mul:4
  result v2
.endm
scale omod_in_ieee_mode, 1
scale omod_otherwise, 0

// CHECK: clamped_nan: ended with 00000000
kernel clamped_nan
  v_add_f32 v2, -1, 1.0 clamp
  result v2

// CHECK: signalling_nan_wins: ended with 7fc00001
kernel signalling_nan_wins
  v_mov_b32 v2, 1.0
  v_max_f32 v2, 0x7f800001, v2
  result v2

// CHECK: negative_zero_is_less: ended with 80000000
kernel negative_zero_is_less
  v_mov_b32 v2, 0
  v_min_f32 v2, 0x80000000, v2
  result v2

// GFX900: upper_half: ended with 00004000
// GFX942: upper_half: ended with 00004000
// GFX1030: upper_half: ended with ffff4000
// GFX1100: upper_half: ended with ffff4000
kernel upper_half
  v_mov_b32 v2, -1
.if .amdgcn.gfx_generation_number == 11
  v_add_f16 v2.l, 1.0, 1.0
.else
  v_add_f16 v2, 1.0, 1.0
.endif
  result v2

// GFX900: half_load: ended with 0000ffff
// GFX942: half_load: ended with 00000000
// GFX1030: half_load: ended with 0000ffff
// GFX1100: half_load: ended with 0000ffff
kernel half_load
  v_mov_b32 v2, -1
  global_load_short_d16_hi v2, v1, s[8:9]
  result v2
