// Memory that is not a whole number of pages can be shared, though each ROCr wants another size.
// RUN: CARMINE_TARGETS=gfx1030 nvcc -w %s -o sharing
// RUN: for rocr in 5.2 6.3; do CARMINE_EMULATE=gfx1030 CARMINE_EMULATE_ROCR=$rocr ./sharing; done
#include "../conformance/runtime/parts/report.h"
#include "../harness/check.h"

#include <sys/wait.h>
#include <unistd.h>

int main() {
    cudaIpcMemHandle_t handle;
    int ends[2], status, *values;
    CHECK(pipe(ends) == 0);
    if (fork() == 0) {
        close(ends[1]);
        CHECK(read(ends[0], &handle, sizeof handle) == sizeof handle);
        MUST(cudaIpcOpenMemHandle(reinterpret_cast<void **>(&values), handle,
                                  cudaIpcMemLazyEnablePeerAccess));
        return fetch(values + 2);
    }
    MUST(cudaIpcGetMemHandle(&handle, device_copy({5, 6, 7})));
    CHECK(write(ends[1], &handle, sizeof handle) == sizeof handle);
    CHECK(wait(&status) > 0 && WEXITSTATUS(status) == 7);
}
