// Signed overflow in host code wraps, as programs that were tested under GCC expect.
// RUN: nvcc -O2 -arch=compute_86 %s -o program && ./program
__attribute__((noinline)) bool wraps(int value) { return value + 1 < value; }

int main(int count, char **) { return !wraps(0x7ffffffe + count); }
