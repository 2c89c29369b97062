/* The loop that runs a wave, and the ways out of it. */
#include "emulator/isa/wave.h"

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

static inline bool needs_check(const struct isa_wave *wave, const struct inst *inst) {
    uint64_t watched = (inst->touched.scalar & wave->watched.scalar) |
                       (inst->touched.vector & wave->watched.vector);
    return watched | ((wave->counts.all - inst->ends.all) & 0x8000800080008000);
}

static enum isa_stop run(struct isa_wave *wave, struct isa_core *core, unsigned budget) {
    struct isa_code *code = wave->dispatch->code;
    inst_slot *decoded = code->decoded[wave->size == 64];
    size_t pc = wave->pc;
    for (int64_t left = budget;; left--) {
        const struct inst *inst = atomic_load_explicit(&decoded[pc], memory_order_acquire);
        if (__builtin_expect(!inst, 0)) inst = isa_code_decode(code, pc, wave->size);
        if (needs_check(wave, inst) && !(inst = isa_hazard_check(wave, inst))) return ISA_FAULT;
        wave->pc = pc = inst->next;
        core->executed[inst->class]++;
        if (!inst->run(wave, inst)) return wave->stop;
        wave->written.scalar |= inst->written.scalar;
        wave->written.vector |= inst->written.vector;
        /* Asking the class keeps the next fetch from waiting for `wave->pc` to be read back. */
        if (inst->class != ISA_CLASS_BRANCH || wave->pc == pc) continue;
        if (left <= 1) return ISA_BUDGET;
        pc = wave->pc;
    }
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

static uint64_t hash_words(uint64_t hash, const uint32_t *words, unsigned count) {
    for (unsigned i = 0; i < count; i += 2) {
        hash = (hash ^ words[i] ^ (uint64_t)words[i + 1] << 32) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 29;
    }
    return hash;
}

uint64_t isa_wave_hash(const struct isa_wave *wave) {
    uint64_t hash = hash_words(wave->mode, wave->s, VGPR);
    for (unsigned i = 0; i < wave->counts.vgprs; i++)
        hash = hash_words(hash, wave->v[i], wave->size);
    for (unsigned i = 0; i < wave->counts.agprs; i++)
        hash = hash_words(hash, wave->v[AGPR - VGPR + i], wave->size);
    return hash;
}
