/* Instructions that only some GPUs have. The device library reads this too. */
#pragma once

enum gpu_feature {
    GPU_DOT4_SIGNED = 1 << 0,   /* v_dot4_i32_i8, v_dot2_i32_i16 */
    GPU_DOT4_UNSIGNED = 1 << 1, /* v_dot4_u32_u8 */
    GPU_DOT4_MIXED = 1 << 2,    /* v_dot4_i32_iu8 */
    GPU_PERMLANE = 1 << 3,      /* v_permlane16, v_permlanex16, DPP row_share and row_xmask */
    GPU_MFMA = 1 << 4,
    GPU_WMMA = 1 << 5,
    GPU_FLAT_SCRATCH = 1 << 6,  /* the stack is reached by scratch_ instructions, not as a buffer */
    GPU_FAST_MULTIPLY = 1 << 7, /* v_mad_u64_u32 at the full rate */
    GPU_PACKED_FLOAT = 1 << 8,  /* v_pk_fma_f32 */
    GPU_DOT2_HALVES = 1 << 9,   /* a v_dot2c_f32_f16 that keeps subnormal halves */
};
