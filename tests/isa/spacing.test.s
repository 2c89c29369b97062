// On gfx9, some results need a number of instructions before their use. Each pair is tried with one
// wait state too few, and with enough.
// RUN: %S/run-assembly %s gfx900 | FileCheck %s --check-prefixes=CHECK,GFX900
// RUN: %S/run-assembly %s gfx942 | FileCheck %s --check-prefixes=CHECK,GFX942
.include "kernel.inc"

.macro spaced name, states, writer, user
kernel \name
  v_mov_b32 v2, 0
  s_nop 7
  \writer
  .rept \states
    s_nop 0
  .endr
  \user
  s_endpgm
.endm

.macro needs name, states, writer, user
  spaced \name\()_early, (\states - 1), "\writer", "\user"
  spaced \name, \states, "\writer", "\user"
.endm

// CHECK: dpp_early: missing wait at +24 v_mov_b32: v_add_u32 follows after 1 wait states, but needs 2
// CHECK-NEXT: dpp: ended
needs dpp, 2, "v_mov_b32 v3, 1", "v_add_u32 v4, v3, v0 row_shr:1"
// CHECK-NEXT: dpp_exec_early: missing wait {{.*}} needs 5
// CHECK-NEXT: dpp_exec: ended
needs dpp_exec, 5, "v_cmpx_eq_u32 vcc, v0, v0", "v_mov_b32 v4, v0 row_shr:1"
// CHECK-NEXT: offset_early: missing wait {{.*}} needs 5
// CHECK-NEXT: offset: ended
needs offset, 5, "v_readfirstlane_b32 s8, v2", "global_load_dword v4, v1, s[8:9]"
// CHECK-NEXT: lane_early: missing wait {{.*}} needs 4
// CHECK-NEXT: lane: ended
needs lane, 4, "v_readfirstlane_b32 s10, v2", "v_readlane_b32 s11, v0, s10"
// CHECK-NEXT: rescale_early: missing wait {{.*}} needs 4
// CHECK-NEXT: rescale: ended
needs rescale, 4, "v_cmp_eq_u32 vcc, v0, v0", "v_div_fmas_f32 v4, v2, v2, v2"
// CHECK-NEXT: mode_early: missing wait {{.*}} needs 2
// CHECK-NEXT: mode: ended
needs mode, 2, "s_setreg_imm32_b32 hwreg(1, 0, 2), 0", "s_getreg_b32 s10, hwreg(1)"
// CHECK-NEXT: m0_early: missing wait {{.*}} needs 1
// CHECK-NEXT: m0: ended
needs m0, 1, "s_mov_b32 m0, 0", "s_movrels_b32 s10, s8"

.if gfx942
// GFX942-NEXT: mask_early: missing wait {{.*}} needs 2
// GFX942-NEXT: mask: ended
needs mask, 2, "v_cmp_eq_u32 vcc, v0, v0", "v_cndmask_b32 v4, v0, v1, vcc"
// GFX942-NEXT: root_early: missing wait {{.*}} needs 1
// GFX942-NEXT: root: ended
needs root, 1, "v_sqrt_f32 v3, v2", "v_add_f32 v4, v3, v3"
// GFX942-NEXT: part_early: missing wait {{.*}} needs 1
// GFX942-NEXT: part: ended
needs part, 1, "v_mov_b32_sdwa v3, v2 dst_sel:BYTE_1", "v_mov_b32 v4, v3"
// GFX942-NEXT: dot_early: missing wait {{.*}} needs 3
// GFX942-NEXT: dot: ended
needs dot, 3, "v_dot4_u32_u8 v3, v2, v2, v2", "v_mov_b32 v4, v3"
// GFX942-NEXT: factor_early: missing wait {{.*}} needs 2
// GFX942-NEXT: factor: ended
needs factor, 2, "v_mov_b32 v3, 0", "v_mfma_f32_16x16x16_f16 v[4:7], v[2:3], v[2:3], 0"
// GFX942-NEXT: product_early: missing wait {{.*}} needs 7
// GFX942-NEXT: product: ended
needs product, 7, "v_mfma_f32_16x16x16_f16 v[4:7], v[2:3], v[2:3], 0", "v_mov_b32 v8, v5"
// GFX942-NEXT: other_dot_early: missing wait {{.*}} needs 3
// GFX942-NEXT: other_dot: ended
needs other_dot, 3, "v_dot4_u32_u8 v3, v2, v2, v2", "v_dot4_i32_i8 v4, v2, v2, v3"
// GFX942-NEXT: stored_dot_early: missing wait {{.*}} needs 3
// GFX942-NEXT: stored_dot: ended
needs stored_dot, 3, "v_dot4_u32_u8 v3, v2, v2, v2", "global_store_dword v2, v3, s[8:9]"
// GFX942-NEXT: first_lane_early: missing wait {{.*}} needs 4
// GFX942-NEXT: first_lane: ended
needs first_lane, 4, "v_cmpx_eq_u32 vcc, v0, v0", "v_readfirstlane_b32 s10, v0"
// GFX942-NEXT: shifted_sum_early: missing wait {{.*}} needs 5
// GFX942-NEXT: shifted_sum: ended
needs shifted_sum, 5, "v_mfma_f32_16x16x16_f16 v[4:7], v[2:3], v[2:3], 0", "v_mfma_f32_16x16x16_f16 v[8:11], v[2:3], v[2:3], v[6:9]"
// GFX942-NEXT: short_chain_early: missing wait {{.*}} needs 2
// GFX942-NEXT: short_chain: ended
needs short_chain, 2, "v_mfma_f32_4x4x4_16b_f16 v[4:7], v[2:3], v[2:3], 0", "v_mfma_f32_4x4x4_16b_f16 v[4:7], v[2:3], v[2:3], v[4:7]"
// GFX942-NEXT: sum_in_use_early: missing wait {{.*}} needs 3
// GFX942-NEXT: sum_in_use: ended
needs sum_in_use, 3, "v_mfma_f32_16x16x16_f16 v[4:7], v[2:3], v[2:3], v[8:11]", "v_mov_b32 v9, 0"
// GFX942-NEXT: stored_doubles_early: missing wait {{.*}} needs 18
// GFX942-NEXT: stored_doubles: ended
needs stored_doubles, 18, "v_mfma_f64_16x16x4_f64 v[4:11], v[2:3], v[2:3], 0", "global_store_dword v2, v4, s[8:9]"
// GFX942-NEXT: wide_store_early: missing wait {{.*}} needs 2
// GFX942-NEXT: wide_store: ended
needs wide_store, 2, "global_store_dwordx3 v2, v[4:6], s[8:9]", "v_mov_b32 v5, 0"
.else
// GFX900-NEXT: wide_store_early: missing wait {{.*}} needs 1
// GFX900-NEXT: wide_store: ended
needs wide_store, 1, "global_store_dwordx3 v2, v[4:6], s[8:9]", "v_mov_b32 v5, 0"
.endif
