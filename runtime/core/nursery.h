/* Where a grid leaves its requests: a log, its writer and a table of last errors, as in
 * support/nested_abi.h. The grids of one stream share a nursery, since each one's requests are
 * taken before the next starts. An unused one is kept for the next launch. */
#pragma once

#include "runtime/core/launch.h"
#include "support/nested_abi.h"

struct nursery {
    struct resource resource;
    struct nursery *next;
    struct nested_writer fresh; /* what the writer holds when a grid starts */
    void *writer;
    unsigned users;
    unsigned long long stream_id; /* of the users */
};

/* Gives one that suits the launch, with one more user. Its module has its facts. */
cudaError_t nursery_acquire(struct stream *stream, const struct launch *launch,
                            struct nursery **nursery);
void nursery_release(struct nursery *nursery);
/* The request after `request`, or the first for NULL. Gives NULL at the end of the log. */
const struct nested_request *nursery_next(const struct nursery *nursery,
                                          const struct nested_request *request);
/* Readies it for the next grid. */
cudaError_t nursery_clear(struct nursery *nursery);
