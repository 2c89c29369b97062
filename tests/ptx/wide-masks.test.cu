// With warps of 64 lanes, a mask of 32 bits draws a warning.
// RUN: nvcc -arch=gfx942 --warp-size=64 -c %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: nvcc -arch=gfx942 -c %s 2>&1 | not grep warning:

__global__ void masks(unsigned *narrow, unsigned long *wide) {
    // CHECK: :[[@LINE+1]]:33: warning: this mask holds only 32 of a warp's 64 lanes
    asm volatile("bar.warp.sync 0xffffffff;");
    // CHECK: :[[@LINE+1]]:33: warning: this mask
    asm volatile("bar.warp.sync %0;" ::"r"(*narrow));
    // CHECK: :[[@LINE+1]]:34: warning: this mask
    asm volatile("activemask.b32 %0;" : "=r"(*narrow));
    // CHECK: :[[@LINE+1]]:31: warning: this mask
    asm volatile("mov.u32 %0, %lanemask_lt;" : "=r"(narrow[1]));
    asm volatile("bar.warp.sync -1; bar.warp.sync %0; activemask.b64 %0;" : "+l"(*wide));
    asm volatile("mov.u64 %0, %lanemask_lt;" : "=l"(wide[1]));
}
