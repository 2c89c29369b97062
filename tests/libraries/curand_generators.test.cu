// Runs one script of calls on each generator. curand_generators.txt is this program's output with
// NVIDIA's cuRAND 10.4, whose host generators recorded it without a GPU.
// RUN: nvcc -arch=sm_86 -O1 -I"$SOURCE" %s -lcurand -o program
// RUN: run() { LD_LIBRARY_PATH=$TOOLKIT/lib64 ./program $1 | diff - $HERE/curand_generators.txt; }
// RUN: run host; for gpu in $GPUS; do CARMINE_EMULATE=$gpu run device; done
#include "tests/harness/verify.h"

#include <cstring>
#include <curand.h>

static bool on_device;
static curandGenerator_t generator;

// Prints the first and last values, and checks that nothing lands beyond them.
template <class T, class... Parameters, class... Arguments>
void show(const char *name,
          curandStatus_t (*generate)(curandGenerator_t, T *, size_t, Parameters...), size_t count,
          Arguments... arguments) {
    std::vector<T> values(count + 1, 77);
    size_t size = values.size() * sizeof(T);
    T *out = values.data();
    if (on_device)
        REQUIRE(!cudaMalloc(&out, size) &&
                !cudaMemcpy(out, values.data(), size, cudaMemcpyHostToDevice));
    REQUIRE(!generate(generator, out, count, arguments...));
    if (on_device)
        REQUIRE(!cudaMemcpy(values.data(), out, size, cudaMemcpyDeviceToHost) && !cudaFree(out));
    REQUIRE(values[count] == 77);
    const char *format = T(0.5) == 0 ? " %.0f" : sizeof(T) == 4 ? " %.3f" : " %.10f";
    printf("%s:", name);
    for (size_t i = 0; i < count; i++)
        if (i < 4 || i + 4 >= count) printf(format, double(values[i]));
    printf("\n");
}

static void show_distributions(size_t count) {
    show("normal", curandGenerateNormal, count, 1, 2);
    show("uniform", curandGenerateUniform, 3);
    show("normal double", curandGenerateNormalDouble, count, 1, 2);
    show("uniform double", curandGenerateUniformDouble, count + 1);
    show("log-normal", curandGenerateLogNormal, 6, 0.5, 0.25);
    show("log-normal double", curandGenerateLogNormalDouble, 6, 0.5, 0.25);
    show("bits", curandGenerate, count);
}

static void run(curandRngType_t type, curandOrdering_t ordering, size_t long_count) {
    printf("type %d, ordering %d\n", type, ordering);
    REQUIRE(!(on_device ? curandCreateGenerator : curandCreateGeneratorHost)(&generator, type));
    REQUIRE(!curandSetGeneratorOrdering(generator, ordering));
    show("default seed", curandGenerate, 5);
    show_distributions(long_count);
    REQUIRE(!curandSetPseudoRandomGeneratorSeed(generator, 0xfedcba9876543210));
    show("new seed", curandGenerate, 7);
    // The first call crosses from the last subsequence to the first, whatever their number.
    REQUIRE(!curandSetGeneratorOffset(generator, (5ull << 40) - 3));
    show_distributions(10);
    REQUIRE(!curandDestroyGenerator(generator));
}

int main(int argc, char **argv) {
    on_device = argc > 1 && !strcmp(argv[1], "device");
    run(CURAND_RNG_PSEUDO_XORWOW, CURAND_ORDERING_PSEUDO_DEFAULT, 9000);
    run(CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_ORDERING_PSEUDO_DEFAULT, 1002);
    run(CURAND_RNG_PSEUDO_MRG32K3A, CURAND_ORDERING_PSEUDO_LEGACY, 9000);
    run(CURAND_RNG_PSEUDO_MRG32K3A, CURAND_ORDERING_PSEUDO_BEST, 100);
}
