/* What surrounds every public function. A generated wrapper calls api_enter, the function's one
 * definition and api_leave, so a definition only validates and acts. It holds the lock over the
 * core's state (lock.h), and gives it up only while it waits or runs a user's code.
 *
 * The functions that feed a stream, which generate.awk lists, start by sharing the lock. Whatever
 * they reach must say ALONE before it changes state that no inner lock guards. */
#pragma once

#include "include/cuda_runtime_api.h"
#include "runtime/core/lock.h"

enum api_face { FACE_RUNTIME, FACE_DRIVER };

struct api_call {
    const char *name;
    enum api_face face;
    bool per_thread_stream; /* what stream 0 means */
    struct api_call *outer;
    bool has_acted, must_restart; /* while it shares the lock */
};

/* A row of the generated table, which is sorted by name. */
struct api_entry {
    const char *name;
    void *function, *per_thread_function;
    unsigned release; /* of CUDA, that a driver function dates from; otherwise 0 */
};
extern const struct api_entry api_entries[];
extern const size_t api_entry_count;
const struct api_entry *api_entry_find(const char *name);

void api_enter(struct api_call *call, bool shares_lock);
/* If the definition gave up at ALONE, takes the lock alone for it to run again. */
bool api_restart(struct api_call *call);
/* Logs, and gives the code that the call's face has for `status`. */
int api_leave(struct api_call *call, cudaError_t status);
/* Answers for a function that has no definition. */
cudaError_t api_refuse(bool *has_told);

enum api_face api_face(void);
bool api_uses_per_thread_stream(void);
cudaError_t api_take_last_error(bool clear);
/* Whether this thread runs a host function of a stream, which could wait for itself in any call. */
extern _Thread_local bool api_is_in_stream_callback;

/* Success when the lock is held alone. Otherwise the call is to unwind and start again, so that it
 * uses nothing that it found before; one that has acted changes its hold in place. */
cudaError_t api_alone(void);
/* Fails like api_alone if that has failed in this call. After success the call cannot restart. */
cudaError_t api_act(void);

/* Notes why the current call fails, for the log, and returns `status`. */
cudaError_t api_fail(cudaError_t status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* What this thread last noted, or else the text of `status`. */
const char *api_reason(cudaError_t status);

/* These return, so use them only while nothing is owned. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        cudaError_t tried = (cudaError_t)(call);                                                   \
        if (tried) return tried;                                                                   \
    } while (0)
#define REQUIRE(condition, status, ...)                                                            \
    do {                                                                                           \
        if (!(condition)) return api_fail(status, __VA_ARGS__);                                    \
    } while (0)
#define ALONE() TRY(api_alone())
#define VALID(condition) REQUIRE(condition, cudaErrorInvalidValue, "wanted %s", #condition)
#define ALLOCATED(pointer) REQUIRE(pointer, cudaErrorMemoryAllocation, "the host is out of memory")

/* For a result that the caller may not want. */
#define GIVE(pointer, value) ((pointer) ? (void)(*(pointer) = (value)) : (void)0)
