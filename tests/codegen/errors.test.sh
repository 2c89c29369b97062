# What codegen cannot compile is refused by name, at the user's line, and only if a kernel reaches it.
cat >undefined.cu <<'END'
__device__ int elsewhere(int);
__global__ void kernel(int *out) {
    *out = elsewhere(REACHED ? *out : 0) * 2;
}
END
not nvcc -DREACHED=1 -c undefined.cu 2>errors
grep -F "undefined.cu:3:12: error: the device function 'elsewhere(int)' is not defined" errors
test "$(grep -c error errors)" = 1
test ! -e undefined.o

cat >dead.cu <<'END'
__device__ int elsewhere(int);
__device__ int maybe(bool reached) { return reached ? elsewhere(1) : 0; }
__global__ void kernel(int *out) { *out = maybe(false); }
END
nvcc -c dead.cu

cat >recursive.cu <<'END'
__device__ int descend(int depth) {
    if (depth == 7) asm volatile("exit;");
    return depth > 1 ? descend(depth - 1) * descend(depth - 2) : 2;
}
__global__ void kernel(int *out) { *out = descend(*out); }
END
not nvcc -c recursive.cu 2>errors
grep -F "recursive.cu:2:" errors | grep -F "'exit' is not supported in a function that is recursive"

echo '__global__ void kernel(int *out) { __shared__ int big[20000]; big[*out] = 1; *out = big[9]; }' >big.cu
not nvcc -c big.cu 2>errors
grep -E 'local memory \(80000\) exceeds limit' errors

nvcc -ptx dead.cu
head -c 300 dead.ptx >cut.ptx
not carmine-codegen compile cut.ptx --gpu=gfx942 -o out 2>errors
grep -E 'cut.ptx: error: .*bitcode' errors
not carmine-codegen compile dead.ptx --gpu=gfx1 -o out 2>errors
grep -F "unknown GPU 'gfx1'" errors
test ! -e out
