#include "codegen/progress/hazard.h"

#include "codegen/progress/divergence.h"
#include "codegen/progress/markers.h"

#include <string.h>

typedef bool instruction_test(struct ir *ir, LLVMValueRef inst);

static bool is_barrier(struct ir *ir, LLVMValueRef inst) {
    (void)ir;
    return marker_is_barrier(inst);
}

static bool stops_lane(struct ir *ir, LLVMValueRef inst) {
    return marker_is_barrier(inst) || marker_is_whole_warp(ir, inst);
}

/* What lanes can do from one side of a branch until they must wait for others. */
struct outlook {
    block_set
        stops; /* blocks with such a wait, and headers of loops with one that are re-entered */
    bool stops_anywhere;
    value_list writes;
};

/* The places of one kind of wait. */
struct waits {
    instruction_test *test;
    block_set blocks, loop_headers;
};

static struct waits find_waits(const struct cfg *cfg, instruction_test *test) {
    struct waits waits = {test, cfg_new_set(cfg), cfg_new_set(cfg)};
    for (unsigned block = 0; block < cfg->count; block++)
        IR_EACH_INSTRUCTION (inst, cfg->blocks[block].ref)
            waits.blocks[block] |= test(cfg->ir, inst);
    LIST_EACH (loop, cfg->loops)
        LIST_EACH (block, loop->blocks) waits.loop_headers[loop->header] |= waits.blocks[*block];
    return waits;
}

static bool may_write(LLVMValueRef inst) {
    if (LLVMIsACallInst(inst))
        return ir_callee(inst)
                   ? !LLVMIsDeclaration(ir_callee(inst)) && !marker_is_opaque(ir_callee(inst))
                   : !LLVMIsAInlineAsm(LLVMGetCalledValue(inst));
    return LLVMIsAStoreInst(inst) || LLVMIsAAtomicRMWInst(inst) || LLVMIsAAtomicCmpXchgInst(inst);
}

struct edge {
    unsigned from, to;
};

static struct outlook look_ahead(const struct cfg *cfg, const struct waits *waits,
                                 struct edge start, bool stop_at_loops) {
    struct outlook outlook = {.stops = cfg_new_set(cfg)};
    block_set seen = cfg_new_set(cfg);
    LIST(struct edge) open = {0};
    LIST_PUSH(cfg->ir->arena, open, start);
    while (open.count) {
        struct edge edge = open.items[--open.count];
        bool starts_round = stop_at_loops && edge.to <= edge.from && waits->loop_headers[edge.to];
        if (starts_round || waits->blocks[edge.to])
            outlook.stops_anywhere = outlook.stops[edge.to] = true;
        if (starts_round || seen[edge.to] || cfg->blocks[edge.to].is_doomed) continue;
        seen[edge.to] = true;
        IR_EACH_INSTRUCTION (inst, cfg->blocks[edge.to].ref) {
            if (waits->test(cfg->ir, inst)) break;
            if (may_write(inst)) LIST_PUSH(cfg->ir->arena, outlook.writes, inst);
        }
        if (waits->blocks[edge.to]) continue;
        LIST_EACH (next, cfg->blocks[edge.to].successors)
            LIST_PUSH(cfg->ir->arena, open, (struct edge){edge.to, *next});
    }
    return outlook;
}

/* Any volatile or atomic write may release a third thread that the spin waits for in turn. */
static bool may_signal(LLVMValueRef write, const struct spin *spin) {
    if (spin->signals.count) return edit_contains(spin->signals, write);
    if (!LLVMIsAStoreInst(write) || LLVMGetVolatile(write) || LLVMIsAtomic(write)) return true;
    LIST_EACH (poll, spin->polls)
        if (LLVMIsACallInst(*poll) || spin_base_of(*poll) == spin_base_of(write)) return true;
    return false;
}

/* One side of a divergent branch runs up to the join, while the other is switched off. */
struct parting {
    const struct cfg *cfg;
    struct edge running, waiting;
    block_list region; /* of the running side */
};

