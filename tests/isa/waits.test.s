// A load's result may not be touched before the s_waitcnt that covers it.
// RUN: for gpu in gfx900 gfx942 gfx1030 gfx1100; do
// RUN:   %S/run-assembly %s $gpu | FileCheck %s --check-prefixes=CHECK,$([[ $gpu == gfx9* ]] && echo GFX9 || echo RDNA)
// RUN: done
.include "kernel.inc"

// CHECK: global: missing wait at +24 v_mov_b32: v2 is still being loaded: s_waitcnt vmcnt is missing
kernel global
  global_load_dword v2, v1, s[8:9]
  v_mov_b32 v3, v2

// CHECK: overwritten: missing wait at +24 v_mov_b32: v3 is still
kernel overwritten
  global_load_dwordx2 v[2:3], v0, s[8:9]
  v_mov_b32 v3, 0

// CHECK: older_has_arrived: ended
kernel older_has_arrived
  global_load_dword v2, v1, s[8:9]
  global_load_dword v3, v1, s[8:9]
  s_waitcnt vmcnt(1)
  v_mov_b32 v4, v2
  s_endpgm

// CHECK: newer_has_not: missing wait at +36 v_mov_b32: v3 is still
kernel newer_has_not
  global_load_dword v2, v1, s[8:9]
  global_load_dword v3, v1, s[8:9]
  s_waitcnt vmcnt(1)
  v_mov_b32 v4, v3

// GFX9: store_counts: ended
// RDNA: store_counts: missing wait
kernel store_counts
  global_load_dword v2, v1, s[8:9]
  global_store_dword v1, v0, s[8:9]
  s_waitcnt vmcnt(1)
  v_mov_b32 v4, v2
  s_endpgm

// CHECK: wrong_counter: missing wait at +32 v_mov_b32: v2 is still being loaded: s_waitcnt lgkmcnt
kernel wrong_counter
  v_mov_b32 v2, 0
  ds_read_b32 v2, v2
  s_waitcnt vmcnt(0)
  v_mov_b32 v4, v2

// CHECK: crossbar: missing wait at +24 v_mov_b32: v2 is still
kernel crossbar
  ds_bpermute_b32 v2, v1, v0
  v_mov_b32 v4, v2

// CHECK: scalar_loads_are_unordered: missing wait at +36 s_mov_b32: s10 is still
kernel scalar_loads_are_unordered
  s_load_dword s10, s[8:9], 0
  s_load_dword s11, s[8:9], 4
  s_waitcnt lgkmcnt(1)
  s_mov_b32 s12, s10

// CHECK: flat_reaches_lds: missing wait {{.*}} v4 is still being loaded: s_waitcnt lgkmcnt
kernel flat_reaches_lds
  s_mov_b64 s[10:11], src_shared_base
  v_mov_b32 v2, s10
  v_mov_b32 v3, s11
  flat_load_dword v4, v[2:3]
  s_waitcnt vmcnt(0)
  v_mov_b32 v5, v4

// The counts of operations are lowered when they reach their limit, which must change nothing.
.macro many_loads
  s_mov_b32 s10, 40000
1:
  global_load_dword v3, v1, s[8:9]
  s_sub_u32 s10, s10, 1
  s_cbranch_scc0 1b
.endm

// CHECK: pending_for_long: missing wait {{.*}} v2 is still
kernel pending_for_long
  global_load_dword v2, v1, s[8:9]
  many_loads
  v_mov_b32 v4, v2

// CHECK: arrived_after_long: missing wait {{.*}} v3 is still
kernel arrived_after_long
  global_load_dword v2, v1, s[8:9]
  many_loads
  s_waitcnt vmcnt(1)
  v_mov_b32 v4, v2
  v_mov_b32 v4, v3

// Code that has run without fault is checked again each time.
// CHECK: second_time_round: missing wait at +16 v_mov_b32: v2 is still
kernel second_time_round
1:
  v_mov_b32 v4, v2
  global_load_dword v2, v1, s[8:9]
  s_branch 1b
