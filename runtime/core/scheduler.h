/* Moves operations from their streams to the hardware, or to a thread. It never waits on behalf of
 * its caller: a stream that needs waiting for is handed to a worker. */
#pragma once

#include "runtime/core/operation.h"

/* Submits as many of the stream's waiting operations as are ready. */
void scheduler_advance(struct stream *stream);
/* Gives up the lock until a worker has done something, or the time has passed. */
void scheduler_await_progress(unsigned milliseconds);
/* Waits until no operation of the context, which is idle or has failed, is left waiting. */
void scheduler_flush(struct context *context);
