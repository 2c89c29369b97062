// The driver resets a GPU under a kernel that will never end. ROCr tells only the event handler.
// RUN: CARMINE_TARGETS=gfx1030 nvcc -w %s -Xlinker --export-dynamic-symbol=dlsym -o gpu_reset
// RUN: export CARMINE_EMULATE=gfx1030 CARMINE_DEADLOCK_TIMEOUT=0
// RUN: timeout 60 ./gpu_reset 1 2>&1 | FileCheck %s --check-prefix=HANG
// RUN: timeout 60 ./gpu_reset 2 2>&1 | FileCheck %s --check-prefix=ECC
// HANG: reset a GPU after a hang
// HANG-COUNT-2: cudaErrorLaunchTimeout
// ECC: reset a GPU after a memory error
// ECC-COUNT-2: cudaErrorECCUncorrectable
#include "../harness/check.h"
#include "parts/real_dlsym.h"

#include <string.h>

// As ROCr 6.0 and later lay it out.
struct Event {
    enum { PAGE_FAULT, RESET, MEMORY_ERROR } type;
    unsigned long long agent;
    unsigned reset_type, cause;
};
static int (*handler)(const Event *, void *);

static int note_handler(decltype(handler) given, void *) { return handler = given, 0; }

extern "C" void *dlsym(void *library, const char *name) noexcept {
    return strcmp(name, "hsa_amd_register_system_event_handler") == 0
               ? reinterpret_cast<void *>(note_handler)
               : real_dlsym(library, name);
}

__global__ void hang() {
    for (;;) __nanosleep(1000);
}

int main(int, char **argv) {
    hang<<<1, 1>>>();
    // What the runtime cannot turn into an error is left to ROCr, which reports it and aborts.
    const Event foreign_fault = {Event::PAGE_FAULT}, failed_free = {Event::MEMORY_ERROR};
    CHECK(handler(&foreign_fault, nullptr) != 0 && handler(&failed_free, nullptr) != 0);
    CHECK(cudaStreamQuery(nullptr) == cudaErrorNotReady);

    const Event reset = {Event::RESET, 0, 1, unsigned(atoi(argv[1]))};
    CHECK(handler(&reset, nullptr) == 0);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
    CHECK(cudaDeviceReset() == cudaSuccess);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
