/* The loop that runs a wave, and the ways out of it. */
#include "emulator/isa/wave.h"

#include "emulator/isa/decode.h"
#include "emulator/isa/span.h"

#include <fenv.h>
#include <stdarg.h>
#include <stdio.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

const char *const isa_class_names[ISA_CLASS_COUNT] = {
    [ISA_CLASS_VECTOR] = "vector",
    [ISA_CLASS_SCALAR] = "scalar",
    [ISA_CLASS_LDS] = "lds",
    [ISA_CLASS_MEMORY] = "memory",
    [ISA_CLASS_SCALAR_MEMORY] = "scalar_memory",
    [ISA_CLASS_BRANCH] = "branch",
    [ISA_CLASS_MATRIX] = "matrix",
    [ISA_CLASS_CONTROL] = "control",
};

bool isa_wave_stop(struct isa_wave *wave, const struct inst *inst, enum isa_stop stop) {
    uint64_t exec = wave_mask(wave, EXEC);
    wave->stop = stop;
    wave->event.fault.pc = wave_address(wave, inst->index);
    wave->event.fault.mnemonic = inst->mnemonic;
    wave->event.fault.lane = exec ? __builtin_ctzll(exec) : -1;
    return false;
}

bool isa_wave_fault(struct isa_wave *wave, const struct inst *inst, enum isa_fault_kind kind,
                    int lane, const char *format, ...) {
    struct isa_fault *fault = &wave->event.fault;
    *fault = (struct isa_fault){.kind = kind};
    isa_wave_stop(wave, inst, ISA_FAULT);
    fault->lane = lane;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->detail, sizeof fault->detail, format, arguments);
    va_end(arguments);
    wave->pc = inst->index;
    return false;
}

static bool has_all_arrived(const struct isa_wave *wave, const struct span *span) {
    uint64_t pending = 0;
    for (uint32_t i = 0; i < span->register_count; i++)
        pending |= exceeds(wave->ready_at[span->registers[i]].all, wave->retired.all);
    return !pending;
}

#define INLINE static inline __attribute__((always_inline))

INLINE bool passes_checks(const struct isa_wave *wave, const struct span *span) {
    const struct register_filter *awaited = wave->awaited;
    if (exceeds(span->ends.all, wave->counts.all) | (span->mode ^ wave->context.mode) |
        !wave_has_set(wave, span->addresses))
        return false;
    uint64_t scalar = awaited[0].scalar | awaited[1].scalar | awaited[2].scalar;
    uint64_t vector = awaited[0].vector | awaited[1].vector | awaited[2].vector;
    return !((span->touched.scalar & scalar) | (span->touched.vector & vector)) ||
           has_all_arrived(wave, span);
}

/* NULL when it has not been planned for the wave's EXEC. */
INLINE routine *enter(struct isa_wave *restrict wave, const struct span *restrict span) {
    routine *entry =
        atomic_load_explicit(&span->entries[wave_note_exec(wave)], memory_order_acquire);
    if (!entry) return NULL;
    wave->span = span;
    wave->pc = wave->fall_through = span->next;
    wave->budget -= span->length;
    wave->written.scalar |= span->written.scalar;
    wave->written.vector |= span->written.vector;
    for (int class = 0; class < ISA_CLASS_COUNT; class++)
        wave->executed[class] += span->executed[class];
    return entry;
}

static bool leave(struct isa_wave *wave) {
    (void)wave;
    return true;
}

INLINE routine *enter_next(struct isa_wave *wave) {
    const struct span *span = atomic_load_explicit(&wave->spans[wave->pc], memory_order_acquire);
    routine *entry = span && passes_checks(wave, span) ? enter(wave, span) : NULL;
    return entry ? entry : leave;
}

routine *isa_wave_follow(struct isa_wave *wave) { return enter_next(wave); }
routine *isa_wave_jump(struct isa_wave *wave) {
    return wave->budget > 0 ? enter_next(wave) : leave;
}

