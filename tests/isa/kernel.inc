// `kernel NAME` starts a kernel with 16 VGPRs, 64 bytes of LDS and 16 of scratch memory. Its first
// 16 bytes put the buffer's address in s[8:9], and four times the lane in v1.
.set gfx942, .amdgcn.gfx_generation_number == 9 && .amdgcn.gfx_generation_minor == 4
.set preset_scratch, gfx942 || .amdgcn.gfx_generation_number == 11

.macro descriptor name, denormals, first, second
.rodata
.p2align 6
.amdhsa_kernel \name
  .amdhsa_group_segment_fixed_size 64
  .amdhsa_private_segment_fixed_size 16
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_next_free_vgpr 16
  .amdhsa_next_free_sgpr 16
  .amdhsa_float_denorm_mode_32 \denormals
  \first
  \second
.end_amdhsa_kernel
.endm

.macro kernel name, denormals=3
.if gfx942
  descriptor \name, \denormals, ".amdhsa_enable_private_segment 1", ".amdhsa_accum_offset 12"
.elseif preset_scratch
  descriptor \name, \denormals, ".amdhsa_enable_private_segment 1"
.else
  descriptor \name, \denormals, ".amdhsa_user_sgpr_private_segment_buffer 1", ".amdhsa_system_sgpr_private_segment_wavefront_offset 1"
.endif
.text
.p2align 8
.globl \name
.protected \name
\name:
.if preset_scratch
  s_load_dwordx2 s[8:9], s[0:1], 0
.else
  s_load_dwordx2 s[8:9], s[4:5], 0
.endif
  v_lshlrev_b32 v1, 2, v0
  s_waitcnt lgkmcnt(0)
.endm

// Ends the kernel with lane 0 of a register as its result.
.macro result register
  s_waitcnt 0
  s_nop 7
  global_store_dword v1, \register, s[8:9]
  s_endpgm
.endm
