// Each check of addresses, registers and control flow fires, and says where.
// RUN: for gpu in gfx900 gfx942 gfx1030 gfx1100; do
// RUN:   %S/run-assembly %s $gpu | FileCheck %s --check-prefixes=CHECK,${gpu^^}
// RUN: done
.include "kernel.inc"

// CHECK: past_buffer: unmapped at +16 global_store_{{dword|b32}} lane 13, 4 bytes at 0x2000000fe
kernel past_buffer
  global_store_dword v1, v0, s[8:9] offset:202

// CHECK: before_buffer: unmapped at +16 global_load_{{.*}} lane 0, 4 bytes at 0x1fffffffc
kernel before_buffer
  global_load_dword v2, v1, s[8:9] offset:-4

// CHECK: idle_lanes_do_not_fault: ended
kernel idle_lanes_do_not_fault
  s_mov_b64 exec, 3
  global_store_dword v1, v0, s[8:9] offset:248
  s_endpgm

// CHECK: read_only: unmapped at +20 global_store
kernel read_only
  s_getpc_b64 s[10:11]
  global_store_dword v1, v0, s[10:11]

// CHECK: misaligned_atomic: misaligned at +16 global_atomic_add{{.*}} lane 1, 4 bytes at 0x200000001
kernel misaligned_atomic
  global_atomic_add v0, v0, s[8:9]

// CHECK: misaligned_scalar: misaligned at +16 s_load_{{.*}} at 0x200000002
kernel misaligned_scalar
  s_load_dword s10, s[8:9], 2

// CHECK: unmapped_scalar: unmapped at +16 s_load_{{.*}} at 0x200000100
kernel unmapped_scalar
  s_load_dword s10, s[8:9], 256

// CHECK: widened_scalar: ended with fff7fdad
kernel widened_scalar
  s_load_dwordx2 s[10:11], s[8:9], 252
  s_waitcnt lgkmcnt(0)
  v_mov_b32 v2, s11
  result v2

// CHECK: past_lds: overrun at +16 ds_{{write|store}}_b32 lane 16, 4 bytes at 0x40: the block has 64
kernel past_lds
  ds_write_b32 v1, v0

// CHECK: misaligned_lds: misaligned at +20 ds_add_u32 lane 0, 4 bytes at 0x2
kernel misaligned_lds
  v_mov_b32 v2, 2
  ds_add_u32 v2, v0

// CHECK: past_scratch: overrun {{.*}} lane 4, 4 bytes at 0x10: each lane has 16 bytes
kernel past_scratch
.if preset_scratch
  scratch_store_dword v1, v0, off
.else
  s_add_u32 s0, s0, s7
  buffer_store_dword v0, v1, s[0:3], 0 offen

// GFX900: scratch_without_wave_offset: unset register {{.*}} not this wave's scratch memory
// GFX1030: scratch_without_wave_offset: unset register {{.*}} not this wave's scratch memory
kernel scratch_without_wave_offset
  buffer_store_dword v0, off, s[0:3], 0

// GFX900: flat_scratch_unset: unset register {{.*}} FLAT_SCRATCH does not hold
// GFX1030: flat_scratch_unset: unset register {{.*}} FLAT_SCRATCH does not hold
kernel flat_scratch_unset
  scratch_store_dword v1, v0, off
.endif

// CHECK: unset_value: ended with fff7fdad
kernel unset_value
  result v5

// CHECK: unset_address: unset register at +16 global_load_{{.*}}: v5 is used as an address
kernel unset_address
  global_load_dword v2, v5, s[8:9]

// CHECK: unset_base: unset register at +16 s_load_{{.*}}: s12 is used as an address
kernel unset_base
  s_load_dword s10, s[12:13], 0

// CHECK: unset_target: unset register at +16 s_setpc_b64: s12 is used as an address
kernel unset_target
  s_setpc_b64 s[12:13]

// CHECK: too_many_vgprs: register count at +16 v_mov_b32: v16 is beyond the {{16|12}} that
kernel too_many_vgprs
  v_mov_b32 v16, 0

.if .amdgcn.gfx_generation_number == 9
// GFX900: too_many_sgprs: register count at +16 s_mov_b32: s32 is beyond the 32 that
// GFX942: too_many_sgprs: register count at +16 s_mov_b32: s32 is beyond the 32 that
kernel too_many_sgprs
  s_mov_b32 s32, 0
.endif

.if gfx942
// GFX942: too_many_agprs: register count at +16 v_accvgpr_write_b32: a4 is beyond the 4 that
kernel too_many_agprs
  v_accvgpr_write_b32 a4, 0
.endif

// CHECK: index_too_large: register count {{.*}} index 15 leads beyond
kernel index_too_large
.if .amdgcn.gfx_generation_number == 9
  s_set_gpr_idx_on 15, gpr_idx(DST)
  v_mov_b32 v2, 0
.else
  s_mov_b32 m0, 15
  v_movreld_b32 v2, 0
.endif

// CHECK: wild_jump: pc at +16 s_setpc_b64: jumped to 0x200000000
kernel wild_jump
  s_setpc_b64 s[8:9]

// CHECK: unknown: instruction at +16 (unknown): 0xffffffff is no instruction
kernel unknown
  .long 0xffffffff

// CHECK: unexecuted: instruction at +16 ds_gws_barrier: the emulator does not execute
kernel unexecuted
  ds_gws_barrier v0 gds

// CHECK: trap_register: instruction at +16 s_mov_b32: an operand names a register that kernels may not
kernel trap_register
  s_mov_b32 ttmp2, 0

// CHECK: hardware_register: instruction at +16 s_getreg_b32: the emulator does not read hardware register 7
kernel hardware_register
  s_getreg_b32 s10, hwreg(7)

.if .amdgcn.gfx_generation_number == 11
// GFX1100: unequal_replicas: instruction at +16 v_wmma_i32_16x16x16_iu4 lane 16: A differs
kernel unequal_replicas
  v_wmma_i32_16x16x16_iu4 v[8:15], v[0:1], v[2:3], v[8:15]
.endif

// CHECK: trap: trap 2
kernel trap
  s_trap 3
  s_trap 2

// CHECK: no_end: pc {{.*}} ran past the end of the code
kernel no_end
