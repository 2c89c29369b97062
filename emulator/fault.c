#include "emulator/fault.h"

#include "emulator/source.h"

#include <inttypes.h>

enum { ADDRESS_BITS = 48, LLVM_TRAP = 2, PLACES_SHOWN = 12 };

static unsigned first_thread(const struct wave *wave) {
    return wave->index * isa_wave_size(&wave->block->dispatch->isa);
}

void fault_describe_thread(FILE *stream, const struct block *block, unsigned thread) {
    const uint32_t *shape = block->shape, *id = block->id;
    fprintf(stream, "    thread       (%u,%u,%u) of block (%u,%u,%u)\n", thread % shape[0],
            thread / shape[0] % shape[1], thread / shape[0] / shape[1], id[0], id[1], id[2]);
}

void fault_describe_instruction(FILE *stream, const struct dispatch *dispatch, uint64_t pc,
                                const char *mnemonic) {
    const struct program *program = dispatch->kernel->program;
    uint64_t offset;
    const char *function = program_function_at(program, pc, &offset);
    fprintf(stream, "    instruction  %s%sat ", mnemonic, *mnemonic ? " " : "");
    if (!function) {
        fprintf(stream, "0x%" PRIx64 ", outside every function\n", pc);
        return;
    }
    fprintf(stream, "0x%" PRIx64 " in the code object, %s+0x%" PRIx64 "\n",
            pc - program->image->base, function, offset);
    source_print_device_frames(stream, program, pc);
}

void fault_describe_site(FILE *stream, const struct wave *wave, int lane, uint64_t pc,
                         const char *mnemonic) {
    uint64_t active = isa_wave_exec(wave->isa);
    if (lane < 0) lane = active ? __builtin_ctzll(active) : 0;
    dispatch_describe(stream, wave->block->dispatch);
    fault_describe_thread(stream, wave->block, first_thread(wave) + lane);
    fault_describe_instruction(stream, wave->block->dispatch, pc, mnemonic);
}

const char *fault_access_name(unsigned rights) {
    return rights == ISA_READ ? "read" : rights == ISA_WRITE ? "write" : "atomic";
}

static const char *memory_problem(const struct isa_fault *fault) {
    if (fault->kind == ISA_FAULT_MISALIGNED) return "misaligned";
    if (fault->kind == ISA_FAULT_OVERRUN) return "out-of-bounds";
    const struct allocation *allocation = allocation_overlapping(fault->address, 1);
    if (allocation && allocation->is_freed) return "use-after-free";
    if (allocation && fault->size <= allocation->base + allocation->size - fault->address)
        return "forbidden";
    return "out-of-bounds";
}

static void describe_memory(FILE *stream, const struct dispatch *dispatch,
                            const struct isa_fault *fault) {
    const struct allocation *allocation = allocation_find(fault->address);
    if (fault->space == ISA_LDS)
        fprintf(stream, "The block has %u bytes of shared memory, of which %u are static\n",
                dispatch->isa.lds_size, symbol_descriptor(dispatch->kernel)->group_size);
    else if (fault->space == ISA_SCRATCH)
        fprintf(stream, "The thread has %u bytes of stack%s\n", dispatch->isa.scratch_size,
                dispatch->kernel->kernel->uses_dynamic_stack ? "; cudaLimitStackSize can raise that"
                                                             : "");
    else
        allocation_describe_address(stream, fault->address);
    if (fault->space == ISA_GLOBAL && allocation &&
        !(allocation->writers & agent_bit(dispatch->gpu)))
        fprintf(stream, "This GPU has not been allowed to %s it\n",
                allocation->readers & agent_bit(dispatch->gpu) ? "write" : "access");
}

void fault_report_memory(const struct wave *wave, const struct isa_fault *fault) {
    static const char *const spaces[] = {
        [ISA_GLOBAL] = "global", [ISA_LDS] = "shared", [ISA_SCRATCH] = "local"};
    const struct dispatch *dispatch = wave->block->dispatch;
    struct report report;
    report_begin(&report, "%s %s %s of %u byte%s at 0x%" PRIx64, memory_problem(fault),
                 spaces[fault->space], fault_access_name(fault->rights), fault->size,
                 fault->size == 1 ? "" : "s", fault->address);
    fault_describe_site(report.stream, wave, fault->lane, fault->pc, fault->mnemonic);
    describe_memory(report.stream, dispatch, fault);
    report_end(&report);
}

static void raise_memory_fault(const struct wave *wave, const struct isa_fault *fault) {
    const struct dispatch *dispatch = wave->block->dispatch;
    fault_report_memory(wave, fault);
    if (fault->kind != ISA_FAULT_UNMAPPED || fault->address >> ADDRESS_BITS) {
        queue_fail(dispatch->packet->queue, HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION);
        return;
    }
    const struct allocation *allocation = allocation_find(fault->address);
    bool is_read_only =
        allocation && (allocation->readers & ~allocation->writers & agent_bit(dispatch->gpu));
    queues_stop_on(dispatch->gpu);
    events_post_page_fault(dispatch->gpu, fault->address,
                           is_read_only ? HSA_AMD_MEMORY_FAULT_READ_ONLY
                                        : HSA_AMD_MEMORY_FAULT_PAGE_NOT_PRESENT);
}

