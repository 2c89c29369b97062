/* Textures and surfaces, named by their objects. The device library samples them in software. */
#include "ptx/form.h"

#include "support/texture_abi.h"

#include <stddef.h>

/* A row's variant: the number of coordinates, in the terms of the sampler's shapes, and whether a
 * layer comes before them. */
enum { LINE = 1, PLANE, VOLUME, CUBE, SHAPE = 7, LAYERED = 8 };

static unsigned dimensions(const struct ptx_inst *inst) {
    unsigned shape = inst->form->variant & SHAPE;
    return shape == CUBE ? 3 : shape;
}

static bool is_layered(const struct ptx_inst *inst) { return inst->form->variant & LAYERED; }

static LLVMValueRef word(struct ir *ir, LLVMValueRef words, unsigned index) {
    bool is_vector = LLVMGetTypeKind(LLVMTypeOf(words)) == LLVMVectorTypeKind;
    return ir_bits(ir, is_vector ? ir_element(ir, words, index) : words);
}

/* The coordinates from `first` on, as the sampler's four floats. */
static LLVMValueRef point(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef words,
                          unsigned first) {
    LLVMValueRef parts[4];
    for (unsigned i = 0; i < 4; i++)
        parts[i] = i < dimensions(inst) ? word(ir, words, first + i) : ir_u32(ir, 0);
    return ir_bitcast(ir, ir_vector(ir, parts, 4), LLVMVectorType(ir->f32, 4));
}

/* Only 16 bits of a layer's number count. */
static LLVMValueRef layer(struct ir *ir, const struct ptx_inst *inst) {
    if (!is_layered(inst)) return ir_u32(ir, 0);
    return ir_and(ir, word(ir, inst->src[1], 0), ir_u32(ir, 0xffff));
}

struct indices {
    LLVMValueRef x, y, slice;
};

static struct indices read_indices(struct ir *ir, const struct ptx_inst *inst) {
    unsigned first = is_layered(inst);
    struct indices at = {.x = word(ir, inst->src[1], first)};
    at.y = dimensions(inst) > 1 ? word(ir, inst->src[1], first + 1) : ir_u32(ir, 0);
    at.slice = dimensions(inst) > 2 ? word(ir, inst->src[1], 2) : layer(ir, inst);
    return at;
}

static LLVMTypeRef texel_type(struct ir *ir) { return LLVMVectorType(ir->i32, 4); }

/* The predicate says that the texels were resident, as they always are. */
static LLVMValueRef texel_result(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef texel) {
    if (ir_type_bits(inst->result_type) == 64)
        texel = LLVMBuildFPTrunc(ir->builder, ir_bitcast(ir, texel, LLVMVectorType(ir->f32, 4)),
                                 LLVMVectorType(ir->f16, 4), "");
    return ptx_pair(ir, texel, LLVMConstInt(ir->i1, 1, false));
}

/* Integer coordinates name a texel, whose centre is half a texel further on. */
static LLVMValueRef coordinates(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef at = point(ir, inst, inst->src[1], is_layered(inst));
    if (!ptx_is_signed(inst->type[1])) return at;
    at = LLVMBuildSIToFP(ir->builder, ir_bitcast(ir, at, texel_type(ir)), LLVMTypeOf(at), "");
    return ir_fadd(ir, at, ir_real_like(at, 0.5));
}

static LLVMValueRef lower_tex(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef handle = inst->src[0], shape = ir_u32(ir, inst->form->variant & SHAPE);
    if (inst->form->variant == LINE && ptx_is_signed(inst->type[1]) && !inst->src[2]) {
        struct indices at = read_indices(ir, inst);
        return texel_result(ir, inst,
                            ir_call(ir, "__carmine_texture_fetch", texel_type(ir),
                                    IR_VALUES(handle, at.x, at.y, at.slice)));
    }
    LLVMValueRef at = coordinates(ir, inst), level = LLVMConstReal(ir->f32, -__builtin_inf());
    if (ptx_has(inst, ".level")) {
        level = ptx_is_signed(inst->type[1])
                    ? LLVMBuildSIToFP(ir->builder, inst->src[2], ir->f32, "")
                    : inst->src[2];
    } else if (ptx_has(inst, ".grad")) {
        LLVMValueRef along_x = point(ir, inst, inst->src[2], 0);
        LLVMValueRef along_y = point(ir, inst, inst->src[3], 0);
        level = ir_call(ir, "__carmine_texture_level", ir->f32,
                        IR_VALUES(handle, shape, at, along_x, along_y));
    }
    LLVMValueRef slice = layer(ir, inst);
    return texel_result(ir, inst,
                        ir_call(ir, "__carmine_texture_sample", texel_type(ir),
                                IR_VALUES(handle, shape, at, slice, level)));
}

