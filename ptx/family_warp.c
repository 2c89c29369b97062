/* Warp instructions and barriers, on the functions of codegen/library/warp.h. */
#include "ptx/pattern.h"

/* Calls the function that `format` names from the mode written, one of `modes`, and the type. */
static LLVMValueRef call_mode(struct ir *ir, const struct ptx_inst *inst, const char *format,
                              const char *modes, LLVMTypeRef result, LLVMValueRef *arguments,
                              size_t count) {
    const char *const *mode = inst->modifiers;
    while (ptx_position_among(modes, *mode) < 0) mode++;
    return ir_call(
        ir, arena_format(ir->arena, format, *mode + 1, inst->type[0] ? inst->type[0]->name : ""),
        result, arguments, count);
}

/* The forms without .sync, from before sm_70, work on the lanes that are running. */
static LLVMValueRef members(struct ir *ir, LLVMValueRef mask) {
    return mask ? mask : ir_call(ir, "__carmine_activemask", ir->i64, NULL, 0);
}

#define SHUFFLES ".up|.down|.bfly|.idx"

static LLVMValueRef lower_shuffle(struct ir *ir, const struct ptx_inst *inst) {
    /* A lane that no other reads often offers a variable that it never set. */
    LLVMValueRef value = LLVMBuildFreeze(ir->builder, inst->src[0], ""),
                 mask = members(ir, inst->src[3]);
    LLVMValueRef both = call_mode(ir, inst, "__carmine_shfl_%s", SHUFFLES, ir->i64,
                                  IR_VALUES(value, inst->src[1], inst->src[2], mask));
    LLVMValueRef in_range = ir_resize(ir, ir_lshr(ir, both, ir_u64(ir, 32)), ir->i1);
    return ptx_pair(ir, ir_resize(ir, both, ir->i32), in_range);
}

static LLVMValueRef lower_vote(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef mask = members(ir, inst->src[1]);
    return call_mode(ir, inst, "__carmine_vote_%s", ".all|.any|.uni|.ballot", inst->result_type,
                     IR_VALUES(inst->src[0], mask));
}

static LLVMValueRef lower_match(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef lanes = call_mode(ir, inst, "__carmine_match_%s_%s", ".any|.all", ir->i64,
                                   IR_VALUES(inst->src[0], inst->src[1]));
    return ptx_pair(ir, lanes, ir_ne(ir, lanes, ir_u64(ir, 0)));
}

static LLVMValueRef lower_redux(struct ir *ir, const struct ptx_inst *inst) {
    const char *format =
        ptx_has(inst, ".min|.max") ? "__carmine_redux_%s_%s" : "__carmine_redux_%s";
    return call_mode(ir, inst, format, ".add|.min|.max|.and|.or|.xor", ir->i32,
                     IR_VALUES(inst->src[0], inst->src[1]));
}

static LLVMValueRef lower_elect(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef leader = ir_call(ir, "__carmine_elect", ir->i32, IR_VALUES(inst->src[0]));
    return ptx_pair(ir, leader,
                    ir_eq(ir, leader, ir_call(ir, "__carmine_sreg_laneid", ir->i32, NULL, 0)));
}

/* The sources are the barrier, perhaps a count of threads, and for a reduction a predicate. */
static LLVMValueRef lower_barrier(struct ir *ir, const struct ptx_inst *inst) {
    bool has_count = inst->src[1] && LLVMTypeOf(inst->src[1]) == ir->i32;
    LLVMValueRef arguments[] = {inst->src[0], has_count ? inst->src[1] : ir_u32(ir, 0),
                                inst->src[1 + has_count]};
    return call_mode(ir, inst, "__carmine_barrier_%s", ".sync|.arrive|.popc|.and|.or",
                     inst->result_type, arguments, arguments[2] ? 3 : 2);
}

#define BARRIERS(name)                                                                             \
    {name ".sync a:u32{, b:u32}", .lower = lower_barrier},                                         \
        {name ".arrive a:u32, b:u32", .lower = lower_barrier},                                     \
        {name ".red.popc.u32 d, a, c:pred", .lower = lower_barrier},                               \
        {name ".red.popc.u32 d, a, b, c:pred", .lower = lower_barrier},                            \
        {name ".red(.and|.or).pred p, a:u32, c", .lower = lower_barrier}, {                        \
        name ".red(.and|.or).pred p, a:u32, b:u32, c", .lower = lower_barrier                      \
    }

static const struct ptx_form forms[] = {
    BARRIERS("bar{.cta}"),
    BARRIERS("barrier{.cta}{.aligned}"),
    {"bar.warp.sync m:mask", .library = "warp_sync"},
    {"activemask.T d:mask", B32 | B64, .library = "activemask"},
    {"shfl.sync(" SHUFFLES ").b32 d|p, a, b, c, m:mask", .lower = lower_shuffle},
    {"shfl(" SHUFFLES ").b32 d|p, a, b, c", .lower = lower_shuffle},
    {"vote.sync(.all|.any|.uni).pred p, a, m:mask", .lower = lower_vote},
    {"vote(.all|.any|.uni).pred p, a", .lower = lower_vote},
    {"vote.sync.ballot.T d:mask, a:pred, m:mask", B32 | B64, .lower = lower_vote},
    {"vote.ballot.T d:mask, a:pred", B32 | B64, .lower = lower_vote},
    {"match.any.sync.T d:mask|p, a, m:mask", B32 | B64, .lower = lower_match},
    {"match.all.sync.T d:mask|p, a, m:mask", B32 | B64, .lower = lower_match},
    {"redux.sync(.add|.min|.max).T d, a, m:mask", U32 | S32, .lower = lower_redux},
    {"redux.sync(.and|.or|.xor).b32 d, a, m:mask", .lower = lower_redux},
    {"elect.sync d:u32|p, m:mask", .lower = lower_elect, .min_sm = 90},
};
PTX_FAMILY(warp, "Warps and barriers", forms);
