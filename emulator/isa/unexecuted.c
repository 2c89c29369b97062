/* Opcodes that are known by name only, so that a kernel which reaches one is told which. LLVM emits
 * none of them for compute, except through AMD's own intrinsics. */
#include "emulator/isa/set.h"

#define NAMED(name, format, gfx900, gfx942, gfx1030, gfx1100)                                      \
    {#name, format, {gfx900, gfx942, gfx1030, gfx1100}, .run = NULL},
static const struct opcode rows[] = {
#include "emulator/isa/unexecuted.def"
};
OPCODE_TABLE(isa_unexecuted_opcodes, rows);
