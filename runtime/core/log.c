/* Keeps the newest errors for the cudaLogs functions, which are defined here. */
#include "runtime/core/log.h"

#include "runtime/core/api.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEPT_MESSAGES = 100 };

struct listener {
    cudaLogsCallback_t callback;
    void *data;
    uintptr_t id;
    struct listener *next; /* an older one, with a lower id */
};

static char *messages[KEPT_MESSAGES];
static unsigned message_count;
static struct listener *listeners;
static int level;

__attribute__((constructor)) static void read_level(void) {
    const char *text = getenv("CARMINE_LOG");
    level = text ? strtol(text, NULL, 10) : 0;
}

bool log_traces(void) { return level >= 2; }

void log_tell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr);
    fputs("carmine: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
    va_end(arguments);
}

/* The list may change while a callback runs, so each step searches it again. */
static void notify(char *message) {
    static _Thread_local bool is_notifying;
    if (is_notifying) return;
    is_notifying = true;
    for (uintptr_t below = UINTPTR_MAX;;) {
        struct listener *next = listeners;
        while (next && next->id >= below) next = next->next;
        if (!next) break;
        struct listener listener = *next;
        below = listener.id;
        api_unlock();
        listener.callback(listener.data, cudaLogLevelError, message, strlen(message));
        api_lock();
    }
    is_notifying = false;
}

void log_error(const char *format, ...) {
    char *message;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&message, format, arguments);
    va_end(arguments);
    if (length < 0) return;
    if (level >= 1) log_tell("%s", message);
    notify(message);
    char **slot = &messages[message_count++ % KEPT_MESSAGES];
    free(*slot);
    *slot = message;
}

cudaError_t cudaLogsRegisterCallback(cudaLogsCallback_t callback, void *data,
                                     cudaLogsCallbackHandle *handle) {
    static uintptr_t last_id;
    VALID(callback);
    struct listener *listener = malloc(sizeof *listener);
    ALLOCATED(listener);
    *listener = (struct listener){callback, data, ++last_id, listeners};
    listeners = listener;
    GIVE(handle, (cudaLogsCallbackHandle)listener->id);
    return cudaSuccess;
}

cudaError_t cudaLogsUnregisterCallback(cudaLogsCallbackHandle handle) {
    struct listener **link = &listeners;
    while (*link && (*link)->id != (uintptr_t)handle) link = &(*link)->next;
    struct listener *listener = *link;
    REQUIRE(listener, cudaErrorInvalidValue, "no such callback");
    *link = listener->next;
    free(listener);
    return cudaSuccess;
}

cudaError_t cudaLogsCurrent(cudaLogIterator *position, unsigned flags) {
    VALID(position && !flags);
    *position = message_count;
    return cudaSuccess;
}

static unsigned first_kept(const cudaLogIterator *position) {
    unsigned oldest = message_count > KEPT_MESSAGES ? message_count - KEPT_MESSAGES : 0;
    return position && *position > oldest ? *position : oldest;
}

cudaError_t cudaLogsDumpToFile(cudaLogIterator *position, const char *path, unsigned flags) {
    VALID(path && !flags);
    FILE *file = fopen(path, "we");
    REQUIRE(file, cudaErrorOperatingSystem, "%s: %s", path, strerror(errno));
    for (unsigned i = first_kept(position); i < message_count; i++)
        fprintf(file, "%s\n", messages[i % KEPT_MESSAGES]);
    REQUIRE(fclose(file) == 0, cudaErrorOperatingSystem, "%s: %s", path, strerror(errno));
    GIVE(position, message_count);
    return cudaSuccess;
}

cudaError_t cudaLogsDumpToMemory(cudaLogIterator *position, char *buffer, size_t *size,
                                 unsigned flags) {
    VALID(buffer && size && *size && !flags);
    /* The newest messages are the ones to keep when not all fit. */
    unsigned first = message_count;
    for (size_t needed = 1; first > first_kept(position); first--) {
        needed += strlen(messages[(first - 1) % KEPT_MESSAGES]) + 1;
        if (needed > *size) break;
    }
    size_t length = 0;
    *buffer = 0;
    for (unsigned i = first; i < message_count; i++)
        length += sprintf(buffer + length, "%s\n", messages[i % KEPT_MESSAGES]);
    *size = length;
    GIVE(position, message_count);
    return cudaSuccess;
}
