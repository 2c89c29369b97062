// A fault in a host function reaches the program's handler, and exit waits behind many of them.
// RUN: CARMINE_TARGETS=gfx1030 nvcc -w %s -o host
// RUN: CARMINE_EMULATE=gfx1030 ./host fault
// RUN: CARMINE_EMULATE=gfx1030 ./host | FileCheck %s
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

__global__ void say(bool is_first) { printf(is_first ? "first\n" : "last\n"); }

int main(int count, char **) {
    if (count > 1) {
        signal(SIGSEGV, [](int) { _exit(0); });
        cudaLaunchHostFunc(nullptr, [](void *nothing) { *(volatile int *)nothing = 1; }, nullptr);
        cudaDeviceSynchronize();
        return 1;
    }
    say<<<1, 1>>>(true);
    cudaDeviceSynchronize();
    cudaLaunchHostFunc(nullptr, [](void *) { usleep(100000); }, nullptr);
    for (int i = 0; i < 600; i++) cudaLaunchHostFunc(nullptr, [](void *) { usleep(50); }, nullptr);
    say<<<1, 1>>>(false);
}

// CHECK: first
// CHECK: last
