#include "emulator/isa/span.h"

#include "emulator/isa/bits.h"
#include "emulator/isa/decode.h"
#include "emulator/isa/wave.h"

enum { LONGEST_SPAN = 48, WORD_BITS = 64 };

struct register_set {
    uint64_t words[REGISTER_COUNT / WORD_BITS];
};

/* Returns whether the set already held any of them. */
static bool set_add(struct register_set *set, const struct operand *operand, bool adds) {
    bool held = false;
    for (unsigned reg = operand->reg; reg < operand->reg + operand->count; reg++) {
        held |= set->words[reg / WORD_BITS] >> reg % WORD_BITS & 1;
        set->words[reg / WORD_BITS] |= (uint64_t)adds << reg % WORD_BITS;
    }
    return held;
}

struct survey {
    struct span span;
    struct register_set touched, loading;
    bool has_new_exec;
};

static void note_operand(struct survey *survey, const struct operand *operand) {
    struct span *span = &survey->span;
    register_filter_add(&span->touched, operand->reg, operand->count);
    set_add(&survey->touched, operand, true);
    span->checked |= (uint64_t)set_add(&survey->loading, operand, false) << span->length;
}

static bool writes_exec(const struct inst *inst) {
    static const struct operand exec = {.reg = EXEC, .count = 2};
    return operands_overlap(&inst->dst, &exec) || operands_overlap(&inst->mask_dst, &exec) ||
           (inst->opcode && inst->opcode->flags & WRITES_EXEC);
}

static void add_instruction(struct survey *survey, const struct inst *inst) {
    struct span *span = &survey->span;
    for (const struct inst *part = inst; part; part = part->pair) {
        for (int i = 0; i < SOURCE_LIMIT; i++)
            if (part->src[i].count) note_operand(survey, &part->src[i]);
        if (part->dst.count) note_operand(survey, &part->dst);
        if (part->mask_dst.count) note_operand(survey, &part->mask_dst);
    }
    if (inst->class == ISA_CLASS_LDS || inst->class == ISA_CLASS_MEMORY ||
        inst->class == ISA_CLASS_SCALAR_MEMORY)
        set_add(&survey->loading, &inst->dst, true);
    survey->has_new_exec |= writes_exec(inst);
    span->addresses.scalar |= inst->addresses.scalar & ~span->written.scalar;
    span->addresses.vector |= inst->addresses.vector & ~span->written.vector;
    span->written.scalar |= inst->written.scalar;
    span->written.vector |= inst->written.vector;
    span->ends.sgprs = GREATER(span->ends.sgprs, inst->ends.sgprs);
    span->ends.vgprs = GREATER(span->ends.vgprs, inst->ends.vgprs);
    span->ends.agprs = GREATER(span->ends.agprs, inst->ends.agprs);
    span->executed[inst->class]++;
    span->length++;
    span->next = inst->next;
}

static void list_registers(struct arena *arena, struct survey *survey) {
    uint16_t registers[REGISTER_COUNT];
    unsigned count = 0;
    for (unsigned word = 0; word < ARRAY_COUNT(survey->touched.words); word++)
        EACH_LANE(bit, survey->touched.words[word]) registers[count++] = word * WORD_BITS + bit;
    survey->span.register_count = count;
    survey->span.registers = (const uint16_t *)arena_copy(arena, registers, count * 2);
}

static struct span *survey_span(struct isa_code *code, const struct isa_wave *wave) {
    struct survey survey = {.span = {.mode = wave->context.mode & ~MODE_GPR_INDEX,
                                     .first = wave->pc,
                                     .next = wave->pc}};
    while (survey.span.length < LONGEST_SPAN) {
        const struct inst *inst = isa_decode(code, survey.span.next, wave->size);
        if (survey.has_new_exec && inst->class == ISA_CLASS_VECTOR) break;
        add_instruction(&survey, inst);
        if (inst->refusal || (inst->opcode->is_control && inst->run != isa_run_hint)) break;
    }
    list_registers(&code->arena, &survey);
    return memcpy(isa_code_allocate_lines(code, sizeof survey.span), &survey.span,
                  sizeof survey.span);
}

struct span *isa_span_create(struct isa_code *code, const struct isa_wave *wave) {
    span_slot *slot = &wave->spans[wave->pc];
    pthread_mutex_lock(&code->lock);
    if (!*slot) *slot = survey_span(code, wave);
    pthread_mutex_unlock(&code->lock);
    return *slot;
}

static void keep_step(struct planner *planner, const struct step *step) {
    struct isa_code *code = planner->code;
    LIST_PUSH(&code->arena, code->steps, *step);
}

static bool check_alone(struct isa_wave *wave, const struct inst *inst) {
    return isa_hazard_check(wave, inst);
}

static routine *plan_version(struct isa_code *code, const struct isa_wave *wave, struct span *span,
                             bool is_masked) {
    struct planner planner = {keep_step, .set = code->set, .code = code, .mode = span->mode,
                              .is_masked = is_masked};
    code->steps.count = 0;
    for (uint32_t i = 0, index = span->first; i < span->length; i++) {
        const struct inst *inst = isa_decode(code, index, wave->size);
        if (span->checked >> i & 1)
            keep_step(&planner, &(struct step){.run = check_alone, .places = {{inst, 0}}});
        isa_plan(&planner, inst);
        index = inst->next;
    }
    const size_t count = code->steps.count;
    routine *native = code->set->host == HOST_PORTABLE
                          ? NULL
                          : isa_native_assemble(code, code->steps.items, count, span->next,
                                                isa_wave_follow, isa_wave_jump);
    if (native) return native;
    const void *copy = arena_copy(&code->arena, code->steps.items, count * sizeof(struct step));
    span->steps[is_masked] = (struct step_list){copy, count};
    return isa_wave_run_steps;
}

void isa_span_plan(struct isa_code *code, const struct isa_wave *wave, struct span *span,
                   bool is_masked) {
    pthread_mutex_lock(&code->lock);
    if (!span->entries[is_masked])
        span->entries[is_masked] = plan_version(code, wave, span, is_masked);
    pthread_mutex_unlock(&code->lock);
}
