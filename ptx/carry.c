#include "ptx/carry.h"

#include "ptx/sharing.h"
#include "support/portable.h"

#define FLAG "carmine.carry"

/* What a function does with the flag, its callees included, going by the order of its text. */
struct summary {
    LLVMValueRef function;
    bool takes;  /* reads it before it writes it */
    bool leaves; /* writes it after its last read */
    bool writes;
    bool is_inlined;
    LIST(struct summary *) writing_callees;
};

struct analysis {
    struct ir *ir;
    LLVMValueRef flag;
    struct table summaries;
    bool must_inline;
};

LLVMValueRef ptx_carry_flag(struct ir *ir) {
    LLVMValueRef flag = LLVMGetNamedGlobal(ir->module, FLAG);
    return flag ? flag : LLVMAddGlobalInAddressSpace(ir->module, ir->i1, FLAG, SPACE_LOCAL);
}

static void inline_summary(struct analysis *analysis, struct summary *summary);

static void inline_callees(struct analysis *analysis, struct summary *caller, bool all_writers) {
    LIST_EACH (callee, caller->writing_callees)
        if (all_writers || (*callee)->leaves) inline_summary(analysis, *callee);
}

static void inline_summary(struct analysis *analysis, struct summary *summary) {
    if (summary->is_inlined) return;
    summary->is_inlined = true;
    analysis->must_inline |= ptx_request_inlining(analysis->ir, summary->function);
    inline_callees(analysis, summary, !summary->leaves && !summary->takes);
}

static struct summary *summarise(struct analysis *analysis, LLVMValueRef function);

static struct summary effect_of(struct analysis *analysis, struct summary *caller,
                                LLVMValueRef inst) {
    if (LLVMIsALoadInst(inst))
        return (struct summary){.takes = LLVMGetOperand(inst, 0) == analysis->flag};
    bool stores = LLVMIsAStoreInst(inst) && LLVMGetOperand(inst, 1) == analysis->flag;
    LLVMValueRef callee = ir_callee(inst);
    if (!callee || ir_has_function_attribute(callee, "noinline"))
        return (struct summary){.leaves = stores, .writes = stores};
    struct summary *summary = summarise(analysis, callee);
    if (summary->takes) inline_summary(analysis, summary);
    if (summary->writes) LIST_PUSH(analysis->ir->arena, caller->writing_callees, summary);
    return *summary;
}

/* A chain that ends inside a function stays there, so a large multiplication is not inlined. */
static struct summary *summarise(struct analysis *analysis, LLVMValueRef function) {
    struct ptx_span name = ptx_span_of(ir_name(function));
    struct summary *summary = ptx_table_get(&analysis->summaries, name);
    if (summary) return summary;
    summary = arena_alloc(analysis->ir->arena, sizeof *summary);
    summary->function = function;
    ptx_table_set(analysis->ir->arena, &analysis->summaries, name, summary);
    bool is_set = false, reads = false;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INSTRUCTION (inst, block) {
            struct summary effect = effect_of(analysis, summary, inst);
            if (effect.takes && !is_set) {
                summary->takes = true;
                inline_callees(analysis, summary, true);
            }
            reads |= effect.takes;
            is_set |= effect.leaves;
            summary->writes |= effect.writes;
            summary->leaves = effect.leaves || (summary->leaves && !effect.takes);
        }
    }
    if (reads) inline_callees(analysis, summary, false);
    return summary;
}

void ptx_inline_for_carry(struct ir *ir) {
    struct analysis analysis = {.ir = ir, .flag = LLVMGetNamedGlobal(ir->module, FLAG)};
    if (!analysis.flag) return;
    IR_EACH_FUNCTION (function, ir->module) summarise(&analysis, function);
    if (!analysis.must_inline) return;
    /* Big-number code copies each step thousands of times, so the steps are made small first. */
    bool is_debug = ir_module_flag(ir->module, PORTABLE_FLAG_DEBUG) == PORTABLE_DEBUG_FULL;
    ir_run_passes(ir, is_debug ? "always-inline" : "function(sroa),always-inline");
}

void ptx_localise_carry(struct ir *ir) {
    LLVMValueRef flag = LLVMGetNamedGlobal(ir->module, FLAG);
    if (!flag) return;
    struct table locals = {0};
    value_list accesses = ir_users(ir, flag);
    LIST_EACH (access, accesses) {
        struct ptx_span name = ptx_span_of(ir_name(ir_function_of(*access)));
        LLVMValueRef local = ptx_table_get(&locals, name);
        if (!local) {
            ir_position_before(ir, *access);
            local = ir_alloca(ir, ir->i1);
            ir_position_after_allocas(ir, ir_function_of(*access));
            LLVMBuildStore(ir->builder, LLVMConstNull(ir->i1), local);
            ptx_table_set(ir->arena, &locals, name, local);
        }
        LLVMSetOperand(*access, LLVMIsAStoreInst(*access) ? 1 : 0, local);
    }
    LLVMDeleteGlobal(flag);
}
