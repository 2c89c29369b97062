// One linear copy fills every row of an array, and may not run past its end.
// RUN: nvcc -w -arch=compute_86 %s -o program && CARMINE_EMULATE=gfx1030 ./program
int main() {
    int in[13] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, out[12] = {};
    cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    cudaArray_t array;
    if (cudaMallocArray(&array, &format, 4, 3)) return 1;
    if (cudaMemcpyToArray(array, 0, 0, in, sizeof out, cudaMemcpyHostToDevice)) return 2;
    if (cudaMemcpyFromArray(out, array, 0, 0, sizeof out, cudaMemcpyDeviceToHost)) return 3;
    if (!cudaMemcpyToArray(array, 0, 0, in, sizeof in, cudaMemcpyHostToDevice)) return 4;
    return memcmp(in, out, sizeof out) != 0;
}
