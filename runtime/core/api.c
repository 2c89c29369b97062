#include "runtime/core/api.h"

#include "runtime/core/log.h"
#include "runtime/errors.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local struct api_call *current;
static _Thread_local cudaError_t last_error;
static _Thread_local bool has_reason;
static pthread_key_t reason_key; /* its text is too large for static thread-local storage */
_Thread_local bool api_is_in_stream_callback;

__attribute__((constructor)) static void create_key(void) { pthread_key_create(&reason_key, free); }

void api_enter(struct api_call *call, bool shares_lock) {
    call->outer = current;
    current = call;
    has_reason = false;
    (shares_lock ? lock_share : api_lock)();
}

static void stop_sharing(void) {
    if (!lock_is_shared()) return;
    api_unlock();
    api_lock();
}

cudaError_t api_alone(void) {
    if (!lock_is_shared()) return cudaSuccess;
    current->must_restart = !current->has_acted;
    if (current->must_restart) return cudaErrorUnknown;
    stop_sharing();
    return cudaSuccess;
}

cudaError_t api_act(void) {
    if (current->must_restart) return cudaErrorUnknown;
    current->has_acted = true;
    return cudaSuccess;
}

bool api_restart(struct api_call *call) {
    if (!call->must_restart) return false;
    call->must_restart = false;
    has_reason = false;
    stop_sharing();
    return true;
}

static int report(const struct api_call *call, cudaError_t status) {
    bool is_driver = call->face == FACE_DRIVER, failed = status && status != cudaErrorNotReady;
    int code = is_driver ? error_for_driver(status) : (int)status;
    const char *name = is_driver ? error_driver_name(code) : cudaGetErrorName(status);
    if (failed) {
        stop_sharing();
        log_error("%s: %s: %s", call->name, name, api_reason(status));
        if (!is_driver) last_error = status;
    } else if (log_traces()) {
        log_tell("%s: %s", call->name, name);
    }
    return code;
}

int api_leave(struct api_call *call, cudaError_t status) {
    int code = status || log_traces() ? report(call, status) : 0;
    api_unlock();
    current = call->outer;
    return code;
}

cudaError_t api_fail(cudaError_t status, const char *format, ...) {
    char *reason;
    va_list arguments;
    va_start(arguments, format);
    has_reason = vasprintf(&reason, format, arguments) >= 0;
    va_end(arguments);
    if (!has_reason) return status;
    free(pthread_getspecific(reason_key));
    pthread_setspecific(reason_key, reason);
    return status;
}

const char *api_reason(cudaError_t status) {
    return has_reason ? pthread_getspecific(reason_key) : cudaGetErrorString(status);
}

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
