/* Compiles portable code while a program runs, in a child process, so that no program links LLVM.
 */
#pragma once

#include "runtime/core/device.h"
#include "support/fatbin.h"

/* Where a caller's JIT options want results. Each pointer may be NULL; a size is the value of the
 * option, and becomes the bytes that were written. */
struct jit_log {
    char *errors, *notes;
    void **errors_size, **notes_size, **milliseconds;
};

/* Takes CUjit_option or cudaJitOption, which have the same numbers. */
cudaError_t jit_read_options(unsigned count, const void *options, void **values,
                             struct jit_log *log);
/* Links the inputs, which are bitcode or PTX, into one code object in the arena. */
cudaError_t jit_compile(struct arena *arena, fatbin_image_list inputs, const struct device *device,
                        struct jit_log *log, struct bytes *code);
/* The same for one kernel of one input of bitcode. Fails if the kernel needs its module. */
cudaError_t jit_compile_kernel(struct arena *arena, const struct fatbin_image *input,
                               const char *kernel, const struct device *device, struct bytes *code);
/* The variant of one kernel that overflow.h describes, from bitcode or PTX. */
cudaError_t jit_compile_overflowing(struct arena *arena, const struct fatbin_image *input,
                                    const char *kernel, const struct device *device,
                                    struct bytes *code);
/* Whether the code that it makes traps at a misaligned access. */
bool jit_checks_alignment(void);
/* Whether a variable such as CUDA_CACHE_DISABLE is a number other than 0. */
bool jit_variable_is_set(const char *name);
