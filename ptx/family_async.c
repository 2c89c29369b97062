/* cp.async and mbarrier. A copy is made at once, so nothing is ever left to wait for. */
#include "ptx/function.h"
#include "ptx/ordering.h"

static LLVMValueRef lower_copy(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef size = inst->src[2], used = inst->src[3];
    if (!used || LLVMTypeOf(used) == ir->i64) used = size;
    if (LLVMTypeOf(used) == ir->i1) used = ir_select(ir, used, ir_u32(ir, 0), size);
    uint64_t bytes = LLVMIsAConstantInt(size) ? LLVMConstIntGetZExtValue(size) : 16;
    if (bytes != 16 && (ptx_has(inst, ".cg") || (bytes != 4 && bytes != 8)))
        ptx_fail(inst->function->unit, inst->function->statement->operands.items[2].at,
                 "the PTX instruction 'cp.async' copies 16 bytes, or with .ca also 4 or 8");
    return ir_call(ir, "__carmine_cp_async", ir->void_type,
                   IR_VALUES(inst->src[0], inst->src[1], size, used));
}

static LLVMValueRef call_on_barrier(struct ir *ir, const struct ptx_inst *inst, const char *name,
                                    LLVMTypeRef result, LLVMValueRef operand) {
    LLVMValueRef barrier =
        LLVMBuildPointerCast(ir->builder, inst->src[0], ir_pointer_type(ir, SPACE_SHARED), "");
    return ir_call(ir, arena_format(ir->arena, "__carmine_mbarrier_%s", name), result,
                   IR_VALUES(barrier, operand));
}

static LLVMValueRef lower_init(struct ir *ir, const struct ptx_inst *inst) {
    return call_on_barrier(ir, inst, "init", ir->void_type, inst->src[1]);
}

static LLVMValueRef lower_transactions(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef change =
        ptx_has(inst, ".complete_tx") ? LLVMBuildNeg(ir->builder, inst->src[1], "") : inst->src[1];
    return call_on_barrier(ir, inst, "expect", ir->void_type, change);
}

static LLVMValueRef lower_arrive(struct ir *ir, const struct ptx_inst *inst) {
    bool expects = ptx_has(inst, ".expect_tx");
    if (expects) lower_transactions(ir, inst);
    LLVMValueRef count = inst->src[1] && !expects ? inst->src[1] : ir_u32(ir, 1);
    return call_on_barrier(ir, inst, ptx_has(inst, ".arrive_drop") ? "arrive_drop" : "arrive",
                           ir->i64, count);
}

static LLVMValueRef lower_test(struct ir *ir, const struct ptx_inst *inst) {
    return call_on_barrier(ir, inst, ptx_has(inst, ".parity") ? "test_parity" : "test", ir->i1,
                           inst->src[1]);
}

#define COPY                                                                                       \
    "cp.async(.ca|.cg)(.shared|.shared::cta).global{.L2::cache_hint}{.L2::64B|.L2::128B|.L2::256B} [a], [b:global], n:u32"
#define OBJECT "{" PTX_SHARED "}.b64"
#define ARRIVE "mbarrier(.arrive|.arrive_drop){.release|.relaxed}{.cta|.cluster}"
#define WAIT "{.acquire|.relaxed}{.cta|.cluster}" OBJECT

static const struct ptx_form forms[] = {
    {COPY "{, c:policy}", .lower = lower_copy},
    {COPY ", s:u32{, c:policy}", .lower = lower_copy},
    {COPY ", i:pred{, c:policy}", .lower = lower_copy},
    {"cp.async(.commit_group|.wait_all)", .lower = ptx_lower_hint},
    {"cp.async.wait_group n:u32", .lower = ptx_lower_hint},
    /* Without .noinc it raises the pending count by the one arrival that it then makes. */
    {"cp.async.mbarrier.arrive" OBJECT " [a]", .lower = ptx_lower_hint},
    {"cp.async.mbarrier.arrive.noinc" OBJECT " [a]", .lower = lower_arrive},
    {"mbarrier.init" OBJECT " [a], n:u32", .lower = lower_init},
    {"mbarrier.inval" OBJECT " [a]", .lower = ptx_lower_hint},
    {ARRIVE "{.noComplete}" OBJECT " d, [a]{, n:u32}", .lower = lower_arrive},
    {ARRIVE ".expect_tx" OBJECT " d, [a], n:u32", .lower = lower_arrive, .min_sm = 90},
    {"mbarrier(.expect_tx|.complete_tx){.relaxed}{.cta|.cluster}" OBJECT " [a], n:u32",
     .lower = lower_transactions, .min_sm = 90},
    {"mbarrier.test_wait" WAIT " p, [a], s", .lower = lower_test},
    {"mbarrier.test_wait.parity" WAIT " p, [a], s:u32", .lower = lower_test},
    {"mbarrier.try_wait" WAIT " p, [a], s{, t:u32}", .lower = lower_test, .min_sm = 90},
    {"mbarrier.try_wait.parity" WAIT " p, [a], s:u32{, t:u32}", .lower = lower_test, .min_sm = 90},
    {"mbarrier.pending_count.b64 d:u32, s", .library = "mbarrier_pending_count"},
};
PTX_FAMILY(async, "Asynchronous copies and barriers", forms);
