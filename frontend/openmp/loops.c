/* Work-sharing loops and sections. Clang counts every loop upwards in steps of one, with an
 * inclusive upper bound. */
#include "frontend/openmp/gomp.h"

#include <stdlib.h>

/* LLVM's numbers. An ordered schedule is 32 more, and higher bits are modifiers. */
enum { STATIC_CHUNKED = 33, STATIC, DYNAMIC, GUIDED, RUNTIME, AUTOMATIC, ORDERED = 32 };
enum { SCHEDULE_MASK = 0xff };
enum { GOMP_RUNTIME, GOMP_STATIC, GOMP_DYNAMIC, GOMP_GUIDED };

struct share {
    iteration first, count, stride;
    bool has_last;
};

/* The same split as GCC's, so that a thread meets the same data in files of either compiler. */
static struct share static_share(int32_t schedule, iteration total, iteration chunk) {
    iteration threads = omp_get_num_threads(), thread = omp_get_thread_num();
    if ((schedule & SCHEDULE_MASK) == STATIC_CHUNKED) {
        if (chunk > total) chunk = total;
        bool has_last = (total - 1) / chunk % threads == thread;
        return (struct share){thread * chunk, chunk, threads * chunk, has_last};
    }
    iteration count = total / threads, extra = total % threads;
    iteration first = thread * count + (thread < extra ? thread : extra);
    count += thread < extra;
    return (struct share){first, count, total, count && first + count == total};
}

/* Loops nest when a body opens a parallel region. */
struct loop {
    struct loop *outer;
    iteration first, after, end;
    bool is_ordered, is_new, has_chunk;
};

static _Thread_local struct loop *innermost;

static void start_loop(int32_t schedule, iteration first, iteration last, iteration chunk) {
    struct loop *loop = malloc(sizeof *loop);
    if (!loop) abort();
    schedule &= SCHEDULE_MASK;
    bool is_ordered = schedule >= STATIC_CHUNKED + ORDERED;
    if (is_ordered) schedule -= ORDERED;
    *loop = (struct loop){innermost, .end = last + 1, .is_ordered = is_ordered, .is_new = true};
    innermost = loop;
    long kind = schedule == DYNAMIC   ? GOMP_DYNAMIC
                : schedule == GUIDED  ? GOMP_GUIDED
                : schedule == RUNTIME ? GOMP_RUNTIME
                                      : GOMP_STATIC;
    if (schedule == STATIC || schedule == AUTOMATIC) chunk = 0;
    loop->has_chunk = (is_ordered ? GOMP_loop_ull_ordered_start : GOMP_loop_ull_start)(
        true, first, loop->end, 1, kind, chunk, &loop->first, &loop->after, NULL, NULL);
}

/* NULL when the thread has finished the loop. */
static const struct loop *next_chunk(void) {
    struct loop *loop = innermost;
    if (!loop->is_new)
        loop->has_chunk =
            (loop->is_ordered ? GOMP_loop_ull_ordered_runtime_next
                              : GOMP_loop_ull_runtime_next)(&loop->first, &loop->after);
    loop->is_new = false;
    if (loop->has_chunk) return loop;
    GOMP_loop_end_nowait();
    innermost = loop->outer;
    free(loop);
    return NULL;
}

#define LOOP_ENTRIES(suffix, type)                                                                 \
    void ENTRY(for_static_init_##suffix, int32_t schedule, int32_t *has_last, type *lower,         \
               type *upper, type *stride, IGNORED type step, type chunk) {                         \
        struct share share = static_share(schedule, (iteration)(*upper - *lower) + 1, chunk);      \
        *has_last = share.has_last;                                                                \
        *lower += share.first;                                                                     \
        *upper = *lower + share.count - 1;                                                         \
        *stride = share.stride;                                                                    \
    }                                                                                              \
    void ENTRY(dispatch_init_##suffix, int32_t schedule, type lower, type upper,                   \
               IGNORED type step, type chunk) {                                                    \
        start_loop(schedule, lower, upper, chunk);                                                 \
    }                                                                                              \
    int32_t ENTRY(dispatch_next_##suffix, int32_t *has_last, type *lower, type *upper,             \
                  type *stride) {                                                                  \
        const struct loop *loop = next_chunk();                                                    \
        if (!loop) return 0;                                                                       \
        *has_last = loop->after == loop->end;                                                      \
        *lower = loop->first;                                                                      \
        *upper = loop->after - 1;                                                                  \
        *stride = 1;                                                                               \
        return 1;                                                                                  \
    }                                                                                              \
    void ENTRY(dispatch_fini_##suffix) {}

LOOP_ENTRIES(4, int32_t)
LOOP_ENTRIES(4u, uint32_t)
LOOP_ENTRIES(8, int64_t)
LOOP_ENTRIES(8u, uint64_t)

void ENTRY(for_static_fini) {}
void ENTRY(dispatch_deinit) {}
void ENTRY(ordered) { GOMP_ordered_start(); }
void ENTRY(end_ordered) { GOMP_ordered_end(); }
