/* What a node does. A description borrows what it points to; work_copy makes one that owns it. */
#pragma once

#include "include/cuda.h"
#include "runtime/core/command.h"

struct work {
    enum cudaGraphNodeType type;
    struct context *context; /* where it must run, or NULL for anywhere */
    struct command command;
    cudaLaunchAttribute *attributes; /* of a kernel */
    size_t attribute_count;
    struct graph *child;
    struct graph_memory *memory;
    struct condition *condition;
    /* As the user gave them, to be given back. */
    enum { STATED_NOWHERE, STATED_BY_RUNTIME, STATED_BY_DRIVER } stated;
    union {
        struct cudaMemcpy3DParms runtime_copy;
        CUDA_MEMCPY3D driver_copy;
        struct cudaMemsetParams fill;
    };
};

/* The copy of a launch has both `arguments` and `packed`. On failure `*copy` owns nothing. */
cudaError_t work_copy(struct work *copy, const struct work *work);
void work_release(struct work *work);
/* Keeps the attributes of a kernel. */
cudaError_t work_replace(struct work *work, const struct work *model);

/* Each checks what it is given. */
cudaError_t work_of_command(const struct command *command, struct work *work);
cudaError_t work_of_kernel(const struct cudaKernelNodeParams *params, struct context *context,
                           struct work *work);
cudaError_t work_of_copy(struct copy copy, enum cudaMemcpyKind kind, struct work *work);
cudaError_t work_of_fill(const struct cudaMemsetParams *params, struct work *work);
cudaError_t work_of_host(const struct cudaHostNodeParams *params, struct work *work);
cudaError_t work_of_event(enum command_kind kind, cudaEvent_t event, struct work *work);
cudaError_t work_of_child(cudaGraph_t child, struct work *work);

/* Fails when the kernel or the event has been destroyed since. */
cudaError_t work_check_alive(const struct work *work);
/* The kernel as its library knows it; NULL when only the driver API has named its function. */
const struct kernel *work_kernel(const struct work *work);
