/* Clang compiles OpenMP into calls of LLVM's runtime, but users link with `g++ -fopenmp`. The files
 * of this folder give those calls on top of GCC's libgomp, and are linked into the object itself.
 * Every entry starts with a source location and a thread number, neither of which they need. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define IGNORED __attribute__((unused))
#define ENTRY(name, ...)                                                                           \
    __kmpc_##name(IGNORED void *location, IGNORED int32_t thread __VA_OPT__(, ) __VA_ARGS__)

typedef unsigned long long iteration;

int omp_get_num_threads(void);
int omp_get_thread_num(void);

void GOMP_parallel(void (*run)(void *), void *data, unsigned threads, unsigned flags);
void GOMP_parallel_start(void (*run)(void *), void *data, unsigned threads);
void GOMP_parallel_end(void);
void GOMP_barrier(void);
void GOMP_critical_start(void);
void GOMP_critical_end(void);
void GOMP_critical_name_start(void **lock);
void GOMP_critical_name_end(void **lock);
bool GOMP_single_start(void);
void *GOMP_single_copy_start(void);
void GOMP_single_copy_end(void *data);

typedef bool gomp_loop_start(bool up, iteration start, iteration end, iteration step, long schedule,
                             iteration chunk, iteration *first, iteration *after,
                             uintptr_t *reductions, void **memory);
gomp_loop_start GOMP_loop_ull_start, GOMP_loop_ull_ordered_start;
bool GOMP_loop_ull_runtime_next(iteration *first, iteration *after);
bool GOMP_loop_ull_ordered_runtime_next(iteration *first, iteration *after);
void GOMP_loop_end_nowait(void);
void GOMP_ordered_start(void);
void GOMP_ordered_end(void);

void GOMP_task(void (*run)(void *), void *data, void (*copy)(void *, void *), long size, long align,
               bool deferred, unsigned flags, void **dependences, int priority, void *event);
void GOMP_taskwait(void);
void GOMP_taskwait_depend(void **dependences);
void GOMP_taskyield(void);
void GOMP_taskgroup_start(void);
void GOMP_taskgroup_end(void);
