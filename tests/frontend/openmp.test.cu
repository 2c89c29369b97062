// OpenMP in a CUDA source runs on GCC's library, beside files that GCC compiled.
// RUN: nvcc -arch=gfx1030 -O2 -Xcompiler -fopenmp -c %s -o cuda.o
// RUN: g++ -fopenmp -x c++ -c %s -o gcc.o
// RUN: g++ -fopenmp cuda.o gcc.o -o program && OMP_SCHEDULE=dynamic,3 timeout 60 ./program
// RUN: not nvcc -arch=gfx1030 -Xcompiler -fopenmp -DUNSUPPORTED -c %s 2>&1 | FileCheck %s
#include <assert.h>
#include <omp.h>
#include <string>
#include <vector>

void count_with_gcc(volatile long *unnamed, volatile long *named);

#define COUNT(unnamed, named)                                                                      \
    for (int i = 0; i < 20000; i++) {                                                              \
        _Pragma("omp critical") *unnamed = *unnamed + 1;                                           \
        _Pragma("omp critical(tally)") *named = *named + 1;                                        \
    }

#ifndef __CUDACC__

void count_with_gcc(volatile long *unnamed, volatile long *named) { COUNT(unnamed, named) }

#else

static void regions() {
    int seen = 0, a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, copied = 0, inner = 0;
#pragma omp parallel reduction(| : seen) reduction(+ : copied, inner)
    {
        seen |= 1 << omp_get_thread_num();
        assert(a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f == 91);
        int value = 0;
#pragma omp single copyprivate(value)
        value = 7;
        copied += value;
#pragma omp parallel if (a == 0)
        inner += omp_get_num_threads() + omp_get_level();
    }
    assert(seen == 15 && copied == 28 && inner == 12);
#pragma omp parallel num_threads(3)
#pragma omp master
    seen = omp_get_num_threads();
    assert(seen == 3);

    volatile long unnamed = 0, named = 0;
#pragma omp parallel
    if (omp_get_thread_num() % 2)
        count_with_gcc(&unnamed, &named);
    else
        COUNT(&unnamed, &named)
    assert(unnamed == 80000 && named == 80000);
}

#define PRAGMA(text) _Pragma(#text)
#define CHECK_LOOP(Index, count, ...)                                                              \
    {                                                                                              \
        std::vector<int> hits(count);                                                              \
        Index last = 0;                                                                            \
        PRAGMA(omp parallel for lastprivate(last) __VA_ARGS__)                                     \
        for (Index i = 0; i < count; i++) hits[last = i]++;                                        \
        assert(hits == std::vector<int>(count, 1) && last == count - 1);                           \
    }

static void loops() {
    CHECK_LOOP(int, 103, schedule(static))
    CHECK_LOOP(unsigned, 2, schedule(static))
    CHECK_LOOP(long, 103, schedule(static, 5))
    CHECK_LOOP(int, 103, schedule(dynamic))
    CHECK_LOOP(size_t, 103, schedule(guided, 2))
    CHECK_LOOP(int, 103, schedule(runtime))
    CHECK_LOOP(int, 103, schedule(auto))
    std::string order;
#pragma omp parallel for ordered schedule(dynamic, 2)
    for (char c = 'j'; c >= 'a'; c--) {
        CHECK_LOOP(int, 9, schedule(dynamic))
#pragma omp ordered
        order += c;
    }
    assert(order == "jihgfedcba");
    int first = 0, second = 0;
#pragma omp parallel sections
    {
        first++;
#pragma omp section
        second++;
    }
    assert(first == 1 && second == 1);
}

static int fibonacci(int n) {
    int a, b;
    if (n < 2) return n;
#pragma omp task shared(a) if (n > 5)
    a = fibonacci(n - 1);
#pragma omp task shared(b) untied
    b = fibonacci(n - 2);
#pragma omp taskwait
    return a + b;
}

static void tasks() {
    std::string text;
    std::vector<int> hits(50);
#pragma omp parallel
#pragma omp single
    {
        assert(fibonacci(14) == 377);
        for (std::string digit = "0"; digit[0] <= '9'; digit[0]++) {
#pragma omp task depend(inout : text) firstprivate(digit)
            text += digit;
        }
#pragma omp taskloop grainsize(7)
        for (int i = 0; i < 50; i++) hits[i]++;
    }
    assert(text == "0123456789" && hits == std::vector<int>(50, 1));
}

int main() {
    omp_set_num_threads(4);
    regions();
    loops();
    tasks();
#ifdef UNSUPPORTED
    // CHECK: openmp.test.cu:[[@LINE+1]]:1: error: this OpenMP construct is not supported
#pragma omp teams
    omp_get_team_num();
#endif
}

#endif
