/* Setting up this process's environment so that the programs it starts run on the emulator. */
#pragma once

#include "support/diag.h"

/* The GPUs that the environment already asks to emulate, or NULL. */
const char *emulation_requested(void);
/* An emulated GPU that `program` has code for, or else the default one. */
const char *emulation_choose_gpu(struct arena *arena, const char *program);
/* `gpus` is a list with commas. Also makes programs that link to ROCr load the emulator. */
bool emulation_enable(struct arena *arena, struct diag *diag, const char *gpus);
/* Says why `program` did not start, going by errno, and returns the status that a shell would. */
int emulation_cannot_start(const char *program);
