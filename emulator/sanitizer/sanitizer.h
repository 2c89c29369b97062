/* The checks that compute-sanitizer turns on. Each does nothing unless `settings` asks for it.
 * Unlike a fault, what they find does not stop the kernel, and is reported once for each place. */
#pragma once

#include "emulator/block.h"

/* For a new allocation from a pool, and for any that is freed or shared with another process. */
void sanitizer_track(struct allocation *allocation);
void sanitizer_untrack(struct allocation *allocation);
/* Either allocation may be NULL, for the host's own memory. */
void sanitizer_note_copy(struct allocation *target, uint64_t to, const struct allocation *source,
                         uint64_t from, uint64_t size);
/* The host calls that allocated it, if they were recorded. */
void sanitizer_describe_origin(FILE *stream, const struct allocation *allocation);
/* Reports memory that is still allocated, and that a runtime has marked as its user's. */
void sanitizer_report_leaks(void);
/* True the first time that it is asked about a pair of instructions. */
bool sanitizer_is_new(uint64_t pc, uint64_t other_pc);

/* These run without the lock, on the thread that runs the block. */
void sanitizer_observe(void *dispatch, void *wave, const struct isa_access *access);
void memcheck_observe(struct wave *wave, const struct isa_access *access);
/* After a trap: reports it and returns true if it was for a misaligned access. */
bool memcheck_take_trap(const struct wave *wave);
void initcheck_observe(struct wave *wave, const struct isa_access *access);
void racecheck_observe(struct wave *wave, const struct isa_access *access);
/* After a wave's turn: judges its last write, now that the value is known. */
void racecheck_settle(struct block *block);

#define EACH_LANE(lane, access)                                                                    \
    for (uint64_t left = (access)->lanes, lane; left && (lane = __builtin_ctzll(left), true);      \
         left &= left - 1)
