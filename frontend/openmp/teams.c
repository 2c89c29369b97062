/* Parallel regions, and what synchronises their threads. */
#include "frontend/openmp/gomp.h"
#include "frontend/openmp/limits.h"

#include <stdarg.h>

enum { IN_REGISTERS = 4 };

/* A region takes each shared variable as a parameter. x86-64 lays this struct on the stack just as
 * it would further parameters, so one call fits every region. */
struct stack_words {
    void *words[OPENMP_MOST_SHARED - IN_REGISTERS];
};

typedef void region_function(int32_t *, int32_t *, void *, void *, void *, void *,
                             struct stack_words);

struct region {
    region_function *function;
    void *first[IN_REGISTERS];
    struct stack_words rest;
};

static _Thread_local unsigned next_threads, next_binding;

int32_t __kmpc_global_thread_num(IGNORED void *location) { return 0; }
void ENTRY(push_num_threads, int32_t threads) { next_threads = threads; }
void ENTRY(push_proc_bind, int32_t binding) { next_binding = binding; }

static void run_region(void *data) {
    struct region *r = data;
    int32_t thread = 0;
    r->function(&thread, &thread, r->first[0], r->first[1], r->first[2], r->first[3], r->rest);
}

void __kmpc_fork_call(IGNORED void *location, int32_t count, region_function *function, ...) {
    struct region region = {.function = function};
    va_list shared;
    va_start(shared, function);
    for (int32_t i = 0; i < count; i++)
        *(i < IN_REGISTERS ? &region.first[i] : &region.rest.words[i - IN_REGISTERS]) =
            va_arg(shared, void *);
    va_end(shared);
    unsigned threads = next_threads, binding = next_binding;
    next_threads = next_binding = 0;
    GOMP_parallel(run_region, &region, threads, binding);
}

/* With one thread, libgomp leaves the whole region to the caller. */
void ENTRY(serialized_parallel) {
    next_threads = next_binding = 0;
    GOMP_parallel_start(NULL, NULL, 1);
}

void ENTRY(end_serialized_parallel) { GOMP_parallel_end(); }

void ENTRY(barrier) { GOMP_barrier(); }
void __kmpc_flush(IGNORED void *location) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

int32_t ENTRY(master) { return omp_get_thread_num() == 0; }
void ENTRY(end_master) {}
int32_t ENTRY(masked, int32_t chosen) { return omp_get_thread_num() == chosen; }
void ENTRY(end_masked) {}
int32_t ENTRY(single) { return GOMP_single_start(); }
void ENTRY(end_single) {}

/* Any one thread lends the team a slot, through which the thread that ran the block hands over. */
void ENTRY(copyprivate, IGNORED size_t size, void *data, void (*copy)(void *, void *),
           int32_t is_source) {
    void *own_slot, **slot = GOMP_single_copy_start();
    if (!slot) GOMP_single_copy_end(slot = &own_slot);
    if (is_source) *slot = data;
    GOMP_barrier();
    if (!is_source) copy(data, *slot);
    GOMP_barrier();
}

/* The front end passes NULL for the lock of an unnamed section, which is libgomp's own. */
static void lock_section(void **lock) {
    lock ? GOMP_critical_name_start(lock) : GOMP_critical_start();
}
static void unlock_section(void **lock) {
    lock ? GOMP_critical_name_end(lock) : GOMP_critical_end();
}

void ENTRY(critical, void **lock) { lock_section(lock); }
void ENTRY(critical_with_hint, void **lock, IGNORED uint32_t hint) { lock_section(lock); }
void ENTRY(end_critical, void **lock) { unlock_section(lock); }

/* The answer 1 has each thread add its own part, which it does under the lock. */
#define REDUCE(name)                                                                               \
    int32_t ENTRY(name, IGNORED int32_t count, IGNORED size_t size, IGNORED void *parts,           \
                  IGNORED void *combine, void **lock) {                                            \
        lock_section(lock);                                                                        \
        return 1;                                                                                  \
    }
REDUCE(reduce)
REDUCE(reduce_nowait)

void ENTRY(end_reduce_nowait, void **lock) { unlock_section(lock); }

void ENTRY(end_reduce, void **lock) {
    unlock_section(lock);
    GOMP_barrier();
}
