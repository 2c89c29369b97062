# clang++ compiles Clang's dialect, where the execution space is part of a function's identity.
export CARMINE_TARGETS=gfx942 CARMINE_EMULATE=gfx942
cat >sides.cc <<'END'
#include <cstdio>
#if !defined(__clang__) || !defined(__CUDA__) || defined(__NVCC__)
#error "not Clang's dialect"
#endif
__host__ int side() { return 1; }
__device__ int side() { return 2; }
constexpr int pair[] = {PAIR};
__global__ void kernel() { printf("%d\n", side() * pair[1]); }
int main() {
    printf("%d\n", side());
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
END
clang++ --cuda-gpu-arch=sm_86 -O2 -DPAIR=3,4 -x cuda sides.cc -osides -lcudart
[[ $(./sides) == $'1\n8' ]]

cp "$SOURCE"/tests/build-systems/common/* .
clang++ -fgpu-rdc -c caller.cu callee.cu main.cpp
clang++ -fgpu-rdc caller.o callee.o main.o -o linked
[[ $(./linked) == 42 ]]

# Without CUDA it is the real Clang.
[[ $(clang++ --version) == "$("$LLVM_BIN/clang++" --version)" ]]

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.24)
project(answer LANGUAGES CXX CUDA)
add_executable(app main.cpp answer.cu)
END
CUDA_PATH=$TOOLKIT cmake -B build -DCMAKE_CUDA_COMPILER=clang++ | grep 'CUDA compiler identification is Clang'
cmake --build build
[[ $(build/app) == 42 ]]
