// An executable graph that holds both memory and a user object is destroyed while it runs.
// RUN: timeout 100 %S/../runtime/parts/run-reporting %s
#include "report.h"

#include <atomic>
#include <unistd.h>

static std::atomic<bool> has_run, is_destroyed, was_early;

static void dawdle(void *) {
    usleep(100000);
    has_run = true;
}

static void note_destruction(void *) {
    was_early = !has_run;
    is_destroyed = true;
}

int main() {
    auto stream = MADE(cudaStream_t, cudaStreamCreate);
    int *result = device_zeros<int>(1), *scratch;
    cudaGraph_t graph;
    MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    MUST(cudaMallocAsync(&scratch, 4, stream));
    MUST(cudaLaunchHostFunc(stream, dawdle, nullptr));
    MUST(cudaMemsetAsync(scratch, 0, 4, stream));
    append<<<1, 1, 0, stream>>>(scratch, 7);
    MUST(cudaMemcpyAsync(result, scratch, 4, cudaMemcpyDefault, stream));
    MUST(cudaFreeAsync(scratch, stream));
    MUST(cudaStreamEndCapture(stream, &graph));
    auto object = MADE(cudaUserObject_t, cudaUserObjectCreate, nullptr, note_destruction, 1,
                       cudaUserObjectNoDestructorSync);
    MUST(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
    auto exec = MADE(cudaGraphExec_t, cudaGraphInstantiateWithFlags, graph, 0);
    MUST(cudaGraphDestroy(graph));
    MUST(cudaGraphLaunch(exec, stream));
    MUST(cudaGraphExecDestroy(exec));
    while (!is_destroyed) MUST(cudaDeviceSynchronize());
    FACT(!was_early);
    VALUE(fetch(result));
}

// CHECK: fetch(result) = 7
