/* C++ leaves the order of a call's arguments open. GCC goes from the last to the first and Clang
 * the other way, so `make_float3(rand(), rand(), rand())` would give other data than under nvcc.
 * Clang's code is still as it was emitted: each argument is a run of instructions, placed in its
 * text. */
#include "frontend/ir/sides.h"
#include "frontend/tokens/origin.h"
#include "support/demangle.h"
#include "support/ir_build.h"
#include "support/pointer_map.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>
#include <sys/param.h>

static bool is_real_call(LLVMValueRef inst) {
    return (LLVMIsACallInst(inst) || LLVMIsAInvokeInst(inst)) && !LLVMIsAIntrinsicInst(inst);
}

static uint64_t place_of(LLVMValueRef inst) {
    return (uint64_t)LLVMGetDebugLocLine(inst) << 32 | LLVMGetDebugLocColumn(inst);
}

/* What always runs just before, jumps aside; NULL where paths part or meet. */
static LLVMValueRef previous(LLVMValueRef inst) {
    if (LLVMGetPreviousInstruction(inst)) return LLVMGetPreviousInstruction(inst);
    LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(LLVMGetInstructionParent(inst)));
    LLVMValueRef from = use && !LLVMGetNextUse(use) ? LLVMGetUser(use) : NULL;
    if (LLVMIsABranchInst(from)) return LLVMIsConditional(from) ? NULL : previous(from);
    return LLVMIsAInvokeInst(from) && !LLVMIsALandingPadInst(inst) ? from : NULL;
}

/* The instructions before the call that stand at it or after it in the text, from the last. Empty
 * unless two of them are calls. */
static value_list instructions_before(struct ir *ir, LLVMValueRef call) {
    value_list found = {0};
    unsigned calls = 0;
    for (LLVMValueRef inst = call; (inst = previous(inst));) {
        if (place_of(inst) && place_of(inst) < place_of(call) + is_real_call(inst)) break;
        if (!place_of(inst) && !LLVMIsAIntrinsicInst(inst)) break;
        calls += is_real_call(inst);
        LIST_PUSH(ir->arena, found, inst);
    }
    return calls < 2 ? (value_list){0} : found;
}

/* NULL for an operator or a list in braces, whose order is fixed. */
static struct token *arguments_of(struct unit *unit, LLVMValueRef call) {
    struct token *t = sides_token(unit, call);
    if (!t || t->flags & IN_LIBRARY || t->kind == '(') return NULL;
    while (t->kind == TOKEN_NAME || t->kind == TOKEN_SCOPE)
        t = t->kind == TOKEN_NAME && t[1].kind == '<' ? outline_skip_angles(t + 1) : t + 1;
    return t->kind == '(' && token_opens(t) ? t : NULL;
}

/* From 1; 0 for an instruction that stands in none. */
static unsigned argument_at(struct unit *unit, struct token *open, LLVMValueRef inst) {
    const struct token *close = open + open->partner;
    const struct token *token =
        origin_find(unit->rewrite->source, ir_location(&unit->ir, inst), open, close + 1);
    if (!token || token == open || token == close) return 0;
    unsigned number = 1;
    int angles = 0; /* a comparison only joins arguments, which then keep their order */
    for (struct token *t = open + 1; t < token; t = token_skip(t)) {
        if (t->kind == '?') break; /* its middle may hold commas */
        angles += t->kind == '<';
        if ((t->kind == '>' && t[-1].kind != '-') || t->kind == TOKEN_SHIFT_RIGHT)
            angles = MAX(0, angles - (int)t->length);
        number += t->kind == ',' && !angles;
    }
    return number;
}

struct runs {
    LLVMValueRef call;
    struct pointer_map numbers;     /* the argument of each instruction */
    struct pointer_map temporaries; /* and of each that they make */
    value_list starts;              /* of each argument that has any */
    unsigned number;
    LLVMBasicBlockRef unwinds_to;
};

static bool is_destructor_call(struct ir *ir, LLVMValueRef inst) {
    return is_real_call(inst) &&
           strstr(demangle(ir->arena, ir_name(LLVMGetCalledValue(inst))), "::~");
}

/* Notes what an argument makes, unlike a variable that stood before the call. Returns false if it
 * may have a destructor, which an exception from another argument would then miss or run early. */
static bool note_temporary(struct ir *ir, struct runs *runs, LLVMValueRef slot, unsigned number) {
    bool is_destroyed = LLVMGetTypeKind(LLVMGetAllocatedType(slot)) == LLVMArrayTypeKind;
    IR_EACH_USE (use, slot) {
        LLVMValueRef user = LLVMGetUser(use);
        if (is_destructor_call(ir, user))
            is_destroyed = true;
        else if (!LLVMIsAIntrinsicInst(user) && place_of(user) < place_of(runs->call))
            return true;
    }
    pointer_map_set(ir->arena, &runs->temporaries, slot, number);
    return !is_destroyed;
}

