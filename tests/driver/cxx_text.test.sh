# What -cuda writes is compiled and linked by the host compiler alone.
export CARMINE_TARGETS=gfx1030 CARMINE_EMULATE=gfx1030
cat >app.cu <<'END'
#include <cstdio>
__managed__ int total;
template <int N> __global__ void add() { atomicAdd(&total, N); }
thread_local int depth = 2;
const int early = (add<5><<<1, 2>>>(), cudaDeviceSynchronize());
int run() {
    try {
        throw depth;
    } catch (int threads) {
        add<1><<<1, threads>>>();
    }
    cudaDeviceSynchronize();
    return printf("%d \"\\?\?/ é\n", total) < 0;
}
END
echo 'int run(); int main() { return run(); }' >main.cpp
link=("-L$TOOLKIT/lib64" -lcudart "-Wl,-rpath,$TOOLKIT/lib64")
works() { [[ $(./a.out) == '12 "\??/ é' ]]; }

nvcc -cuda app.cu
g++ -std=c++11 -O2 -g -Wall -pedantic -Werror -Wa,--fatal-warnings main.cpp app.cu.cpp.ii "${link[@]}"
works
g++ -shared -fPIC app.cu.cpp.ii -o libapp.so "${link[@]}"
g++ main.cpp ./libapp.so
works
cuobjdump -lelf libapp.so | grep gfx1030

# Both commands may ask for debug information.
nvcc -cuda -O2 -g -rdc=true app.cu -o debug.ii
for compiler in g++ clang++; do
    $compiler -g -c debug.ii
    nvcc main.cpp debug.o
    works
done

not nvcc -cuda main.cpp 2>errors
grep "'-cuda' cannot take 'main.cpp'" errors