bool isa_wave_run_steps(struct isa_wave *wave) {
    const struct step_list *steps = &wave->span->steps[wave_note_exec(wave)];
    LIST_EACH (step, *steps)
        if (!isa_step_run(wave, step)) return false;
    return true;
}

static bool run_one_by_one(struct isa_wave *wave, const struct span *span) {
    struct inst *const *decoded = wave->dispatch->code->decoded[wave->size == 64];
    for (uint32_t i = 0; i < span->length; i++) {
        const struct inst *inst = isa_hazard_check(wave, decoded[wave->pc]);
        if (!inst) return false;
        wave->pc = wave->fall_through = inst->next;
        wave->budget--;
        wave->executed[inst->class]++;
        if (!inst->run(wave, inst)) return false;
        wave->written.scalar |= inst->written.scalar;
        wave->written.vector |= inst->written.vector;
    }
    return true;
}

static bool run_spans(struct isa_wave *wave) {
    struct isa_code *code = wave->dispatch->code;
    struct span *span = atomic_load_explicit(&wave->spans[wave->pc], memory_order_acquire);
    if (!span) span = isa_span_create(code, wave);
    if (!passes_checks(wave, span)) return run_one_by_one(wave, span);
    routine *entry;
    while (!(entry = enter(wave, span))) isa_span_plan(code, wave, span, wave_note_exec(wave));
    return entry(wave);
}

static enum isa_stop run(struct isa_wave *wave, struct isa_core *core, unsigned budget) {
    wave->budget = budget;
    wave->stop = ISA_BUDGET;
    while (run_spans(wave) && (wave->budget > 0 || wave->pc == wave->fall_through)) continue;
    for (int class = 0; class < ISA_CLASS_COUNT; class++)
        core->executed[class] += wave->executed[class];
    memset(wave->executed, 0, sizeof wave->executed);
    return wave->stop;
}

/* The thread may have inherited flush-to-zero or a rounding mode from the program. */
enum isa_stop isa_wave_run(struct isa_wave *wave, struct isa_core *core, unsigned budget) {
    wave->core = core;
#ifdef __x86_64__
    unsigned saved = _mm_getcsr();
    if ((saved & ~_MM_EXCEPT_MASK) == _MM_MASK_MASK) return run(wave, core, budget);
#endif
    fenv_t environment;
    fegetenv(&environment);
    fesetenv(FE_DFL_ENV);
    enum isa_stop stop = run(wave, core, budget);
    fesetenv(&environment);
    return stop;
}

const struct isa_event *isa_wave_event(const struct isa_wave *wave) { return &wave->event; }
uint64_t isa_wave_pc(const struct isa_wave *wave) { return wave_address(wave, wave->pc); }
uint64_t isa_wave_exec(const struct isa_wave *wave) { return wave_mask(wave, EXEC); }

enum { HASH_CHAINS = 4 }; /* which the host works on at once */

INLINE uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

INLINE void hash_words(uint64_t chains[HASH_CHAINS], const uint32_t *words, unsigned count) {
    for (const uint32_t *end = words + count; words < end;)
#pragma GCC unroll 4
        for (int i = 0; i < HASH_CHAINS; i++, words += 2)
            chains[i] = mix(chains[i], words[0] | (uint64_t)words[1] << 32);
}

uint64_t isa_wave_hash(const struct isa_wave *wave) {
    uint64_t chains[HASH_CHAINS] = {wave->context.mode};
    hash_words(chains, wave->s, VGPR);
    for (unsigned i = 0; i < wave->counts.vgprs; i++) hash_words(chains, wave->v[i], wave->size);
    for (unsigned i = 0; i < wave->counts.agprs; i++)
        hash_words(chains, wave->v[AGPR - VGPR + i], wave->size);
    return mix(mix(mix(mix(0, chains[0]), chains[1]), chains[2]), chains[3]);
}
