/* Sums that go from one product to the next stay in the unit's layout, also from one round of a
 * loop to the next. The optimiser has cut them into pieces, so each word is traced by itself. */
#include "codegen/edit.h"
#include "codegen/matrix/matrix.h"
#include "support/ir_build.h"
#include "support/matrix.h"

enum { MOST_WORDS = 8, MOST_LOOPS = 6 };

/* A 32-bit value, or that element of a vector of them. NULL where any value will do. */
struct word {
    LLVMValueRef value;
    unsigned index;
};

struct words {
    struct word each[MOST_WORDS];
    unsigned count;
};

/* 0 for a value that is not made of words. */
static unsigned word_count(LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    bool is_vector = LLVMGetTypeKind(type) == LLVMVectorTypeKind;
    LLVMTypeRef element = is_vector ? LLVMGetElementType(type) : type;
    bool is_word = LLVMGetTypeKind(element) == LLVMFloatTypeKind ||
                   (LLVMGetTypeKind(element) == LLVMIntegerTypeKind && ir_type_bits(element) == 32);
    return !is_word ? 0 : is_vector ? LLVMGetVectorSize(type) : 1;
}

/* The same word one instruction earlier, or `word` itself where it was computed. */
static struct word step_back(struct word word) {
    LLVMValueRef inst = word.value;
    if (LLVMIsPoison(inst)) return (struct word){0};
    if (!LLVMIsAInstruction(inst) || !LLVMGetNumOperands(inst)) return word;
    LLVMValueRef first = LLVMGetOperand(inst, 0),
                 last = LLVMGetOperand(inst, LLVMGetNumOperands(inst) - 1);
    unsigned position =
        LLVMIsAConstantInt(last) && ir_bit_width(last) <= 64 ? LLVMConstIntGetZExtValue(last) : -1u;
    switch (LLVMGetInstructionOpcode(inst)) {
    case LLVMPHI: return LLVMCountIncoming(inst) == 1 ? (struct word){first, word.index} : word;
    case LLVMBitCast: return word_count(first) ? (struct word){first, word.index} : word;
    case LLVMExtractElement:
        return position < word_count(first) ? (struct word){first, position} : word;
    case LLVMInsertElement:
        if (position >= word_count(first)) return word;
        return position == word.index ? (struct word){LLVMGetOperand(inst, 1), 0}
                                      : (struct word){first, word.index};
    case LLVMShuffleVector: {
        int chosen = LLVMGetMaskValue(inst, word.index), count = (int)word_count(first);
        if (chosen == LLVMGetUndefMaskElem()) return (struct word){0};
        return (struct word){chosen < count ? first : last, chosen % count};
    }
    default: return word;
    }
}

static struct word trace(struct word word) {
    while (word.value) {
        struct word earlier = step_back(word);
        if (earlier.value == word.value) break;
        word = earlier;
    }
    return word;
}

static struct words trace_all(LLVMValueRef value) {
    struct words words = {.count = word_count(value)};
    for (unsigned i = 0; i < words.count; i++) words.each[i] = trace((struct word){value, i});
    return words;
}

/* The call of `name` whose result the words are, in order; else NULL. */
static LLVMValueRef result_of(const struct words *words, const char *name) {
    LLVMValueRef call = words->each[0].value;
    for (unsigned i = 0; i < words->count; i++)
        if (words->each[i].value && (words->each[i].value != call || words->each[i].index != i))
            return NULL;
    return call && ir_is_call_to(call, name) ? call : NULL;
}

static LLVMValueRef build_vector(struct ir *ir, const struct words *words) {
    LLVMValueRef elements[MOST_WORDS];
    for (unsigned i = 0; i < words->count; i++) {
        LLVMValueRef value = words->each[i].value ? words->each[i].value : LLVMGetPoison(ir->i32);
        if (LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind)
            value = ir_element(ir, value, words->each[i].index);
        elements[i] = ir_bits(ir, value);
    }
    return ir_vector(ir, elements, words->count);
}

struct scope {
    const struct cfg *cfg;
    const matrix_region *region;
};

static bool may_carry_layout(const struct scope *scope, const struct loop *loop) {
    return pointer_map_get(scope->region, scope->cfg->blocks[loop->header].ref);
}

/* The header whose phis all the words are, of a loop around `place`. Every lane that reaches a
 * product has then been through all the rounds so far, together with the others. */
static LLVMBasicBlockRef carrying_header(const struct scope *scope, const struct words *words,
                                         LLVMValueRef place) {
    if (!words->each[0].value) return NULL;
    unsigned header = cfg_block_of(scope->cfg, words->each[0].value);
    for (unsigned i = 0; i < words->count; i++) {
        LLVMValueRef phi = words->each[i].value;
        if (phi && (!LLVMIsAPHINode(phi) || cfg_block_of(scope->cfg, phi) != header)) return NULL;
    }
    LIST_EACH (loop, scope->cfg->loops)
        if (loop->header == header && may_carry_layout(scope, loop) &&
            cfg_in(scope->cfg, loop->contains, place))
            return scope->cfg->blocks[header].ref;
    return NULL;
}

static struct words incoming_words(struct words words, LLVMBasicBlockRef from) {
    for (struct word *word = words.each; word < words.each + words.count; word++) {
        if (!word->value) continue;
        unsigned edge = 0;
        while (LLVMGetIncomingBlock(word->value, edge) != from) edge++;
        *word = trace((struct word){LLVMGetIncomingValue(word->value, edge), word->index});
    }
    return words;
}