static LLVMValueRef lower_tld4(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef at = coordinates(ir, inst), slice = layer(ir, inst);
    return texel_result(ir, inst,
                        ir_call(ir, "__carmine_texture_gather", texel_type(ir),
                                IR_VALUES(inst->src[0], ir_u32(ir, inst->form->variant & SHAPE), at,
                                          slice, ir_u32(ir, ptx_choice(inst, ".r|.g|.b|.a")))));
}

#define BOUNDARIES ".zero|.clamp|.trap" /* in the order of enum surface_boundary */

/* Loads, or stores `bits`. Either way `size` bits lie at the low end of a texel. */
static LLVMValueRef access_surface(struct ir *ir, const struct ptx_inst *inst, unsigned size,
                                   LLVMValueRef bits) {
    struct indices at = read_indices(ir, inst);
    LLVMValueRef address =
        ir_call(ir, "__carmine_surface_address", ir->ptr,
                IR_VALUES(inst->src[0], at.x, at.y, at.slice, ir_u32(ir, size / 8),
                          ir_u32(ir, ptx_choice(inst, BOUNDARIES))));
    if (!bits)
        return ir_call(ir, "__carmine_surface_load", texel_type(ir),
                       IR_VALUES(address, ir_u32(ir, size / 8)));
    return ir_call(ir, "__carmine_surface_store", ir->void_type,
                   IR_VALUES(address, ir_u32(ir, size / 8), bits));
}

static LLVMValueRef lower_suld(struct ir *ir, const struct ptx_inst *inst) {
    unsigned size = ir_type_bits(inst->result_type);
    LLVMValueRef texel = access_surface(ir, inst, size, NULL);
    return ir_resize(ir, ir_bitcast(ir, texel, ir_int_type(ir, 128)), ir_int_type(ir, size));
}

static LLVMValueRef lower_sust(struct ir *ir, const struct ptx_inst *inst) {
    unsigned size = ir_type_bits(LLVMTypeOf(inst->src[2]));
    LLVMValueRef bits = ir_bitcast(ir, inst->src[2], ir_int_type(ir, size));
    bits = ir_resize(ir, bits, ir_int_type(ir, 128));
    return access_surface(ir, inst, size, ir_bitcast(ir, bits, texel_type(ir)));
}

static const char *check_size(const struct ptx_inst *inst) {
    return ptx_has(inst, ".v4") && ptx_has(inst, ".b64") ? "an element has at most 128 bits" : NULL;
}

#define QUERIES ".width|.height|.depth|.num_mipmap_levels"

static LLVMValueRef lower_query(struct ir *ir, const struct ptx_inst *inst) {
    static const size_t offsets[] = {offsetof(struct texture_descriptor, levels[0].width),
                                     offsetof(struct texture_descriptor, levels[0].height),
                                     offsetof(struct texture_descriptor, levels[0].slices),
                                     offsetof(struct texture_descriptor, level_count)};
    LLVMValueRef address = ir_add(ir, LLVMBuildPtrToInt(ir->builder, inst->src[0], ir->i64, ""),
                                  ir_u64(ir, offsets[ptx_choice(inst, QUERIES)]));
    LLVMTypeRef pointer = ir_pointer_type(ir, SPACE_CONSTANT);
    return LLVMBuildLoad2(ir->builder, ir->i32,
                          LLVMBuildIntToPtr(ir->builder, address, pointer, ""), "");
}

