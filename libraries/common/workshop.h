/* A temporary folder in which the toolkit's programs run, so that no user's program links LLVM.
 * NVRTC and nvJitLink both use it. A function that returns false has written why in the log. */
#pragma once

#include "support/cuda_arch.h"
#include "support/file.h"
#include "support/words.h"

struct workshop {
    struct arena *arena; /* holds the log and what is read */
    const char *log;     /* never NULL */
    const char *folder;
};

/* Adds a line. Returns false. */
bool workshop_log(struct workshop *shop, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
bool workshop_open(struct workshop *shop);
/* Removes the folder with all that is in it. */
void workshop_close(struct workshop *shop);
const char *workshop_path(struct workshop *shop, const char *name);
/* Makes the folders that `name` needs. */
bool workshop_write(struct workshop *shop, const char *name, struct bytes contents);
/* Runs a program of the toolkit that writes the file `output`, and reads that. */
bool workshop_run(struct workshop *shop, const char *program, string_list arguments,
                  const char *output, struct bytes *contents);
/* Joins files of portable code into the text that stands for PTX, with its zero byte. */
bool workshop_make_ptx(struct workshop *shop, string_list inputs, struct bytes *ptx);
/* What stands for a cubin of that PTX: a fat binary with code for each GPU that `arch` means. */
bool workshop_make_cubin(struct workshop *shop, const char *arch, bool relocatable,
                         struct bytes *cubin);

/* Whether nvcc would take it: compute_86, sm_90a, gfx942. */
bool workshop_reads_arch(const char *name, struct arch *arch);
