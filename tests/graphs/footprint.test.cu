// A graph's memory counts as used from its first launch on, also when the graph itself frees it.
// An H200 prints the same.
// RUN: nvcc -arch=gfx1030 -Xcompiler -Wno-unused-result %s -o app
// RUN: CARMINE_EMULATE=gfx1030 ./app | FileCheck %s
#include <cstdio>

static void show(const char *when) {
    size_t used = -1;
    cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrUsedMemCurrent, &used);
    printf("%s: %zu MiB\n", when, used >> 20);
}

int main() {
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    void *memory;
    cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal);
    cudaMallocAsync(&memory, 32 << 20, cudaStreamPerThread);
    cudaFreeAsync(memory, cudaStreamPerThread);
    cudaStreamEndCapture(cudaStreamPerThread, &graph);
    cudaGraphInstantiate(&exec, graph);
    show("instantiated");
    // CHECK: instantiated: 0 MiB
    for (int i = 0; i < 2; i++) {
        cudaGraphLaunch(exec, cudaStreamPerThread);
        cudaDeviceSynchronize();
        show("launched");
    }
    // CHECK-COUNT-2: launched: 32 MiB
    cudaGraphExecDestroy(exec);
    cudaGraphDestroy(graph);
    cudaDeviceGraphMemTrim(0);
    show("trimmed");
    // CHECK-NEXT: trimmed: 0 MiB
}
