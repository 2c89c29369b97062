// Ignored error codes do not bury a source's other messages.
// RUN: nvcc -arch=gfx1030 -c %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: nvcc -arch=gfx1030 -c %s -Xcompiler -Wunused-result 2>&1 | grep 'a CUDA error code' | count 5
// CHECK-COUNT-3: warning: {{.*}} a CUDA error code
// CHECK: warning: {{.*}}[-Wunused-result]
// CHECK: note: 5 calls ignore a CUDA error code
[[nodiscard]] int own();

void careless(void *address) {
    cudaSetDevice(0);
    cudaMemset(address, 0, 1);
    cudaDeviceSynchronize();
    cudaFree(address);
    cudaDeviceReset();
    own();
}
