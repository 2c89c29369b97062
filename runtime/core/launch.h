/* Kernel launches, as commands. */
#pragma once

#include "runtime/core/function.h"
#include "runtime/core/stream.h"

struct launch {
    struct function *function;
    dim3 grid, block;
    size_t shared_size;
    bool is_cooperative;
    /* One of these: the address of each argument, or all of them as the kernel lays them out. */
    void **arguments;
    const void *packed;
    struct block *staging;                 /* kept until a built-in kernel is done */
    size_t staged_size;                    /* the bytes of it that the kernel moves */
    uint64_t nested_writer, thread_errors; /* nested.c sets them for a kernel that can launch */
};

/* Applies one of CUDA's launch attributes, or refuses it. An event that it names is to be recorded
 * after the launch. */
cudaError_t launch_set_attribute(struct launch *launch, const cudaLaunchAttribute *attribute,
                                 cudaEvent_t *event);
/* Also makes the variant that it needs if its shared memory overflows. */
cudaError_t launch_check(const struct launch *launch);
/* Writes function->code->explicit_size bytes. */
void launch_pack(const struct launch *launch, void *packed);
cudaError_t launch_run(struct stream *stream, const struct launch *launch);
