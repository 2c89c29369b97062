/* An instruction runs as a few steps. Each is one call, whose function and arguments were chosen
 * when the instruction was planned, so that running it decides nothing anew. */
#pragma once

#include "emulator/isa/code.h"

/* An argument: the address `fixed`, or else `offset` bytes into the wave that runs. A zeroed one
 * is not used. */
struct place {
    const void *fixed;
    uint32_t offset;
};

enum { STEP_PLACES = 4 };

struct step {
    lane_function *compute; /* gets the places, then the wave's context */
    inst_handler *run;      /* when there is no `compute`: gets the wave, and the first place */
    struct place places[STEP_PLACES];
};

/* Plans a straight line of instructions, whose vector arithmetic is all under one EXEC. */
struct planner {
    void (*take)(struct planner *planner, const struct step *step);
    void *receiver;
    const struct isa_set *set;
    struct isa_code *code; /* which is locked, and keeps rows of constants; may be NULL */
    uint32_t mode;
    bool is_masked; /* some of the lanes that are computed may not be written */

    bool sees_signals; /* the current instruction */
    /* What earlier instructions have left. It starts zeroed. */
    struct operand carry;                  /* a lane mask that is also in SPARE_CARRY */
    uint64_t flushed[REGISTER_COUNT / 64]; /* a bit for each register that holds no denormal */
};

void isa_plan(struct planner *planner, const struct inst *inst);
/* False when the wave stops. */
bool isa_step_run(struct isa_wave *wave, const struct step *step);

/* Strings the steps together as host code, which lives as long as `code`. When none has stopped
 * the wave, it goes on to what `follow` gives, or `jump` if the wave's pc is no longer `next`. NULL
 * on a host for which that cannot be done. */
routine *isa_native_assemble(struct isa_code *code, const struct step *steps, size_t count,
                             uint32_t next, routine *(*follow)(struct isa_wave *),
                             routine *(*jump)(struct isa_wave *));
void isa_native_release(struct isa_code *code);
