// nvcc: -lcurand
// Sobol's generators by every route. The scrambled ones have no fixed values, so they are held to
// what scrambling must keep. Recorded on an H200.
#include <curand_kernel.h>
#include <stdio.h>
#include <vector>

using u64 = unsigned long long;

static curandGenerator_t generator;
static void *memory;

template <class T> void show(const char *name, int status, int count) {
    printf("  %s: status %d,", name, status | cudaDeviceSynchronize());
    for (int i = 0; i < count && !status; i++) {
        T value = static_cast<T *>(memory)[i];
        if (T(0.5) == 0)
            printf(" %llu", u64(value));
        else
            printf(" %.*f", sizeof(T) == 4 ? 3 : 10, double(value));
    }
    printf("\n");
}

template <class T, class... Parameters, class... Arguments>
void generate(const char *name,
              curandStatus_t (*routine)(curandGenerator_t, T *, size_t, Parameters...), int count,
              Arguments... arguments) {
    show<T>(name, routine(generator, static_cast<T *>(memory), count, arguments...), count);
}

static void create(curandRngType_t type, bool on_host) {
    printf("type %d on the %s\n", type, on_host ? "host" : "device");
    (on_host ? curandCreateGeneratorHost : curandCreateGenerator)(&generator, type);
}

static void host_api(curandRngType_t type, bool on_host) {
    create(type, on_host);
    generate("one dimension", curandGenerateUniform, 5);
    curandSetQuasiRandomGeneratorDimensions(generator, 3);
    generate("three", curandGenerateUniformDouble, 6);
    curandSetGeneratorOffset(generator, 0xfedcba9);
    generate("32 bits", curandGenerate, 6);
    generate("64 bits", curandGenerateLongLong, 6);
    generate("normal", curandGenerateNormal, 9, 1, 2);
    generate("normal double", curandGenerateNormalDouble, 6, 1, 2);
    generate("log-normal", curandGenerateLogNormal, 3, 0.5, 0.25);
    generate("log-normal double", curandGenerateLogNormalDouble, 3, 0.5, 0.25);
    for (double mean : {4.0, 1500.0, 9000.0}) generate("Poisson", curandGeneratePoisson, 12, mean);
    generate("not a multiple", curandGenerateUniform, 4);
    curandSetGeneratorOffset(generator, 0xfffffffe);
    generate("past 32 bits", curandGenerateUniformDouble, 12);
    printf("  options: %d %d %d %d %d\n", curandSetPseudoRandomGeneratorSeed(generator, 1),
           curandSetQuasiRandomGeneratorDimensions(generator, 0),
           curandSetQuasiRandomGeneratorDimensions(generator, 20001),
           curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_DEFAULT),
           curandSetGeneratorOrdering(generator, CURAND_ORDERING_QUASI_DEFAULT));
    curandDestroyGenerator(generator);
}

template <class Word> void hash_table(int status, const Word *words) {
    u64 hash = 0;
    for (size_t i = 0; !status && i < 20000 * 8 * sizeof(Word); i++)
        hash = (hash ^ hash >> 29) * 0x100000001b3 + words[i];
    printf("direction vectors: status %d, hash %llx\n", status, hash);
}

template <class State>
__device__ void draw_all(double *out, State *state, curandDiscreteDistribution_t table) {
    *out++ = curand(state) % 1000003, *out++ = curand_uniform(state),
    *out++ = curand_uniform_double(state);
    skipahead(1000, state);
    *out++ = round(100 * curand_normal(state)), *out++ = curand_normal_double(state);
    *out++ = round(100 * curand_log_normal(state, 0.5f, 0.25f)),
    *out++ = curand_log_normal_double(state, 0.5, 0.25);
    for (double mean = 3.5; mean < 1e4; mean *= 6) *out++ = curand_poisson(state, mean);
    *out++ = curand_discrete(state, table);
}

template <class Plain, class Scrambled, class Word>
__global__ void draw(double *out, Word *directions, curandDiscreteDistribution_t table) {
    Plain plain;
    Scrambled scrambled;
    curand_init(directions, 77777, &plain);
    curand_init(directions, Word(0x9e3779b97f4a7c15), 5, &scrambled);
    draw_all(out, &plain, table), draw_all(out + 13, &scrambled, table);
}

template <class Plain, class Scrambled, class Word>
void device_api(const Word *directions, double mean) {
    Word *own;
    curandDiscreteDistribution_t table;
    cudaMalloc(&own, 512);
    cudaMemcpy(own, directions, 8 * sizeof(Word) * sizeof(Word), cudaMemcpyHostToDevice);
    int status = curandCreatePoissonDistribution(mean, &table);
    draw<Plain, Scrambled><<<1, 1>>>(static_cast<double *>(memory), own, table);
    show<double>("device API", status, 26);
}

// The first 2^6 points put one in each of 2^6 cells: along any dimension, and over the first two.
// They are also what the published tables give.
template <class Word, class Generate>
void check_scrambled(curandRngType_t type, Generate routine, const Word *directions,
                     const Word *constants) {
    constexpr int bits = 8 * sizeof(Word), count = 64, dimensions = 4;
    Word *points = static_cast<Word *>(memory);
    create(type, false);
    curandSetQuasiRandomGeneratorDimensions(generator, dimensions);
    int status = routine(generator, points, count * dimensions);
    status |= cudaDeviceSynchronize();
    u64 squares = 0;
    for (int i = 0; i < count; i++)
        squares |= 1ull << (points[i] >> (bits - 3) << 3 | points[count + i] >> (bits - 3));
    printf("  status %d, squares %llx\n", status, squares);
    for (int d = 0; d < dimensions; d++, points += count) {
        u64 cells = 0;
        for (int i = 0; i < count; i++) cells |= 1ull << (points[i] >> (bits - 6));
        printf("  cells %llx, scrambled %d, as in the tables %d\n", cells,
               points[0] && (points[0] ^ points[1]) << 1,
               points[0] == constants[d] && points[1] == (constants[d] ^ directions[d * bits]));
    }
    curandDestroyGenerator(generator);
}

#define CHECK_TABLES(bits, Word, routine, mean)                                                    \
    {                                                                                              \
        curandDirectionVectors##bits##_t *vectors;                                                 \
        Word *constants;                                                                           \
        int status =                                                                               \
            curandGetDirectionVectors##bits(&vectors, CURAND_DIRECTION_VECTORS_##bits##_JOEKUO6);  \
        hash_table(status, vectors[0]);                                                            \
        device_api<curandStateSobol##bits, curandStateScrambledSobol##bits##_t>(vectors[19999],    \
                                                                                mean);             \
        curandGetDirectionVectors##bits(&vectors,                                                  \
                                        CURAND_SCRAMBLED_DIRECTION_VECTORS_##bits##_JOEKUO6);      \
        curandGetScrambleConstants##bits(&constants);                                              \
        check_scrambled(CURAND_RNG_QUASI_SCRAMBLED_SOBOL##bits, routine, vectors[0], constants);   \
    }

int main() {
    cudaMallocHost(&memory, 4096);
    for (bool on_host : {true, false})
        host_api(CURAND_RNG_QUASI_DEFAULT, on_host), host_api(CURAND_RNG_QUASI_SOBOL64, on_host);
    CHECK_TABLES(32, unsigned, curandGenerate, 5000)
    CHECK_TABLES(64, u64, curandGenerateLongLong, 30)
}