/* Returns false if the instruction could not move with its argument. */
static bool add_to_run(struct unit *unit, struct runs *runs, LLVMValueRef inst, unsigned number) {
    bool uses_its_run = false;
    for (int i = 0; i < LLVMGetNumOperands(inst); i++) {
        unsigned source = pointer_map_get(&runs->numbers, LLVMGetOperand(inst, i));
        if (source && source != (number ? number : runs->number)) return false;
        uses_its_run |= source != 0;
    }
    if (!number && uses_its_run) number = runs->number;
    if (!number || number < runs->number || LLVMIsAPHINode(inst)) return false;
    for (int i = 0; i < LLVMGetNumOperands(inst); i++)
        if (LLVMIsAAllocaInst(LLVMGetOperand(inst, i)) &&
            !note_temporary(&unit->ir, runs, LLVMGetOperand(inst, i), number))
            return false;
    if (LLVMIsAInvokeInst(inst)) {
        if (runs->unwinds_to && runs->unwinds_to != LLVMGetUnwindDest(inst)) return false;
        runs->unwinds_to = LLVMGetUnwindDest(inst);
    }
    if (number > runs->number) LIST_PUSH(unit->ir.arena, runs->starts, inst);
    pointer_map_set(unit->ir.arena, &runs->numbers, inst, runs->number = number);
    return true;
}

/* Whether each run gives the call an operand, in their order. Tokens alone cannot tell arguments
 * from the sides of a comma operator. */
static bool all_are_passed(const struct runs *runs) {
    unsigned passed = 0, last = 0;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(runs->call); i++) {
        LLVMValueRef value = LLVMGetOperand(runs->call, i);
        while (!pointer_map_get(&runs->numbers, value) &&
               (LLVMIsALoadInst(value) || LLVMIsAGetElementPtrInst(value)))
            value = LLVMGetOperand(value, 0);
        unsigned number =
            pointer_map_get(LLVMIsAAllocaInst(value) ? &runs->temporaries : &runs->numbers, value);
        passed += number > last;
        last = MAX(last, number);
    }
    return passed == runs->starts.count;
}

/* Whether the first run is only the end of its argument, as after a `?:`. */
static bool begins_earlier(const struct runs *runs) {
    enum { FARTHEST = 64 };
    LLVMValueRef inst = runs->starts.items[0];
    for (int step = 0; step < FARTHEST; step++) {
        LLVMBasicBlockRef earlier = LLVMGetPreviousBasicBlock(LLVMGetInstructionParent(inst));
        inst = LLVMGetPreviousInstruction(inst);
        if (!inst && !earlier) break;
        if (!inst) inst = LLVMGetLastInstruction(earlier);
        if (LLVMIsAIntrinsicInst(inst) || LLVMIsABranchInst(inst) ||
            pointer_map_get(&runs->numbers, inst))
            continue;
        if (place_of(inst) > place_of(runs->call) &&
            place_of(inst) < place_of(runs->starts.items[1]))
            return true;
    }
    return false;
}

/* `starts` ends with what follows the last run. */
static void reverse_runs(struct ir *ir, value_list starts) {
    value_list jumps = {0};
    LIST_EACH (start, starts) {
        ir_split_before(ir, *start);
        LIST_PUSH(ir->arena, jumps, LLVMBuildBr(ir->builder, LLVMGetInstructionParent(*start)));
    }
    for (size_t i = 0; i < starts.count; i++)
        LLVMSetSuccessor(
            jumps.items[i], 0,
            LLVMGetInstructionParent(starts.items[(i + starts.count - 2) % starts.count]));
}

static void reverse_arguments(struct unit *unit, LLVMValueRef call) {
    struct ir *ir = &unit->ir;
    value_list before = instructions_before(ir, call), lifetimes = {0};
    struct token *open = before.count ? arguments_of(unit, call) : NULL;
    if (!open) return;
    size_t first = before.count, last = 0;
    while (first && !argument_at(unit, open, before.items[first - 1])) first--;
    while (last < first && !argument_at(unit, open, before.items[last])) last++;

    struct runs runs = {.call = call};
    for (size_t i = first; i-- > last;) {
        LLVMValueRef inst = before.items[i];
        if (ir_is_call_to_any(inst, "llvm.lifetime.start"))
            LIST_PUSH(ir->arena, lifetimes, inst);
        else if (!add_to_run(unit, &runs, inst, argument_at(unit, open, inst)))
            return;
    }
    if (runs.starts.count < 2 || !all_are_passed(&runs) || begins_earlier(&runs)) return;
    LLVMValueRef next = last ? before.items[last - 1] : call;
    LIST_EACH (lifetime, lifetimes) {
        LLVMInstructionRemoveFromParent(*lifetime);
        ir_position_before(ir, *runs.starts.items);
        LLVMInsertIntoBuilder(ir->builder, *lifetime);
    }
    LIST_PUSH(ir->arena, runs.starts, next);
    reverse_runs(ir, runs.starts);
}

void argument_order_follow_gcc(struct unit *unit) {
    IR_EACH_FUNCTION (function, unit->ir.module) {
        if (!LLVMGetSubprogram(function)) continue;
        const struct function *declared = sides_declaration(unit, function);
        if (declared && declared->name->flags & IN_LIBRARY) continue;
        value_list instructions = ir_instructions(&unit->ir, function);
        LIST_EACH (inst, instructions)
            if (is_real_call(*inst) && place_of(*inst)) reverse_arguments(unit, *inst);
    }
}
