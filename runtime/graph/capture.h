/* Where the rest of the runtime meets stream capture. Each check succeeds at once when nothing is
 * being captured, and otherwise spoils the captures that the call would break. */
#pragma once

#include "runtime/core/command.h"
#include "runtime/core/pool.h"

bool capture_is_on(const struct stream *stream);
/* Sets `*is_taken` when the command went into a graph and must not run. */
cudaError_t capture_offer(struct stream *stream, const struct command *command, bool *is_taken);
/* The event's record or wait becomes a node of its own. */
cudaError_t capture_external_event(struct stream *stream, const struct command *command);
/* For a stream that capture_is_on: stream-ordered allocation becomes memory nodes. */
cudaError_t capture_allocate(struct stream *stream, const struct pool *pool, size_t size,
                             void **address);
cudaError_t capture_free(struct stream *stream, void *address);

/* Before a user's query or wait, and before work that is no command. */
cudaError_t capture_check_stream(struct stream *stream);
cudaError_t capture_check_event(struct event *event);
cudaError_t capture_check_context(struct context *context);
/* Before a call that a replay would not repeat, such as cudaMalloc or cudaFree. */
cudaError_t capture_check_mode(void);

/* Before it is destroyed. */
void capture_forget_stream(struct stream *stream);
void capture_forget_event(struct event *event);

/* What cudaFree and cudaFreeAsync do to an allocation of ORIGIN_GRAPH. */
cudaError_t graph_memory_free(struct allocation *allocation);
