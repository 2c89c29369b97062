// What the runtime says: through its log API, at each CARMINE_LOG, and of a missing function.
// RUN: CARMINE_TARGETS=gfx1030 nvcc -w %s -lcuda -o program
// RUN: export CARMINE_EMULATE=gfx1030
// RUN: ./program 2>&1 | FileCheck %s --implicit-check-not=carmine
// RUN: CARMINE_LOG=1 ./program 2>&1 | FileCheck %s --check-prefix=WHY --implicit-check-not=cudaSuccess
// RUN: CARMINE_LOG=2 ./program 2>&1 | FileCheck %s --check-prefix=TRACE
// CHECK: carmine: cudaGLSetGLDevice is not supported
// CHECK: carmine: cuMulticastCreate is not supported
// WHY: carmine: cudaSetDevice: cudaErrorInvalidDevice: there is no device 9 among 1
// TRACE: carmine: cudaThreadSynchronize: cudaSuccess
#include "../conformance/runtime/parts/driver.h"
#include "../harness/check.h"

#include <cuda_gl_interop.h>

static void count_message(void *count, cudaLogLevel, char *message, size_t length) {
    *static_cast<int *>(count) += strlen(message) == length;
}
static void count_for_driver(void *count, CUlogLevel, char *, size_t) {
    *static_cast<int *>(count) += 10;
}

static bool file_has(const char *text) {
    char line[200] = "";
    FILE *file = fopen("log", "r");
    CHECK(file && fgets(line, sizeof line, file));
    fclose(file);
    return strstr(line, text);
}

static void logs() {
    cudaLogsCallbackHandle first, second;
    unsigned start, same;
    int count = 0;
    char text[300];
    size_t size = sizeof text;
    MUST(cudaLogsRegisterCallback(count_message, &count, &first));
    MUST(cuLogsRegisterCallback(count_for_driver, &count, &second));
    MUST(cudaLogsCurrent(&start, 0));
    MUST(cuLogsCurrent(&same, 0));
    CHECK(start == same);
    cudaSetDevice(9);
    MUST(cudaLogsUnregisterCallback(first));
    MUST(cuLogsUnregisterCallback(second));
    cudaSetDevice(8);
    CHECK(count == 11);
    MUST(cudaLogsDumpToFile(&start, "log", 0));
    CHECK(file_has("device 9"));
    MUST(cudaLogsDumpToMemory(&same, text, &size, 0));
    CHECK(size == strlen(text) && strstr(text, "device 9") && strstr(text, "device 8"));
    cuInit(1);
    MUST(cuLogsDumpToFile(&start, "log", 0));
    CHECK(file_has("cuInit"));
    size = 80;
    MUST(cuLogsDumpToMemory(nullptr, text, &size, 0));
    CHECK(strncmp(text, "cuInit", 6) == 0);
}

int main() {
    MUST(cudaThreadSynchronize());
    logs();
    for (int i = 0; i < 2; i++) CHECK(cudaGLSetGLDevice(0) == cudaErrorNotSupported);
    CHECK(cuMulticastCreate(nullptr, nullptr) == CUDA_ERROR_NOT_SUPPORTED);
}
