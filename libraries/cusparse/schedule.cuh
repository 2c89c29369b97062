// Tasks that depend on earlier ones, in one launch. A warp takes a task and waits for those that it
// needs. Tasks are handed out in order, so those have always started.
#pragma once

#include "libraries/cusparse/structure.cuh"

// The next task to hand out, then whether each is done.
struct Schedule {
    Schedule(Workspace &workspace, int64_t tasks)
        : tasks(tasks), words(workspace.take<int>(tasks + 1)) {}

    template <class Body> cusparseStatus_t run(cudaStream_t stream, Body body) const {
        REQUIRE(tasks <= INT32_MAX, NOT_SUPPORTED);
        TRY(status_of(cudaMemsetAsync(words, 0, (tasks + 1) * sizeof *words, stream)));
        return for_each(stream, tasks * WARP, [body, words = words] __device__(int64_t thread) {
            const int lane = thread % WARP,
                      task = __shfl_sync(~0u, lane ? 0 : atomicAdd(words, 1), 0);
            body(task, lane);
            __threadfence();
            __syncwarp();
            if (lane == 0) atomicExch(words + 1 + task, 1);
        });
    }

    __device__ void wait_for(int64_t task) const {
        while (!static_cast<volatile int *>(words)[1 + task]) continue;
        __threadfence();
    }

    int64_t tasks;
    int *words;
};
