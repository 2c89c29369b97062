/* Selection and moves. */
#include "ptx/form.h"

#define SCALARS (B16 | B32 | B64 | U16 | U32 | U64 | S16 | S32 | S64 | F32 | F64)

static LLVMValueRef lower_selp(struct ir *ir, const struct ptx_inst *inst) {
    return ir_select(ir, inst->src[2], inst->src[0], inst->src[1]);
}

/* Asks for the class, so that the kernel's own treatment of subnormals has no say. */
static LLVMValueRef lower_slct(struct ir *ir, const struct ptx_inst *inst) {
    enum { NEGATIVE_SUBNORMAL = 0x010, ZERO_OR_POSITIVE = 0x3e0 };
    LLVMValueRef c = inst->src[2];
    LLVMValueRef classes =
        ir_u32(ir, ZERO_OR_POSITIVE | (ptx_has(inst, ".ftz") ? NEGATIVE_SUBNORMAL : 0));
    LLVMValueRef takes_first = inst->type[1]->flag == F32
                                   ? ir_binary_intrinsic(ir, "llvm.is.fpclass", c, classes)
                                   : ir_slt(ir, ir_u32(ir, -1), c);
    return ir_select(ir, takes_first, inst->src[0], inst->src[1]);
}

static LLVMValueRef lower_mov(struct ir *ir, const struct ptx_inst *inst) {
    (void)ir;
    return inst->src[0];
}

#define PACKING(type, part, count)                                                                 \
    {"mov." type " d, a:" part "*" count, .lower = lower_mov}, {                                   \
        "mov." type " d:" part "*" count ", a", .lower = lower_mov                                 \
    }

static const struct ptx_form forms[] = {
    {"selp.T d, a, b, c:pred", SCALARS, .lower = lower_selp},
    {"slct.T.s32 d, a, b, c:U", SCALARS, .lower = lower_slct},
    {"slct{.ftz}.T.f32 d, a, b, c:U", SCALARS, .lower = lower_slct},
    {"mov.T d, a", PRED | SCALARS | B128, .lower = lower_mov},
    {"mov(.v2|.v4).T d:T*n, a:T*n", SCALARS, .lower = lower_mov},
    PACKING("b16", "b8", "2"),
    PACKING("b32", "b16", "2"),
    PACKING("b32", "b8", "4"),
    PACKING("b64", "b32", "2"),
    PACKING("b64", "b16", "4"),
    PACKING("b128", "b64", "2"),
    PACKING("b128", "b32", "4"),
};
PTX_FAMILY(select, "Selection and moves", forms);
