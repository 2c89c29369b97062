// Makes each kind of call many times inside `measured`, in bursts that never have to wait. Prints
// its name and count, and has callgrind write a profile for it.
// usage: runtime_calls [CALL...]
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <valgrind/callgrind.h>

enum { BURST = 100, BURSTS = 3, COPY_SIZE = 64 };

static cudaStream_t stream;
static cudaEvent_t event;
static char *device, *pinned, pageable[COPY_SIZE];

__global__ void kernel(char *out, int count, float scale) {
    if (count) *out = scale;
}

static void check(cudaError_t error) {
    if (error) exit(fprintf(stderr, "%s\n", cudaGetErrorName(error)));
}

static void launch() { kernel<<<1, 1, 0, stream>>>(device, 0, 1); }
static void record() { check(cudaEventRecord(event, stream)); }
static void copy_from(const char *host) {
    check(cudaMemcpyAsync(device, host, COPY_SIZE, cudaMemcpyHostToDevice, stream));
}

static const struct {
    const char *name;
    void (*before)(), (*call)();
} calls[] = {
    {"launch", [] {}, launch},
    {"launch-when-idle", [] { check(cudaStreamSynchronize(stream)); }, launch},
    {"event-record", launch, record},
    {"pinned-copy", [] {}, [] { copy_from(pinned); }},
    {"pageable-copy", [] {}, [] { copy_from(pageable); }},
};

extern "C" __attribute__((noinline)) void measured(void (*call)()) {
    call();
    asm volatile(""); // or the call would be a jump
}

static void run(void (*before)(), void (*call)(), bool is_measured) {
    for (int i = 0; i < BURST; i++) {
        before();
        is_measured ? measured(call) : call();
    }
    check(cudaStreamSynchronize(stream));
    check(cudaGetLastError());
}

int main(int count, char **words) {
    check(cudaStreamCreate(&stream));
    check(cudaEventCreate(&event));
    check(cudaMalloc(&device, COPY_SIZE));
    check(cudaMallocHost((void **)&pinned, COPY_SIZE));
    for (const auto &each : calls) run(each.before, each.call, false);
    CALLGRIND_START_INSTRUMENTATION;
    for (const auto &each : calls) {
        bool is_wanted = count == 1;
        for (int i = 1; i < count; i++) is_wanted |= strcmp(each.name, words[i]) == 0;
        if (!is_wanted) continue;
        for (int burst = 0; burst < BURSTS; burst++) run(each.before, each.call, true);
        CALLGRIND_DUMP_STATS;
        printf("%s %d\n", each.name, BURST * BURSTS);
    }
}
