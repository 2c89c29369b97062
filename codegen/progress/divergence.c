#include "codegen/progress/divergence.h"

#include "codegen/progress/markers.h"
#include "codegen/target.h"

enum divergence { DIVERGES_NEVER, DIVERGES_BY_WARP, DIVERGES_BY_LANE };

/* Which lanes of a wavefront can be in a block together. */
enum presence { ONE_LANE, ONE_WARP, ANY_LANES };

struct analysis {
    const struct cfg *cfg;
    struct pointer_map levels;
    value_list changed;
    enum divergence *branches;
    enum presence *presence;
    unsigned warp_bits, wave_bits; /* logarithms of the sizes */
    bool has_stack;
    /* The kernel reads no threadIdx.y or z, so threadIdx.x counts along each wavefront. */
    bool is_linear;
};

static LLVMValueRef strip_resizing(LLVMValueRef value) {
    while (LLVMIsAZExtInst(value) || LLVMIsASExtInst(value) || LLVMIsATruncInst(value) ||
           LLVMIsAFreezeInst(value))
        value = LLVMGetOperand(value, 0);
    return value;
}

static bool is_lane(LLVMValueRef value) {
    return ir_is_call_to_any(strip_resizing(value), "llvm.amdgcn.mbcnt.");
}

static bool is_thread_x(LLVMValueRef value) {
    return ir_is_call_to_any(strip_resizing(value), "llvm.amdgcn.workitem.id.x");
}

static bool counts_lanes(const struct analysis *analysis, LLVMValueRef value) {
    return is_lane(value) || (analysis->is_linear && is_thread_x(value));
}

static bool constant_operand(LLVMValueRef inst, uint64_t *constant) {
    if (!LLVMIsABinaryOperator(inst) && !LLVMIsAICmpInst(inst)) return false;
    LLVMValueRef operand = LLVMGetOperand(inst, 1);
    if (!LLVMIsAConstantInt(operand) || LLVMGetIntTypeWidth(LLVMTypeOf(operand)) > 64) return false;
    *constant = LLVMConstIntGetZExtValue(operand);
    return true;
}

static unsigned low_zeros(uint64_t value) { return value ? __builtin_ctzll(value) : 64; }

/* How many low bits of its first operand `inst` ignores. */
static unsigned bits_ignored(LLVMValueRef inst) {
    uint64_t constant;
    if (!constant_operand(inst, &constant)) return 0;
    switch (LLVMGetInstructionOpcode(inst)) {
    case LLVMLShr:
    case LLVMAShr: return constant;
    case LLVMAnd:
    case LLVMUDiv:
    case LLVMSDiv: return low_zeros(constant);
    case LLVMICmp: break;
    default: return 0;
    }
    switch (LLVMGetICmpPredicate(inst)) {
    case LLVMIntULT:
    case LLVMIntSLT: return low_zeros(constant);
    case LLVMIntUGT:
    case LLVMIntSGT: return low_zeros(constant + 1);
    default: return 0;
    }
}

bool divergence_is_certain(struct ir *ir, LLVMValueRef condition) {
    uint64_t constant, mask;
    if (!LLVMIsAICmpInst(condition) || !constant_operand(condition, &constant)) return false;
    LLVMValueRef tested = strip_resizing(LLVMGetOperand(condition, 0));
    if (is_lane(tested) || is_thread_x(tested)) return constant < target_warp_size(ir) - 1;
    if (!constant_operand(tested, &mask) || LLVMGetInstructionOpcode(tested) != LLVMAnd)
        return false;
    LLVMValueRef index = LLVMGetOperand(tested, 0);
    return mask < target_warp_size(ir) && (is_lane(index) || is_thread_x(index));
}

static enum divergence level_of(const struct analysis *analysis, LLVMValueRef value) {
    return pointer_map_get(&analysis->levels, value);
}

static void raise_level(struct analysis *analysis, LLVMValueRef inst, enum divergence level) {
    if (level <= level_of(analysis, inst)) return;
    pointer_map_set(analysis->cfg->ir->arena, &analysis->levels, inst, level);
    LIST_PUSH(analysis->cfg->ir->arena, analysis->changed, inst);
}

static bool differs_by_itself(const struct analysis *analysis, LLVMValueRef inst) {
    if (LLVMIsAAtomicRMWInst(inst) || LLVMIsAAtomicCmpXchgInst(inst)) return true;
    if (LLVMIsALoadInst(inst)) {
        unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetOperand(inst, 0)));
        return space == SPACE_LOCAL || (space == SPACE_GENERIC && analysis->has_stack);
    }
    return LLVMIsACallInst(inst) && (!ir_is_call_to_any(inst, "llvm.") || is_lane(inst) ||
                                     ir_is_call_to_any(inst, "llvm.amdgcn.workitem.id."));
}

