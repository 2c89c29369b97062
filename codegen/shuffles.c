/* A shuffle whose source depends on the lane alone need not go through the LDS crossbar. Its
 * address is worked out for every lane, and the pattern is matched against the GPU's direct moves.
 * What is read from a lane that is switched off differs between them; CUDA leaves that undefined.
 */
#include "codegen/passes.h"
#include "codegen/progress/divergence.h"
#include "codegen/target.h"
#include "support/ir_build.h"

#define BACKWARD_PERMUTE "llvm.amdgcn.ds.bpermute"

enum { MAX_LANES = 64, ROW = 16, MAX_DEPTH = 12 };

static LLVMValueRef lane_vector(struct ir *ir, LLVMValueRef constant, unsigned limit) {
    LLVMValueRef lanes[MAX_LANES];
    for (unsigned lane = 0; lane < ir->gpu->wave_size; lane++)
        lanes[lane] = constant ? constant : ir_u32(ir, lane < limit ? lane : limit);
    return LLVMConstVector(lanes, ir->gpu->wave_size);
}

static bool counts_all_below(LLVMValueRef call, const char *name) {
    return ir_is_call_to(call, name) && LLVMIsAConstantInt(LLVMGetOperand(call, 0)) &&
           LLVMConstIntGetSExtValue(LLVMGetOperand(call, 0)) == -1;
}

static bool is_low_lane(LLVMValueRef value) {
    return counts_all_below(value, "llvm.amdgcn.mbcnt.lo") && LLVMIsNull(LLVMGetOperand(value, 1));
}

static LLVMValueRef evaluate(struct ir *ir, LLVMValueRef value, unsigned depth);

/* The optimiser may compute the same address on each of the paths that lead to a shuffle. */
static LLVMValueRef evaluate_alike(struct ir *ir, LLVMValueRef phi, unsigned depth) {
    LLVMValueRef lanes = evaluate(ir, LLVMGetIncomingValue(phi, 0), depth + 1);
    for (unsigned i = 1; lanes && i < LLVMCountIncoming(phi); i++)
        if (evaluate(ir, LLVMGetIncomingValue(phi, i), depth + 1) != lanes) return NULL;
    return lanes;
}

/* The value in each lane, as a constant vector that the builder folds; NULL when it is not known.
 */
static LLVMValueRef evaluate(struct ir *ir, LLVMValueRef value, unsigned depth) {
    if (LLVMIsAConstantInt(value)) return lane_vector(ir, value, 0);
    if (!LLVMIsAInstruction(value) || depth > MAX_DEPTH) return NULL;
    if (LLVMIsAPHINode(value)) return evaluate_alike(ir, value, depth);
    if (is_low_lane(value)) return lane_vector(ir, NULL, 32);
    if (counts_all_below(value, "llvm.amdgcn.mbcnt.hi") && is_low_lane(LLVMGetOperand(value, 1)))
        return lane_vector(ir, NULL, MAX_LANES);
    if (!LLVMIsABinaryOperator(value) && !LLVMIsAICmpInst(value) && !LLVMIsASelectInst(value) &&
        !LLVMIsAZExtInst(value) && !LLVMIsATruncInst(value))
        return NULL;

    LLVMValueRef in[3] = {0};
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (!(in[i] = evaluate(ir, LLVMGetOperand(value, i), depth + 1))) return NULL;
    if (LLVMIsASelectInst(value)) return ir_select(ir, in[0], in[1], in[2]);
    if (LLVMIsAICmpInst(value))
        return LLVMBuildICmp(ir->builder, LLVMGetICmpPredicate(value), in[0], in[1], "");
    if (LLVMIsACastInst(value))
        return LLVMBuildIntCast2(ir->builder, in[0],
                                 LLVMVectorType(LLVMTypeOf(value), ir->gpu->wave_size), false, "");
    return LLVMBuildBinOp(ir->builder, LLVMGetInstructionOpcode(value), in[0], in[1], "");
}

struct pattern {
    unsigned lanes;
    unsigned source[MAX_LANES];
};

static bool find_pattern(struct ir *ir, LLVMValueRef address, struct pattern *pattern) {
    LLVMValueRef addresses = evaluate(ir, address, 0);
    if (!addresses || !LLVMIsConstant(addresses)) return false;
    pattern->lanes = ir->gpu->wave_size;
    for (unsigned lane = 0; lane < pattern->lanes; lane++) {
        LLVMValueRef element = LLVMGetAggregateElement(addresses, lane);
        if (!element || !LLVMIsAConstantInt(element)) return false;
        pattern->source[lane] = LLVMConstIntGetZExtValue(element) / 4 % pattern->lanes;
    }
    return true;
}

