#include "runtime/core/api.h"

#include "runtime/core/log.h"
#include "runtime/errors.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { REASON_SIZE = 1024, MILLISECOND = 1000000, SECOND = 1000 * MILLISECOND };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local struct api_call *current;
static _Thread_local cudaError_t last_error;
static _Thread_local char reason[REASON_SIZE];
_Thread_local bool api_is_in_stream_callback;

void api_lock(void) { pthread_mutex_lock(&lock); }
void api_unlock(void) { pthread_mutex_unlock(&lock); }

void api_wait(pthread_cond_t *condition, unsigned milliseconds) {
    if (!milliseconds) {
        pthread_cond_wait(condition, &lock);
        return;
    }
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &end);
    long nanoseconds = end.tv_nsec + (long)milliseconds * MILLISECOND;
    end = (struct timespec){end.tv_sec + nanoseconds / SECOND, nanoseconds % SECOND};
    pthread_cond_clockwait(condition, &lock, CLOCK_MONOTONIC, &end);
}

/* A child must not inherit the lock from a thread that it lacks. */
__attribute__((constructor)) static void guard_forks(void) {
    pthread_atfork(api_lock, api_unlock, api_unlock);
}

void api_enter(struct api_call *call) {
    call->outer = current;
    current = call;
    reason[0] = 0;
    api_lock();
}

int api_leave(struct api_call *call, cudaError_t status) {
    bool is_driver = call->face == FACE_DRIVER, failed = status && status != cudaErrorNotReady;
    int code = is_driver ? error_for_driver(status) : (int)status;
    if (failed || log_traces()) {
        const char *name = is_driver ? error_driver_name(code) : cudaGetErrorName(status);
        if (failed)
            log_error("%s: %s: %s", call->name, name, api_reason(status));
        else
            log_tell("%s: %s", call->name, name);
    }
    api_unlock();
    if (failed && !is_driver) last_error = status;
    current = call->outer;
    return code;
}

cudaError_t api_fail(cudaError_t status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    return status;
}

const char *api_reason(cudaError_t status) { return *reason ? reason : cudaGetErrorString(status); }

cudaError_t api_refuse(bool *has_told) {
    if (!*has_told) log_tell("%s is not supported", current->name);
    *has_told = true;
    return cudaErrorNotSupported;
}

enum api_face api_face(void) { return current ? current->face : FACE_RUNTIME; }

bool api_uses_per_thread_stream(void) { return current && current->per_thread_stream; }

cudaError_t api_take_last_error(bool clear) {
    cudaError_t error = last_error;
    if (clear) last_error = cudaSuccess;
    return error;
}

static int compare_entry(const void *name, const void *entry) {
    return strcmp(name, ((const struct api_entry *)entry)->name);
}

const struct api_entry *api_entry_find(const char *name) {
    return bsearch(name, api_entries, api_entry_count, sizeof *api_entries, compare_entry);
}

/* The core's only export: stored programs find every other function through it. */
__attribute__((visibility("default"))) void *carmine_entry_point(const char *name,
                                                                 int per_thread_stream) {
    const struct api_entry *entry = api_entry_find(name);
    if (!entry) return NULL;
    return per_thread_stream ? entry->per_thread_function : entry->function;
}