void fault_raise(const struct wave *wave, enum isa_stop stop) {
    static const char *const headlines[] = {
        [ISA_FAULT_INSTRUCTION] = "cannot execute an instruction",
        [ISA_FAULT_PC] = "a jump left the code",
        [ISA_FAULT_REGISTER_COUNT] = "a register beyond the kernel's count",
        [ISA_FAULT_UNSET_REGISTER] = "use of a value that nothing has set",
        [ISA_FAULT_MISSING_WAIT] = "a missing wait",
    };
    const struct isa_event *event = isa_wave_event(wave->isa);
    const struct isa_fault *fault = &event->fault;
    struct report report;
    if (stop == ISA_TRAP && event->code == LLVM_TRAP) {
        report_begin(&report, "the kernel trapped");
    } else if (stop == ISA_TRAP) {
        report_begin(&report, "the kernel trapped with code %u", event->code);
    } else if (fault->kind < ARRAY_COUNT(headlines) && headlines[fault->kind]) {
        report_begin(&report, "%s: %s", headlines[fault->kind], fault->detail);
    } else {
        raise_memory_fault(wave, fault);
        return;
    }
    fault_describe_site(report.stream, wave, fault->lane, fault->pc, fault->mnemonic);
    report_end(&report);
    queue_fail(wave->block->dispatch->packet->queue, stop == ISA_TRAP
                                                         ? HSA_STATUS_ERROR_EXCEPTION
                                                         : HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION);
}

/* The waves that wait at one instruction. */
struct place {
    const struct wave *first;
    unsigned count;
};

static bool wait_alike(const struct wave *a, const struct wave *b) {
    return a->state == b->state && isa_wave_pc(a->isa) == isa_wave_pc(b->isa);
}

static void describe_place(FILE *stream, const struct place *place) {
    const struct wave *wave = place->first;
    const bool at_barrier = wave->state == WAVE_AT_BARRIER;
    const uint64_t active = isa_wave_exec(wave->isa);
    fprintf(stream, "%u wave%s %s, such as:\n", place->count, place->count == 1 ? " is" : "s are",
            at_barrier                  ? "waiting at a barrier"
            : wave->state == WAVE_READY ? "running"
                                        : "spinning");
    fault_describe_thread(stream, wave->block,
                          first_thread(wave) + (active ? __builtin_ctzll(active) : 0));
    fault_describe_instruction(stream, wave->block->dispatch,
                               isa_wave_pc(wave->isa) - (at_barrier ? 4 : 0),
                               at_barrier ? "s_barrier" : "");
}

static void describe_waiting_waves(FILE *stream, const struct dispatch *dispatch) {
    struct place places[PLACES_SHOWN];
    unsigned place_count = 0, elsewhere = 0;
    for (const struct block *block = TAILQ_FIRST(&dispatch->paused); block;
         block = TAILQ_NEXT(block, link)) {
        for (const struct wave *wave = block->waves; wave < block->waves + block->wave_count;
             wave++) {
            if (wave->state == WAVE_ENDED) continue;
            unsigned i = 0;
            while (i < place_count && !wait_alike(places[i].first, wave)) i++;
            if (i == PLACES_SHOWN) {
                elsewhere++;
                continue;
            }
            if (i == place_count) places[place_count++] = (struct place){wave, 0};
            if (block->number < places[i].first->block->number) places[i].first = wave;
            places[i].count++;
        }
    }
    for (unsigned i = 0; i < place_count; i++) describe_place(stream, &places[i]);
    if (elsewhere) fprintf(stream, "%u more waves wait elsewhere\n", elsewhere);
}

void fault_raise_deadlock(const struct dispatch *dispatch) {
    struct report report;
    report_begin(&report, "deadlock: no wave can go on, and the host is waiting");
    dispatch_describe(report.stream, dispatch);
    describe_waiting_waves(report.stream, dispatch);
    if (dispatch->next_block < dispatch->block_count)
        fprintf(report.stream,
                "%" PRIu64 " of the %" PRIu64
                " blocks cannot start until one of the %u resident blocks ends\n",
                dispatch->block_count - dispatch->next_block, dispatch->block_count,
                dispatch->paused_count);
    report_end(&report);
    queue_fail(dispatch->packet->queue, HSA_STATUS_ERROR_EXCEPTION);
}

void fault_warn_of_hang(const struct dispatch *dispatch) {
    flockfile(stderr);
    report_note("a kernel may have hung: it is running, but has long written nothing");
    dispatch_describe(stderr, dispatch);
    describe_waiting_waves(stderr, dispatch);
    funlockfile(stderr);
}