/* DPP's controls. Each but the mirrors adds a count from 1 to 15. */
enum {
    QUAD_PERM = 0,
    ROW_SHL = 0x100,
    ROW_SHR = 0x110,
    ROW_ROR = 0x120,
    ROW_MIRROR = 0x140,
    ROW_HALF_MIRROR = 0x141,
    ROW_SHARE = 0x150,
    ROW_XMASK = 0x160,
};

/* The place in its row that a lane reads; outside the row when it reads nothing. */
static unsigned dpp_source(unsigned control, unsigned place) {
    unsigned count = control % ROW;
    if (control < ROW_SHL) return (place & ~3u) | (control >> place % 4 * 2 & 3);
    switch (control - count) {
    case ROW_SHL: return place + count;
    case ROW_SHR: return place - count;
    case ROW_ROR: return (place - count) % ROW;
    case ROW_MIRROR: return place ^ (control == ROW_HALF_MIRROR ? 7 : 15);
    case ROW_SHARE: return count;
    default: return place ^ count;
    }
}

static LLVMValueRef try_dpp(struct ir *ir, const struct pattern *pattern, LLVMValueRef value,
                            unsigned control) {
    bool all_read = true;
    for (unsigned lane = 0; lane < pattern->lanes; lane++) {
        unsigned place = dpp_source(control, lane % ROW);
        all_read &= place < ROW;
        if (pattern->source[lane] != (place < ROW ? lane - lane % ROW + place : lane)) return NULL;
    }
    /* With no old value to keep, the move folds into the instruction that uses it. */
    LLVMValueRef old = all_read ? LLVMGetPoison(ir->i32) : value, all = ir_u32(ir, 15);
    return ir_intrinsic(ir, "llvm.amdgcn.update.dpp", ir->i32,
                        IR_VALUES(old, value, ir_u32(ir, control), all, all,
                                  LLVMConstInt(ir->i1, all_read, false)));
}

static LLVMValueRef match_dpp(struct ir *ir, const struct pattern *pattern, LLVMValueRef value) {
    unsigned quad = 0;
    for (unsigned lane = 0; lane < 4; lane++) quad |= pattern->source[lane] % 4 << lane * 2;
    unsigned first = pattern->source[0] % ROW, last = pattern->source[ROW - 1] % ROW;
    const unsigned controls[] = {
        QUAD_PERM + quad, ROW_SHL + first, ROW_SHR + (ROW - 1 - last), ROW_ROR + (ROW - 1 - last),
        ROW_MIRROR,       ROW_HALF_MIRROR, ROW_SHARE + first,          ROW_XMASK + first,
    };
    for (size_t i = 0; i < ARRAY_COUNT(controls); i++) {
        if (controls[i] >= ROW_SHARE && !(ir->gpu->features & GPU_PERMLANE)) break;
        LLVMValueRef moved = try_dpp(ir, pattern, value, controls[i]);
        if (moved) return moved;
    }
    return NULL;
}

/* Every row gathers alike, from itself or from its neighbour. */
static LLVMValueRef match_permlane(struct ir *ir, const struct pattern *pattern,
                                   LLVMValueRef value) {
    if (!(ir->gpu->features & GPU_PERMLANE)) return NULL;
    unsigned across = pattern->source[0] & ROW;
    uint64_t selects = 0;
    for (unsigned lane = 0; lane < pattern->lanes; lane++) {
        unsigned place = pattern->source[lane % ROW] % ROW;
        if (pattern->source[lane] != ((lane - lane % ROW) ^ across) + place) return NULL;
        selects |= (uint64_t)place << lane % ROW * 4;
    }
    LLVMValueRef no = LLVMConstNull(ir->i1), yes = LLVMConstAllOnes(ir->i1);
    return ir_intrinsic(ir, across ? "llvm.amdgcn.permlanex16" : "llvm.amdgcn.permlane16", ir->i32,
                        IR_VALUES(LLVMGetPoison(ir->i32), value, ir_u32(ir, selects),
                                  ir_u32(ir, selects >> 32), no, yes));
}

static LLVMValueRef match_broadcast(struct ir *ir, const struct pattern *pattern,
                                    LLVMValueRef value) {
    for (unsigned lane = 1; lane < pattern->lanes; lane++)
        if (pattern->source[lane] != pattern->source[0]) return NULL;
    return ir_intrinsic(ir, "llvm.amdgcn.readlane", ir->i32,
                        IR_VALUES(value, ir_u32(ir, pattern->source[0])));
}

