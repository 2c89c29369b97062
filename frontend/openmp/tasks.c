/* Tasks. Clang fills a task in place, so libgomp gets only a pointer to it. */
#include "frontend/openmp/gomp.h"

#include <stdlib.h>
#include <string.h>

enum { TASK_FINAL = 2, TASK_HAS_DESTRUCTOR = 8, DEPENDS_IN = 1 };
enum { GOMP_FINAL = 2, GOMP_DEPENDS = 8 };
enum { BY_GRAIN_SIZE = 1, BY_TASK_COUNT = 2 };
/* Enough for any private variable. */
enum { TASK_ALIGNMENT = 64 };

/* The start of what Clang fills in; its private variables follow. */
struct task {
    void *shared;
    int32_t (*run)(int32_t, struct task *);
    int32_t part;
    int32_t (*destroy)(int32_t, struct task *);
};

/* Stands before the task. */
struct header {
    _Alignas(TASK_ALIGNMENT) size_t size;
    int32_t flags;
    bool is_running, continues;
};

struct dependence {
    void *address;
    size_t size;
    uint8_t kind;
};

static struct header *header_of(struct task *task) { return (struct header *)task - 1; }

static size_t round_up(size_t size) {
    return (size + TASK_ALIGNMENT - 1) & -(size_t)TASK_ALIGNMENT;
}

static struct task *allocate(size_t size, int32_t flags) {
    struct header *header = aligned_alloc(TASK_ALIGNMENT, sizeof *header + round_up(size));
    if (!header) abort();
    *header = (struct header){.size = size, .flags = flags};
    return (struct task *)(header + 1);
}

static void release(struct task *task) {
    if (header_of(task)->flags & TASK_HAS_DESTRUCTOR) task->destroy(0, task);
    free(header_of(task));
}

struct task *ENTRY(omp_task_alloc, int32_t flags, size_t size, size_t shared_size,
                   int32_t (*run)(int32_t, struct task *)) {
    struct task *task = allocate(round_up(size) + shared_size, flags);
    *task = (struct task){.shared = (char *)task + round_up(size), .run = run};
    return task;
}

/* An untied task runs in parts, and asks for the next by submitting itself again. */
static void run_to_end(struct task *task) {
    for (struct header *header = header_of(task); header->continues;) {
        header->continues = false;
        task->run(0, task);
    }
    release(task);
}

static void run_task(void *data) {
    struct task *task = *(struct task **)data;
    header_of(task)->is_running = header_of(task)->continues = true;
    run_to_end(task);
}

static void submit(struct task *task, bool deferred, void **dependences) {
    struct header *header = header_of(task);
    unsigned flags =
        (header->flags & TASK_FINAL ? GOMP_FINAL : 0) | (dependences ? GOMP_DEPENDS : 0);
    if (header->is_running)
        header->continues = true;
    else
        GOMP_task(run_task, (void *)&task, NULL, sizeof(void *), sizeof(void *), deferred, flags,
                  dependences, 0, NULL);
}

int32_t ENTRY(omp_task, struct task *task) {
    submit(task, true, NULL);
    return 0;
}

/* libgomp wants the count, the count of those that write, and the addresses with those first. */
static void **convert(void **list, const struct dependence *dependences, size_t count) {
    size_t writers = 0, readers = 0;
    for (size_t i = 0; i < count; i++)
        list[2 + (dependences[i].kind == DEPENDS_IN ? count - ++readers : writers++)] =
            dependences[i].address;
    memcpy((void *)list, (size_t[]){count, writers}, 2 * sizeof(size_t));
    return count ? list : NULL;
}

int32_t ENTRY(omp_task_with_deps, struct task *task, int32_t count, struct dependence *dependences,
              IGNORED int32_t more, IGNORED void *unaliased) {
    void *list[count + 2];
    submit(task, true, convert(list, dependences, count));
    return 0;
}

void ENTRY(omp_taskwait_deps_51, int32_t count, struct dependence *dependences,
           IGNORED int32_t more, IGNORED void *unaliased, IGNORED int32_t nowait) {
    void *list[count + 2];
    if (count) GOMP_taskwait_depend(convert(list, dependences, count));
}

/* The caller runs an undeferred task between these two. */
void ENTRY(omp_task_begin_if0, struct task *task) { header_of(task)->is_running = true; }
void ENTRY(omp_task_complete_if0, struct task *task) { run_to_end(task); }

int32_t ENTRY(omp_taskwait) {
    GOMP_taskwait();
    return 0;
}

int32_t ENTRY(omp_taskyield, IGNORED int32_t part) {
    GOMP_taskyield();
    return 0;
}

void ENTRY(taskgroup) { GOMP_taskgroup_start(); }
void ENTRY(end_taskgroup) { GOMP_taskgroup_end(); }

/* `lower` and `upper` point into the pattern, of which each task is a copy. Clang has opened the
 * task group. */
void ENTRY(taskloop, struct task *pattern, int32_t deferred, uint64_t *lower, uint64_t *upper,
           IGNORED int64_t step, IGNORED int32_t no_group, int32_t sizing, uint64_t amount,
           void (*copy)(struct task *, struct task *, int32_t)) {
    uint64_t total = *upper - *lower + 1, first = *lower;
    if ((int64_t)total < 0) total = 0;
    uint64_t tasks = sizing == BY_TASK_COUNT   ? amount
                     : sizing == BY_GRAIN_SIZE ? total / (amount ? amount : 1)
                                               : (uint64_t)omp_get_num_threads();
    if (!tasks) tasks = 1;
    if (tasks > total) tasks = total;
    const struct header *header = header_of(pattern);
    for (uint64_t i = 0; i < tasks; i++) {
        struct task *task = memcpy(allocate(header->size, header->flags), pattern, header->size);
        task->shared = (char *)task + ((char *)pattern->shared - (char *)pattern);
        uint64_t bounds[] = {first, first + total / tasks + (i < total % tasks) - 1};
        memcpy((char *)task + ((char *)lower - (char *)pattern), &bounds[0], sizeof *bounds);
        memcpy((char *)task + ((char *)upper - (char *)pattern), &bounds[1], sizeof *bounds);
        first = bounds[1] + 1;
        if (copy) copy(task, pattern, i + 1 == tasks);
        submit(task, deferred, NULL);
    }
    release(pattern);
}
