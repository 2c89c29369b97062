#include "runtime/core/command.h"

#include "runtime/graph/capture.h"

static void call_host(void *data, cudaError_t status) {
    struct host_call *call = data;
    api_is_in_stream_callback = true;
    if (call->callback)
        call->callback(call->stream, status, call->data);
    else if (!status)
        call->function(call->data);
    api_is_in_stream_callback = false;
}

cudaError_t command_run(struct stream *stream, const struct command *command) {
    switch (command->kind) {
    case COMMAND_LAUNCH: return launch_run(stream, &command->launch);
    case COMMAND_COPY: return copy_run(stream, &command->copy);
    case COMMAND_FILL: return fill_run(stream, &command->fill);
    case COMMAND_HOST_CALL:
        return stream_run_on_host(stream, call_host, &command->host_call, sizeof command->host_call,
                                  NULL);
    case COMMAND_RECORD_EVENT: return event_record(command->event, stream);
    case COMMAND_WAIT_EVENT: return event_hold_stream(command->event, stream);
    case COMMAND_WAIT_VALUE: return value_wait_run(stream, &command->value_wait);
    }
    return cudaErrorUnknown;
}

cudaError_t command_submit(struct stream *stream, const struct command *command) {
    bool is_taken;
    TRY(capture_offer(stream, command, &is_taken));
    return is_taken ? cudaSuccess : command_run(stream, command);
}