static bool is_one_constant(const struct words *words) {
    LLVMValueRef constant = NULL;
    for (const struct word *word = words->each; word < words->each + words->count; word++) {
        if (!word->value) continue;
        if (!LLVMIsConstant(word->value)) return false;
        LLVMValueRef element = LLVMGetAggregateElement(word->value, word->index);
        if (!element) element = word->value;
        if (LLVMIsPoison(element)) continue;
        if (constant && element != constant) return false;
        constant = element;
    }
    return true;
}

/* The sums in the unit's layout, available before `place`. */
static LLVMValueRef enter(const struct scope *scope, struct words sums, LLVMValueRef place,
                          unsigned depth) {
    struct ir *ir = scope->cfg->ir;
    LLVMValueRef leave = result_of(&sums, UNIT_LEAVE);
    if (leave) return LLVMGetOperand(leave, 0);
    LLVMTypeRef type = LLVMVectorType(ir->i32, MOST_WORDS);
    LLVMBasicBlockRef header = depth < MOST_LOOPS ? carrying_header(scope, &sums, place) : NULL;
    if (!header) {
        ir_position_before(ir, place);
        bool is_flat = is_one_constant(&sums);
        for (unsigned i = 1; is_flat && i < sums.count; i++) sums.each[i] = sums.each[0];
        LLVMValueRef vector = build_vector(ir, &sums);
        return is_flat ? vector : ir_call(ir, UNIT_ENTER, type, &vector, 1);
    }
    LLVMValueRef model = sums.each[0].value;
    ir_position_before(ir, model);
    LLVMValueRef phi = LLVMBuildPhi(ir->builder, type, "");
    for (unsigned edge = 0; edge < LLVMCountIncoming(model); edge++) {
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(model, edge);
        LLVMValueRef value =
            enter(scope, incoming_words(sums, from), LLVMGetBasicBlockTerminator(from), depth + 1);
        LLVMAddIncoming(phi, &value, &from, 1);
    }
    return phi;
}

static LLVMBasicBlockRef only_exit(const struct cfg *cfg, const struct loop *loop) {
    LLVMBasicBlockRef found = NULL;
    LIST_EACH (block, loop->blocks)
        LIST_EACH (next, cfg->blocks[*block].successors) {
            if (loop->contains[*next] || cfg->blocks[*next].is_doomed) continue;
            if (found) return NULL;
            found = cfg->blocks[*next].ref;
        }
    return found;
}

/* Converts after the loop the sums that leave it. A product that comes before the only exit runs in
 * every round, so its whole warp leaves at once. */
static void leave_after(const struct cfg *cfg, const struct loop *loop) {
    struct ir *ir = cfg->ir;
    LLVMBasicBlockRef exit = only_exit(cfg, loop);
    if (!exit) return;
    value_list phis = {0}, originals = {0}, copies = {0};
    LLVMValueRef place = LLVMGetFirstInstruction(exit);
    for (; LLVMIsAPHINode(place); place = LLVMGetNextInstruction(place))
        if (word_count(place) && word_count(place) <= MOST_WORDS) LIST_PUSH(ir->arena, phis, place);
    ir_position_before(ir, place);
    LIST_EACH (phi, phis) {
        struct words words = trace_all(*phi);
        bool moved = false;
        for (struct word *word = words.each; word < words.each + words.count; word++) {
            if (!word->value || !ir_is_call_to(word->value, UNIT_LEAVE) ||
                !cfg_in(cfg, loop->contains, word->value))
                continue;
            size_t known = 0;
            while (known < originals.count && originals.items[known] != word->value) known++;
            if (known == originals.count) {
                LIST_PUSH(ir->arena, originals, word->value);
                LIST_PUSH(ir->arena, copies, LLVMInstructionClone(word->value));
                LLVMInsertIntoBuilder(ir->builder, copies.items[known]);
            }
            word->value = copies.items[known], moved = true;
        }
        if (moved)
            LLVMReplaceAllUsesWith(*phi,
                                   ir_bitcast(ir, build_vector(ir, &words), LLVMTypeOf(*phi)));
    }
}

/* An operand that was also loaded in the unit's layout, or NULL. It may have a twin for each side.
 */
static LLVMValueRef twin_of(LLVMValueRef conversion, bool is_left) {
    struct words words = trace_all(LLVMGetOperand(conversion, 0));
    LLVMValueRef twin = result_of(&words, MATRIX_TWIN);
    if (!twin) return NULL;
    return LLVMIsNull(LLVMGetOperand(twin, 2)) != is_left ? LLVMGetOperand(twin, 1)
                                                          : twin_of(twin, is_left);
}

void matrix_keep_layouts(struct ir *ir, LLVMValueRef function, const matrix_region *region) {
    struct scope scope = {cfg_build(ir, function), region};
    for (size_t i = scope.cfg->loops.count; i--;)
        if (may_carry_layout(&scope, &scope.cfg->loops.items[i]))
            leave_after(scope.cfg, &scope.cfg->loops.items[i]);
    value_list instructions = ir_instructions(ir, function);
    LIST_EACH (inst, instructions) {
        LLVMValueRef kept = NULL;
        if (ir_is_call_to(*inst, UNIT_ENTER))
            kept = enter(&scope, trace_all(LLVMGetOperand(*inst, 0)), *inst, 0);
        else if (ir_is_call_to(*inst, UNIT_LEFT) || ir_is_call_to(*inst, UNIT_RIGHT))
            kept = twin_of(*inst, ir_is_call_to(*inst, UNIT_LEFT));
        if (!kept) continue;
        edit_replace(*inst, kept);
    }
}