static bool starves(const struct parting *parting, const struct waits *waits, spin_list spins) {
    const struct cfg *cfg = parting->cfg;
    unsigned join = cfg->blocks[parting->running.from].join;
    block_set region = cfg_as_set(cfg, parting->region);
    LIST_EACH (spin, spins) {
        if (!region[spin->loop->header] || (join != NO_BLOCK && spin->loop->contains[join] &&
                                            spin->loop->contains[parting->running.from]))
            continue;
        struct outlook outlook = look_ahead(cfg, waits, parting->waiting, false);
        LIST_EACH (write, outlook.writes)
            if (!cfg_in(cfg, spin->loop->contains, *write) && may_signal(*write, spin)) return true;
    }
    return false;
}

static bool reads_after_wait(const struct parting *parting, const struct waits *waits,
                             LLVMValueRef base) {
    bool has_waited = false;
    LIST_EACH (block, parting->region)
        IR_EACH_INSTRUCTION (inst, parting->cfg->blocks[*block].ref) {
            has_waited |= waits->test(parting->cfg->ir, inst);
            if (has_waited && LLVMIsALoadInst(inst) && spin_base_of(inst) == base) return true;
        }
    return false;
}

static bool leaves_message(const struct parting *parting, const struct waits *waits,
                           value_list writes) {
    LIST_EACH (write, writes) {
        if (LLVMIsACallInst(*write)) continue;
        LLVMValueRef base = spin_base_of(*write);
        if (LLVMGetPointerAddressSpace(LLVMTypeOf(base)) == SPACE_SHARED ||
            reads_after_wait(parting, waits, base))
            return true;
    }
    return false;
}

static bool waits_apart(const struct parting *parting, const struct waits *waits) {
    const struct cfg *cfg = parting->cfg;
    bool waits_alone = false;
    LIST_EACH (block, parting->region) waits_alone |= waits->blocks[*block];
    if (!waits_alone) return false;
    struct outlook running = look_ahead(cfg, waits, parting->running, true);
    struct outlook waiting = look_ahead(cfg, waits, parting->waiting, true);
    /* Lanes that are about to exit are waited for too, so what they write must be seen. */
    if (!waiting.stops_anywhere) return leaves_message(parting, waits, waiting.writes);
    return memcmp(running.stops, waiting.stops, cfg->count) != 0;
}

struct survey {
    spin_list spins;
    struct waits barriers, meetings, either;
};

static unsigned hazards_of(const struct parting *parting, struct branch kind,
                           const struct survey *survey) {
    const struct cfg *cfg = parting->cfg;
    unsigned hazards = 0;
    /* Lanes wait for the rest of their own warp on NVIDIA too, but not for another warp. */
    const struct waits *stops = kind.parts_warps ? &survey->barriers : &survey->either;
    if (starves(parting, stops, survey->spins)) hazards |= HAZARD_SPIN;
    if (waits_apart(parting, &survey->barriers)) hazards |= HAZARD_BARRIER;
    if (divergence_is_certain(cfg->ir, cfg_condition(cfg, parting->running.from)) &&
        waits_apart(parting, &survey->meetings))
        hazards |= HAZARD_SPLIT_WARP;
    return hazards;
}

static unsigned hazards_of_branch(const struct cfg *cfg, unsigned branch, struct branch kind,
                                  const struct survey *survey) {
    unsigned hazards = 0;
    const struct block *block = &cfg->blocks[branch];
    LIST_EACH (running, block->successors) {
        struct parting parting = {
            cfg, {branch, *running}, {0}, cfg_reach(cfg, *running, block->join)};
        LIST_EACH (waiting, block->successors) {
            parting.waiting = (struct edge){branch, *waiting};
            if (waiting != running) hazards |= hazards_of(&parting, kind, survey);
        }
    }
    return hazards;
}

unsigned hazard_find(const struct cfg *cfg, spin_list spins) {
    struct survey survey = {spins, find_waits(cfg, is_barrier),
                            find_waits(cfg, marker_is_whole_warp), find_waits(cfg, stops_lane)};
    if (!spins.count && !memchr(survey.either.blocks, true, cfg->count)) return 0;
    const struct branch *branches = divergence_of_branches(cfg);
    unsigned hazards = 0;
    for (unsigned block = 0; block < cfg->count; block++)
        if (branches[block].diverges)
            hazards |= hazards_of_branch(cfg, block, branches[block], &survey);
    return hazards;
}
