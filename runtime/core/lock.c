#include "runtime/core/lock.h"

#include "support/clock.h"

#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { CACHE_LINE = 64, PATIENCE = 64 };

/* A thread's flag. It passes to another thread when this one ends. */
struct sharer {
    alignas(CACHE_LINE) atomic_bool is_inside;
    bool has_thread;
    struct sharer *next;
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool is_held_alone;
static struct sharer *sharers;
static uint64_t times_alone;
static pthread_key_t sharer_key;

static _Thread_local struct {
    struct sharer *sharer;
    bool is_sharing;
    pthread_mutex_t *inner;
} thread;

/* Each side sets its flag and then reads the other's, so at least one of them gives way. No call
 * that shares waits for the GPU. */
static void shut_out_sharers(void) {
    is_held_alone = true;
    for (struct sharer *sharer = sharers; sharer; sharer = sharer->next)
        for (unsigned tries = 0; sharer->is_inside; tries++)
            if (tries < PATIENCE)
                sched_yield();
            else /* it may have a lower priority */
                nanosleep(&(struct timespec){.tv_nsec = 1}, NULL);
    times_alone++;
}

static void admit_sharers(void) {
    atomic_store_explicit(&is_held_alone, false, memory_order_release);
}

void api_lock(void) {
    pthread_mutex_lock(&mutex);
    shut_out_sharers();
}

void api_unlock(void) {
    if (!thread.is_sharing) {
        admit_sharers();
        pthread_mutex_unlock(&mutex);
        return;
    }
    if (thread.inner) pthread_mutex_unlock(thread.inner);
    thread.inner = NULL;
    thread.is_sharing = false;
    atomic_store_explicit(&thread.sharer->is_inside, false, memory_order_release);
}

void api_wait(pthread_cond_t *condition, unsigned milliseconds) {
    admit_sharers();
    if (milliseconds) {
        struct timespec end = clock_as_timespec(clock_now() + milliseconds * MILLISECOND);
        pthread_cond_clockwait(condition, &mutex, CLOCK_MONOTONIC, &end);
    } else {
        pthread_cond_wait(condition, &mutex);
    }
    shut_out_sharers();
}

static bool enrol(void) {
    struct sharer *sharer = sharers;
    while (sharer && sharer->has_thread) sharer = sharer->next;
    if (!sharer) {
        if (!(sharer = aligned_alloc(alignof(struct sharer), sizeof *sharer))) return false;
        *sharer = (struct sharer){.next = sharers};
        sharers = sharer;
    }
    sharer->has_thread = true;
    pthread_setspecific(sharer_key, thread.sharer = sharer);
    return true;
}

static void retire(void *sharer) {
    pthread_mutex_lock(&mutex);
    ((struct sharer *)sharer)->has_thread = false;
    thread.sharer = NULL;
    pthread_mutex_unlock(&mutex);
}

void lock_share(void) {
    struct sharer *sharer = thread.sharer;
    thread.is_sharing = true;
    if (sharer) {
        sharer->is_inside = true;
        if (!is_held_alone) return;
        sharer->is_inside = false;
    }
    pthread_mutex_lock(&mutex);
    if (sharer || enrol()) {
        thread.sharer->is_inside = true;
        pthread_mutex_unlock(&mutex);
    } else {
        thread.is_sharing = false;
        shut_out_sharers();
    }
}

bool lock_is_shared(void) { return thread.is_sharing; }

bool lock_covers(const pthread_mutex_t *inner) {
    return !thread.is_sharing || (inner && thread.inner == inner);
}

bool lock_take_inner(pthread_mutex_t *inner) {
    if (thread.is_sharing && !thread.inner) pthread_mutex_lock(thread.inner = inner);
    return lock_covers(inner);
}

uint64_t lock_times_alone(void) { return times_alone; }

/* A thread that the child lacks may have been about to give way. */
static void unlock_in_child(void) {
    for (struct sharer *sharer = sharers; sharer; sharer = sharer->next) sharer->is_inside = false;
    api_unlock();
}

__attribute__((constructor)) static void prepare(void) {
    pthread_key_create(&sharer_key, retire);
    pthread_atfork(api_lock, api_unlock, unlock_in_child);
}
