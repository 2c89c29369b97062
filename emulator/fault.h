/* Reports what went wrong in a kernel, then fails as ROCr does: through the system event handler
 * for a page fault, and through the queue's callback for all else. */
#pragma once

#include "emulator/block.h"

/* `stop` is ISA_FAULT or ISA_TRAP. */
void fault_raise(const struct wave *wave, enum isa_stop stop);
void fault_raise_deadlock(const struct dispatch *dispatch);
/* Says where the waves are, and lets them go on. */
void fault_warn_of_hang(const struct dispatch *dispatch);

/* A report's lines for the thread, counted through its block, and for the instruction and source.
 */
void fault_describe_thread(FILE *stream, const struct block *block, unsigned thread);
void fault_describe_instruction(FILE *stream, const struct dispatch *dispatch, uint64_t pc,
                                const char *mnemonic);
/* The kernel's line, then both of the above. `lane` is -1 for the whole wave. */
void fault_describe_site(FILE *stream, const struct wave *wave, int lane, uint64_t pc,
                         const char *mnemonic);
/* "read", "write" or "atomic". */
const char *fault_access_name(unsigned rights);
/* Only reports an access that is at fault. */
void fault_report_memory(const struct wave *wave, const struct isa_fault *fault);
