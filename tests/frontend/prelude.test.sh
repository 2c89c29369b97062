# Only what a source names of the prelude is compiled, and nothing shows that: neither in a source
# of one layer, nor on top of a precompiled header.
export CARMINE_HEADER_CACHE=$PWD/cache
mkdir system
seq -f 'extern int padding_to_make_the_header_worth_keeping_%g;' 5000 >system/large.h
echo >system/small.h

cat >unnamed.cu <<'END'
#include HEADER
__device__ float unnamed_root(float x) { return __builtin_sqrtf(x); }
__global__ void kernel(float *out) {
    for (int i : {1, 2, 3}) *out += unnamed_root(i * i);
}
int main() {
    auto [first, second] = std::make_pair(1, 2);
    if (std::make_pair(first, 1) >= std::make_pair(first, second)) return 1;
    int threads = 0;
#pragma omp parallel num_threads(atoi("2")) reduction(+ : threads)
    threads++;
    float *out;
    cudaMallocManaged(&out, sizeof *out);
    *out = 0;
    kernel<<<1, 1>>>(out);
    return cudaDeviceSynchronize() || *out != 6 || threads != 2;
}
END
cat >mistyped.cu <<'END'
#include HEADER
__global__ void k(int *p) { atomicExc(p, 1); }
int a = std::numeric_limit<int>::digits;
END
for header in small large; do
    flags=(-arch=gfx1030 -isystem system "-DHEADER=<$header.h>")
    strace -f -o calls -e trace=execve -v -s 200 nvcc "${flags[@]}" -Xcompiler -fopenmp unnamed.cu -o unnamed
    CARMINE_EMULATE=gfx1030 ./unnamed
    # Once for each side: a missing name would be made up for by another run.
    [[ $(grep -c -- -emit-llvm-bc calls) == 2 ]]

    not nvcc "${flags[@]}" -c mistyped.cu 2>messages
    grep -q "did you mean 'atomicExch'" messages
    grep -q "did you mean 'numeric_limits'" messages
done