static enum divergence compute_level(const struct analysis *analysis, LLVMValueRef inst) {
    if (differs_by_itself(analysis, inst)) return DIVERGES_BY_LANE;
    if (ir_is_call_to_any(inst, "llvm.amdgcn.ballot.") ||
        ir_is_call_to_any(inst, "llvm.amdgcn.readlane.") ||
        ir_is_call_to_any(inst, "llvm.amdgcn.readfirstlane."))
        return DIVERGES_NEVER;
    if (ir_is_call_to_any(inst, "llvm.amdgcn.ds.bpermute"))
        return level_of(analysis, LLVMGetOperand(inst, 0));
    unsigned ignored = bits_ignored(inst);
    if (ignored >= analysis->warp_bits && counts_lanes(analysis, LLVMGetOperand(inst, 0)))
        return ignored >= analysis->wave_bits ? DIVERGES_NEVER : DIVERGES_BY_WARP;

    enum divergence level = DIVERGES_NEVER;
    for (int i = 0; i < LLVMGetNumOperands(inst); i++)
        if (level_of(analysis, LLVMGetOperand(inst, i)) > level)
            level = level_of(analysis, LLVMGetOperand(inst, i));
    return level;
}

/* Who takes the edge of a conditional branch on which `condition` is `outcome`. */
static enum presence presence_after(const struct analysis *analysis, LLVMValueRef condition,
                                    bool outcome) {
    uint64_t constant, operand;
    if (!LLVMIsAICmpInst(condition) || !constant_operand(condition, &constant)) return ANY_LANES;
    LLVMValueRef tested = strip_resizing(LLVMGetOperand(condition, 0));
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(condition);
    bool is_equal = predicate == (outcome ? LLVMIntEQ : LLVMIntNE);
    if (counts_lanes(analysis, tested)) {
        bool is_below = predicate == (outcome ? LLVMIntULT : LLVMIntUGT);
        if (is_below && constant + !outcome <= 1u << analysis->warp_bits) return ONE_WARP;
        return is_equal ? ONE_LANE : ANY_LANES;
    }
    if (!is_equal || !constant_operand(tested, &operand) ||
        !counts_lanes(analysis, LLVMGetOperand(tested, 0)))
        return ANY_LANES;
    LLVMOpcode opcode = LLVMGetInstructionOpcode(tested);
    if (opcode == LLVMAnd && low_zeros(~operand) >= analysis->wave_bits) return ONE_LANE;
    bool keeps_warp_bit = (opcode == LLVMLShr && operand <= analysis->warp_bits) ||
                          (opcode == LLVMAnd && (operand >> analysis->warp_bits & 1));
    return keeps_warp_bit ? ONE_WARP : ANY_LANES;
}

static enum presence presence_on_edge(const struct analysis *analysis, unsigned from, unsigned to) {
    const struct cfg *cfg = analysis->cfg;
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(cfg->blocks[from].ref);
    enum presence presence = ANY_LANES;
    if (LLVMIsABranchInst(terminator) && cfg_condition(cfg, from))
        presence = presence_after(analysis, cfg_condition(cfg, from),
                                  LLVMGetSuccessor(terminator, 0) == cfg->blocks[to].ref);
    return presence < analysis->presence[from] ? presence : analysis->presence[from];
}

/* A block is narrowed by the guard that dominates it. Paths from different guards may bring
 * different warps, so at a merge only a common guard counts. */
static void find_presence(struct analysis *analysis) {
    const struct cfg *cfg = analysis->cfg;
    unsigned *guard = arena_alloc(cfg->ir->arena, cfg->count * sizeof *guard);
    unsigned *outer = arena_alloc(cfg->ir->arena, cfg->count * sizeof *outer);
    analysis->presence[0] = ANY_LANES;
    for (unsigned block = 1; block < cfg->count; block++) {
        unsigned entries = 0, from = 0, common = 0;
        LIST_EACH (each, cfg->blocks[block].predecessors) {
            if (*each >= block) continue;
            unsigned other = guard[from = *each];
            if (!entries++) common = other;
            while (common != other)
                if (common > other)
                    common = outer[common];
                else
                    other = outer[other];
        }
        enum presence narrowed = entries == 1 ? presence_on_edge(analysis, from, block) : ANY_LANES;
        bool is_guard = narrowed < analysis->presence[common];
        outer[block] = common;
        guard[block] = is_guard ? block : common;
        analysis->presence[block] = is_guard ? narrowed : analysis->presence[common];
    }
}

static void raise_phis(struct analysis *analysis, unsigned block, enum divergence level) {
    LLVMValueRef inst = LLVMGetFirstInstruction(analysis->cfg->blocks[block].ref);
    for (; LLVMIsAPHINode(inst); inst = LLVMGetNextInstruction(inst))
        raise_level(analysis, inst, level);
}

/* Lanes leave a loop in different rounds, so they take different values out of it. */
static void raise_escapes(struct analysis *analysis, const struct loop *loop,
                          enum divergence level) {
    const struct cfg *cfg = analysis->cfg;
    LIST_EACH (block, loop->blocks)
        IR_EACH_INSTRUCTION (inst, cfg->blocks[*block].ref)
            IR_EACH_USE (use, inst)
                if (!cfg_in(cfg, loop->contains, LLVMGetUser(use)))
                    raise_level(analysis, LLVMGetUser(use), level);
}