/* Still the crossbar, but with no address to compute: `lane & keep ^ flip` in each 32 lanes. */
static LLVMValueRef match_swizzle(struct ir *ir, const struct pattern *pattern,
                                  LLVMValueRef value) {
    unsigned flip = pattern->source[0] % 32, keep = (pattern->source[31] ^ flip) % 32;
    for (unsigned lane = 0; lane < pattern->lanes; lane++)
        if (pattern->source[lane] != ((lane & (32 | keep)) ^ flip)) return NULL;
    return ir_intrinsic(ir, "llvm.amdgcn.ds.swizzle", NULL,
                        IR_VALUES(value, ir_u32(ir, flip << 10 | keep)));
}

static LLVMValueRef match_identity(struct ir *ir, const struct pattern *pattern,
                                   LLVMValueRef value) {
    (void)ir;
    for (unsigned lane = 0; lane < pattern->lanes; lane++)
        if (pattern->source[lane] != lane) return NULL;
    return value;
}

/* The cheapest first. */
static LLVMValueRef (*const matchers[])(struct ir *, const struct pattern *, LLVMValueRef) = {
    match_identity, match_broadcast, match_dpp, match_permlane, match_swizzle,
};

static value_list shuffles_of(struct ir *ir, LLVMValueRef function) {
    value_list shuffles = {0};
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (inst, block)
            if (ir_is_call_to(inst, BACKWARD_PERMUTE)) LIST_PUSH(ir->arena, shuffles, inst);
    return shuffles;
}

static LLVMValueRef select_move(struct ir *ir, const struct pattern *pattern, LLVMValueRef value) {
    LLVMValueRef move = NULL;
    for (size_t i = 0; !move && i < ARRAY_COUNT(matchers); i++)
        move = matchers[i](ir, pattern, value);
    return move;
}

/* Thousands of shuffles may share a few addresses, so each is worked out once. */
static void select_moves(struct ir *ir, LLVMValueRef function) {
    struct pointer_map patterns = {0}; /* of no lanes, where none is known */
    value_list shuffles = shuffles_of(ir, function), replaced = {0};
    LIST_EACH (shuffle, shuffles) {
        LLVMValueRef address = LLVMGetOperand(*shuffle, 0);
        struct pattern *pattern = (struct pattern *)pointer_map_get(&patterns, address);
        ir_position_before(ir, *shuffle);
        if (!pattern) {
            pattern = arena_alloc(ir->arena, sizeof *pattern);
            if (!find_pattern(ir, address, pattern)) pattern->lanes = 0;
            pointer_map_set(ir->arena, &patterns, address, (uintptr_t)pattern);
        }
        LLVMValueRef move =
            pattern->lanes ? select_move(ir, pattern, LLVMGetOperand(*shuffle, 1)) : NULL;
        if (!move) continue;
        LLVMReplaceAllUsesWith(*shuffle, move);
        LIST_PUSH(ir->arena, replaced, *shuffle);
    }
    /* Only now, as one may be a key of `patterns`. */
    LIST_EACH (shuffle, replaced) LLVMInstructionEraseFromParent(*shuffle);
}

static LLVMValueRef lane_at(struct ir *ir, LLVMValueRef address) {
    bool is_scaled = LLVMIsABinaryOperator(address) &&
                     LLVMGetInstructionOpcode(address) == LLVMShl &&
                     LLVMGetOperand(address, 1) == ir_u32(ir, 2);
    return is_scaled ? LLVMGetOperand(address, 0) : ir_lshr(ir, address, ir_u32(ir, 2));
}

/* A source that only the running program knows, but that all lanes agree on. */
static void select_broadcasts(struct ir *ir, LLVMValueRef function) {
    value_list shuffles = shuffles_of(ir, function);
    if (!shuffles.count) return;
    struct pointer_map varies = divergence_of_values(cfg_build(ir, function));
    LIST_EACH (shuffle, shuffles) {
        if (pointer_map_get(&varies, *shuffle)) continue;
        ir_position_before(ir, *shuffle);
        LLVMValueRef lane = lane_at(ir, LLVMGetOperand(*shuffle, 0));
        LLVMReplaceAllUsesWith(*shuffle,
                               ir_intrinsic(ir, "llvm.amdgcn.readlane", ir->i32,
                                            IR_VALUES(LLVMGetOperand(*shuffle, 1), lane)));
    }
}

void codegen_select_shuffles(struct ir *ir) {
    if (!LLVMGetNamedFunction(ir->module, BACKWARD_PERMUTE)) return;
    IR_EACH_FUNCTION (function, ir->module) select_moves(ir, function);
    /* Two warps of one wavefront read different lanes. */
    if (target_warp_size(ir) != ir->gpu->wave_size) return;
    IR_EACH_FUNCTION (function, ir->module) select_broadcasts(ir, function);
}
