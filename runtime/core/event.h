/* Events. Each record makes a new marker, so a wait keeps the record that it was made for. */
#pragma once

#include "runtime/core/stream.h"

struct event {
    struct resource resource;
    unsigned flags;
    struct operation *marker; /* of the latest record; NULL before the first */
    /* Of an interprocess event: counts the records, by any process, that are not reached yet. */
    struct shared_signal *shared;
};

cudaError_t event_create(struct context *context, unsigned flags, struct event **event);
void event_destroy(struct event *event);
/* The event's context is sound. */
cudaError_t event_find(cudaEvent_t handle, struct event **event);
cudaError_t event_record(struct event *event, struct stream *stream);
cudaError_t event_hold_stream(struct event *event, struct stream *stream);
cudaError_t event_query(struct event *event);
cudaError_t event_synchronize(struct event *event);

cudaError_t event_export(struct event *event, hsa_amd_ipc_signal_t *handle);
cudaError_t event_import(struct context *context, const hsa_amd_ipc_signal_t *handle,
                         struct event **event);

/* Declares `name`, or returns. */
#define FIND_EVENT(name, handle)                                                                   \
    struct event *name;                                                                            \
    TRY(event_find(handle, &name))