/* Phis differ where the sides of a divergent branch meet again. */
static void spread_from_branch(struct analysis *analysis, unsigned branch, enum divergence level) {
    const struct cfg *cfg = analysis->cfg;
    unsigned join = cfg->blocks[branch].join, sides = 0;
    block_set reached = cfg_new_set(cfg);
    LIST_EACH (side, cfg->blocks[branch].successors) sides += !cfg->blocks[*side].is_doomed;
    if (sides < 2) return;
    LIST_EACH (side, cfg->blocks[branch].successors) {
        block_list region = cfg_reach(cfg, *side, join);
        LIST_EACH (block, region) {
            if (reached[*block]) raise_phis(analysis, *block, level);
            reached[*block] = true;
        }
    }
    if (join != NO_BLOCK) raise_phis(analysis, join, level);
    LIST_EACH (loop, cfg->loops)
        if (loop->contains[branch] && (join == NO_BLOCK || !loop->contains[join]))
            raise_escapes(analysis, loop, level);
}

static void update_branch(struct analysis *analysis, LLVMValueRef terminator) {
    unsigned block = cfg_block_of(analysis->cfg, terminator);
    if (block == NO_BLOCK) return;
    enum divergence level = level_of(analysis, terminator);
    enum presence presence = analysis->presence[block];
    if (presence == ONE_LANE || (presence == ONE_WARP && level == DIVERGES_BY_WARP)) return;
    if (!cfg_condition(analysis->cfg, block) || level <= analysis->branches[block]) return;
    analysis->branches[block] = level;
    spread_from_branch(analysis, block, level);
}

static const struct branch *describe_branches(const struct analysis *analysis) {
    const struct cfg *cfg = analysis->cfg;
    struct branch *branches = arena_alloc(cfg->ir->arena, cfg->count * sizeof *branches);
    for (unsigned block = 0; block < cfg->count; block++) {
        bool holds_two_warps =
            analysis->warp_bits < analysis->wave_bits && analysis->presence[block] == ANY_LANES;
        branches[block].diverges = analysis->branches[block] != DIVERGES_NEVER;
        branches[block].parts_lanes = analysis->branches[block] == DIVERGES_BY_LANE;
        branches[block].parts_warps = branches[block].diverges && holds_two_warps;
    }
    return branches;
}

/* Whether the kernel, or any function that it may call, reads this coordinate of the thread. */
static bool may_read(const struct cfg *cfg, const char *coordinate, bool has_call) {
    LLVMValueRef intrinsic = LLVMGetNamedFunction(cfg->ir->module, coordinate);
    if (!intrinsic) return false;
    IR_EACH_USE (use, intrinsic) {
        LLVMValueRef reader = ir_function_of(LLVMGetUser(use));
        if (reader == cfg->function || (has_call && !ir_is_kernel(reader))) return true;
    }
    return false;
}

static struct analysis analyse(const struct cfg *cfg, bool may_be_linear) {
    struct ir *ir = cfg->ir;
    struct analysis analysis = {
        .cfg = cfg,
        .branches = arena_alloc(ir->arena, cfg->count * sizeof(enum divergence)),
        .presence = arena_alloc(ir->arena, cfg->count * sizeof(enum presence)),
        .warp_bits = low_zeros(target_warp_size(ir)),
        .wave_bits = low_zeros(ir->gpu->wave_size),
    };
    value_list instructions = ir_instructions(ir, cfg->function);
    bool has_call = false;
    LIST_EACH (inst, instructions) {
        analysis.has_stack |= LLVMIsAAllocaInst(*inst) != NULL;
        has_call |= LLVMIsACallInst(*inst) && !ir_is_call_to_any(*inst, "llvm.") &&
                    !(ir_callee(*inst) && marker_is_opaque(ir_callee(*inst)));
    }
    analysis.is_linear = may_be_linear && !may_read(cfg, "llvm.amdgcn.workitem.id.y", has_call) &&
                         !may_read(cfg, "llvm.amdgcn.workitem.id.z", has_call);
    find_presence(&analysis);
    for (unsigned i = 0; !ir_is_kernel(cfg->function) && i < LLVMCountParams(cfg->function); i++)
        pointer_map_set(ir->arena, &analysis.levels, LLVMGetParam(cfg->function, i),
                        DIVERGES_BY_LANE);
    LIST_EACH (inst, instructions) raise_level(&analysis, *inst, compute_level(&analysis, *inst));
    while (analysis.changed.count) {
        LLVMValueRef inst = analysis.changed.items[--analysis.changed.count];
        if (LLVMIsATerminatorInst(inst)) update_branch(&analysis, inst);
        IR_EACH_USE (use, inst)
            raise_level(&analysis, LLVMGetUser(use), compute_level(&analysis, LLVMGetUser(use)));
    }
    return analysis;
}

const struct branch *divergence_of_branches(const struct cfg *cfg) {
    struct analysis analysis = analyse(cfg, true);
    return describe_branches(&analysis);
}

struct pointer_map divergence_of_values(const struct cfg *cfg) {
    return analyse(cfg, false).levels;
}