#define TEXEL(geometry, count) geometry ".v4.T.U d:T*4|p, [h:b64, c:b32*" #count "]"
#define SAMPLED(coordinates, kind)                                                                 \
    U32 | S32 | F16 | F32, coordinates, .lower = lower_tex, .variant = kind

#define TEX(geometry, count, gradients, coordinates, kind)                                         \
    {"tex{.base}" TEXEL(geometry, count), SAMPLED(coordinates, kind)},                             \
        {"tex.level" TEXEL(geometry, count) ", l:U", SAMPLED(coordinates, kind)}, {                \
        "tex.grad" TEXEL(geometry, count) ", x:f32*" #gradients ", y:f32*" #gradients,             \
            SAMPLED(coordinates, kind)                                                             \
    }

#define TLD4(geometry, count, kind)                                                                \
    {"tld4(.r|.g|.b|.a)" TEXEL(geometry, count), U32 | S32 | F32, F32, .lower = lower_tld4,        \
     .variant = kind}

#define ACCESSED(function, kind)                                                                   \
    B8 | B16 | B32 | B64, .lower = function, .variant = kind, .check = check_size
#define SURFACE(geometry, count, kind)                                                             \
    {"suld.b" geometry "{.ca|.cg|.cs|.cv}{.v2|.v4}.T(" BOUNDARIES                                  \
     ") d:T+*n, [h:b64, c:b32*" #count "]",                                                        \
     ACCESSED(lower_suld, kind)},                                                                  \
    {                                                                                              \
        "sust.b" geometry "{.wb|.cg|.cs|.wt}{.v2|.v4}.T(" BOUNDARIES ") [h:b64, c:b32*" #count     \
        "], a:T+*n",                                                                               \
            ACCESSED(lower_sust, kind)                                                             \
    }

static const struct ptx_form forms[] = {
    TEX(".1d", 1, 1, S32 | F32, LINE),
    TEX(".2d", 2, 2, S32 | F32, PLANE),
    TEX(".3d", 4, 4, S32 | F32, VOLUME),
    TEX(".a1d", 2, 1, S32 | F32, LINE | LAYERED),
    TEX(".a2d", 4, 2, S32 | F32, PLANE | LAYERED),
    TEX(".cube", 4, 4, F32, CUBE),
    TEX(".acube", 4, 4, F32, CUBE | LAYERED),
    TLD4(".2d", 2, PLANE),
    TLD4(".a2d", 4, PLANE | LAYERED),
    TLD4(".cube", 4, CUBE),
    TLD4(".acube", 4, CUBE | LAYERED),
    SURFACE(".1d", 1, LINE),
    SURFACE(".2d", 2, PLANE),
    SURFACE(".3d", 4, VOLUME),
    SURFACE(".a1d", 2, LINE | LAYERED),
    SURFACE(".a2d", 4, PLANE | LAYERED),
    /* Coordinates beyond a geometry's own are allowed, and ignored. */
    TEX(".1d", 2, 1, S32 | F32, LINE),
    TEX(".1d", 4, 1, S32 | F32, LINE),
    TEX(".2d", 4, 2, S32 | F32, PLANE),
    TEX(".a1d", 4, 1, S32 | F32, LINE | LAYERED),
    TLD4(".2d", 4, PLANE),
    SURFACE(".1d", 2, LINE),
    SURFACE(".1d", 4, LINE),
    SURFACE(".2d", 4, PLANE),
    SURFACE(".a1d", 4, LINE | LAYERED),
    {"txq(.width|.height|.depth|.num_mipmap_levels).b32 d, [h]", .lower = lower_query},
    {"suq(.width|.height|.depth).b32 d, [h]", .lower = lower_query},
    {"tex.2dms", .refusal = "CUDA cannot make multi-sample textures"},
    {"tex.a2dms", .refusal = "CUDA cannot make multi-sample textures"},
    {"sust.p", .refusal = "surfaces are written only as raw bytes"},
    {"sured", .refusal = "surfaces have no atomic operations"},
};
PTX_FAMILY(texture, "Textures and surfaces", forms);
