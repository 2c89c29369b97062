/* Whatever a program puts in a stream, as a value that has been checked. Every API function that
 * feeds a stream builds one and calls command_submit, so that a capture can take it there. A
 * command borrows what it points to. */
#pragma once

#include "runtime/core/event.h"
#include "runtime/core/launch.h"
#include "runtime/core/transfer.h"

struct host_call {
    cudaHostFn_t function;         /* either this, */
    cudaStreamCallback_t callback; /* or this, which also hears of a failure */
    cudaStream_t stream;
    void *data;
};

struct command {
    enum command_kind {
        COMMAND_LAUNCH,
        COMMAND_COPY,
        COMMAND_FILL,
        COMMAND_HOST_CALL,
        COMMAND_RECORD_EVENT,
        COMMAND_WAIT_EVENT,
        COMMAND_WAIT_VALUE
    } kind;
    union {
        struct launch launch;
        struct copy copy;
        struct fill fill;
        struct host_call host_call;
        struct event *event;
        struct value_wait value_wait;
    };
};

cudaError_t command_submit(struct stream *stream, const struct command *command);
/* Enqueues it, whatever the stream's state of capture. */
cudaError_t command_run(struct stream *stream, const struct command *command);
