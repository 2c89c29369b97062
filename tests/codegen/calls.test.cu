// Variadic calls, arguments by value, and a thread that exits alone from inside a call.
// RUN: nvcc -arch=sm_86 %s -o optimised
// RUN: nvcc -arch=sm_86 -G %s -o debug
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./optimised; CARMINE_EMULATE=$gpu ./debug; done
#include "../harness/verify.h"

#include <cstdarg>

__device__ __noinline__ int sum(int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    double total = 0;
    while (count--) total += va_arg(arguments, int) * va_arg(arguments, double);
    va_end(arguments);
    return total;
}

struct Row {
    int cells[20];
};

__device__ __noinline__ int spoil(Row row, int index) { return ++row.cells[index]; }

__device__ __noinline__ void leave_if(bool leave) {
    if (leave) asm volatile("exit;");
}

__global__ void calls(int *out, Row row) {
    int self = threadIdx.x;
    out[self] = sum(2, self, 2.0, 3, 4.0) + spoil(row, self) + spoil(row, self);
    leave_if(self % 2);
    out[self] += 1000;
}

int main() {
    Row row;
    for (int i = 0; i < 20; i++) row.cells[i] = i + 5;
    std::vector<int> out = run(calls, 20, 20, row);
    for (int i = 0; i < 20; i++) REQUIRE(out[i] == 2 * i + 12 + 2 * (i + 6) + (i % 2 ? 0 : 1000));
}
