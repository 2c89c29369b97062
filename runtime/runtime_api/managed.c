/* Hints about managed memory. It always lies in fine-grained host memory, where every device
 * reaches it, so a hint moves nothing: it is checked, and kept for the queries. */
#include "runtime/core/memory.h"
#include "runtime/core/stream.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { PAGE_SIZE = 4096, HOST_USER = MAX_DEVICES };

struct hints {
    size_t end; /* they hold from the end of those before */
    bool is_read_mostly;
    struct cudaMemLocation preferred, prefetched;
    bool users[HOST_USER + 1];
};

struct advice {
    size_t count;
    struct hints parts[];
};

/* Consecutive parts. */
struct selection {
    struct hints *first, *end;
};

/* Makes a part end at the offset, and gives the index of the next one. */
static cudaError_t cut(struct allocation *allocation, size_t offset, size_t *index) {
    struct advice *advice = allocation->advice;
    *index = 0;
    while (*index < advice->count && advice->parts[*index].end <= offset) ++*index;
    if (offset == (*index ? advice->parts[*index - 1].end : 0)) return cudaSuccess;
    advice =
        realloc(allocation->advice, sizeof *advice + (advice->count + 1) * sizeof *advice->parts);
    ALLOCATED(advice);
    allocation->advice = advice;
    memmove(&advice->parts[*index + 1], &advice->parts[*index],
            (advice->count++ - *index) * sizeof *advice->parts);
    advice->parts[(*index)++].end = offset;
    return cudaSuccess;
}

static cudaError_t select_pages(const void *address, size_t size, struct selection *selection) {
    CURRENT_CONTEXT(context);
    struct allocation *allocation = memory_find(address);
    REQUIRE(allocation && allocation->kind == MEMORY_MANAGED && size &&
                memory_holds(allocation, address, size),
            cudaErrorInvalidValue, "%zu bytes at %p are not managed memory", size, address);
    if (!allocation->advice) {
        allocation->advice = calloc(1, sizeof(struct advice) + sizeof(struct hints));
        ALLOCATED(allocation->advice);
        allocation->advice->count = 1;
        allocation->advice->parts[0].end = roundup(allocation->size, PAGE_SIZE);
    }
    size_t offset = memory_offset(allocation, address), first, end;
    TRY(cut(allocation, offset / PAGE_SIZE * PAGE_SIZE, &first));
    TRY(cut(allocation, roundup(offset + size, PAGE_SIZE), &end));
    *selection =
        (struct selection){allocation->advice->parts + first, allocation->advice->parts + end};
    return cudaSuccess;
}

static cudaError_t settle_location(struct cudaMemLocation *location) {
    VALID(location->type >= cudaMemLocationTypeDevice &&
          location->type <= cudaMemLocationTypeHostNumaCurrent);
    if (location->type == cudaMemLocationTypeDevice)
        return device_find(location->id, &(struct device *){NULL});
    if (location->type == cudaMemLocationTypeHostNumaCurrent)
        *location = (struct cudaMemLocation){cudaMemLocationTypeHostNuma, 0};
    if (location->type == cudaMemLocationTypeHost) location->id = cudaCpuDeviceId;
    return cudaSuccess;
}

cudaError_t cudaMemAdvise(const void *address, size_t size, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location) {
    VALID(advice >= cudaMemAdviseSetReadMostly && advice <= cudaMemAdviseUnsetAccessedBy);
    bool is_about_users = advice >= cudaMemAdviseSetAccessedBy, sets = advice % 2;
    if (is_about_users || advice == cudaMemAdviseSetPreferredLocation)
        TRY(settle_location(&location));
    struct selection pages;
    TRY(select_pages(address, size, &pages));
    for (struct hints *part = pages.first; part < pages.end; part++) {
        if (is_about_users)
            part->users[location.type == cudaMemLocationTypeDevice ? location.id : HOST_USER] =
                sets;
        else if (advice >= cudaMemAdviseSetPreferredLocation)
            part->preferred = sets ? location : (struct cudaMemLocation){0};
        else
            part->is_read_mostly = sets;
    }
    return cudaSuccess;
}

cudaError_t cudaMemPrefetchAsync(const void *address, size_t size, struct cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream) {
    VALID(!flags);
    FIND_STREAM(found, stream);
    TRY(settle_location(&location));
    struct selection pages;
    TRY(select_pages(address, size, &pages));
    for (struct hints *part = pages.first; part < pages.end; part++) part->prefetched = location;
    return cudaSuccess;
}

/* Discarded memory may hold anything, so it may as well keep what it has. */
cudaError_t cudaMemDiscardBatchAsync(void **addresses, size_t *sizes, size_t count,
                                     unsigned long long flags, cudaStream_t stream) {
    VALID(addresses && sizes && count && !flags);
    FIND_STREAM(found, stream);
    for (size_t i = 0; i < count; i++)
        TRY(select_pages(addresses[i], sizes[i], &(struct selection){0}));
    return cudaSuccess;
}

cudaError_t cudaMemDiscardAndPrefetchBatchAsync(void **addresses, size_t *sizes, size_t count,
                                                struct cudaMemLocation *locations, size_t *firsts,
                                                size_t locationCount, unsigned long long flags,
                                                cudaStream_t stream) {
    VALID(locations && firsts && locationCount && locationCount <= count && firsts[0] == 0);
    TRY(cudaMemDiscardBatchAsync(addresses, sizes, count, flags, stream));
    for (size_t i = 0, group = 0; i < count; i++) {
        if (group + 1 < locationCount && firsts[group + 1] == i) group++;
        TRY(cudaMemPrefetchAsync(addresses[i], sizes[i], locations[group], 0, stream));
    }
    return cudaSuccess;
}

cudaError_t cudaMemPrefetchBatchAsync(void **addresses, size_t *sizes, size_t count,
                                      struct cudaMemLocation *locations, size_t *firsts,
                                      size_t locationCount, unsigned long long flags,
                                      cudaStream_t stream) {
    return cudaMemDiscardAndPrefetchBatchAsync(addresses, sizes, count, locations, firsts,
                                               locationCount, flags, stream);
}

static void keep_if_same(struct cudaMemLocation *common, struct cudaMemLocation other) {
    if (common->type != other.type || common->id != other.id) *common = (struct cudaMemLocation){0};
}

/* What holds for every page. */
static struct hints common_hints(struct selection pages) {
    struct hints common = *pages.first;
    for (const struct hints *part = pages.first; part < pages.end; part++) {
        common.is_read_mostly &= part->is_read_mostly;
        keep_if_same(&common.preferred, part->preferred);
        keep_if_same(&common.prefetched, part->prefetched);
        for (int i = 0; i <= HOST_USER; i++) common.users[i] &= part->users[i];
    }
    return common;
}

static int location_id(struct cudaMemLocation location) {
    return location.type ? location.id : cudaInvalidDeviceId;
}

static int location_device(struct cudaMemLocation location) {
    return location.type >= cudaMemLocationTypeHost ? cudaCpuDeviceId : location_id(location);
}

static void list_users(const struct hints *hints, int *ids, size_t room) {
    size_t count = 0;
    for (int i = 0; i <= HOST_USER && count < room; i++)
        if (hints->users[i]) ids[count++] = i == HOST_USER ? cudaCpuDeviceId : i;
    while (count < room) ids[count++] = cudaInvalidDeviceId;
}

cudaError_t cudaMemRangeGetAttribute(void *value, size_t valueSize,
                                     enum cudaMemRangeAttribute attribute, const void *address,
                                     size_t size) {
    VALID(value && valueSize && valueSize % sizeof(int) == 0);
    VALID(attribute >= cudaMemRangeAttributeReadMostly &&
          attribute <= cudaMemRangeAttributeLastPrefetchLocationId);
    VALID(attribute == cudaMemRangeAttributeAccessedBy || valueSize == sizeof(int));
    struct selection pages;
    TRY(select_pages(address, size, &pages));
    struct hints common = common_hints(pages);
    const int values[] = {
        [cudaMemRangeAttributeReadMostly] = common.is_read_mostly,
        [cudaMemRangeAttributePreferredLocation] = location_device(common.preferred),
        [cudaMemRangeAttributeLastPrefetchLocation] = location_device(common.prefetched),
        [cudaMemRangeAttributePreferredLocationType] = common.preferred.type,
        [cudaMemRangeAttributePreferredLocationId] = location_id(common.preferred),
        [cudaMemRangeAttributeLastPrefetchLocationType] = common.prefetched.type,
        [cudaMemRangeAttributeLastPrefetchLocationId] = location_id(common.prefetched),
    };
    if (attribute == cudaMemRangeAttributeAccessedBy)
        list_users(&common, value, valueSize / sizeof(int));
    else
        *(int *)value = values[attribute];
    return cudaSuccess;
}

cudaError_t cudaMemRangeGetAttributes(void **values, size_t *valueSizes,
                                      enum cudaMemRangeAttribute *attributes, size_t count,
                                      const void *address, size_t size) {
    VALID(values && valueSizes && attributes && count);
    for (size_t i = 0; i < count; i++)
        TRY(cudaMemRangeGetAttribute(values[i], valueSizes[i], attributes[i], address, size));
    return cudaSuccess;
}

/* The host may use managed memory while any kernel runs, so attaching has nothing to change. */
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *address, size_t size,
                                     unsigned flags) {
    FIND_STREAM(found, stream);
    VALID(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost ||
          flags == cudaMemAttachSingle);
    VALID(flags != cudaMemAttachSingle || found != found->resource.context->legacy_stream);
    const struct allocation *allocation = memory_find(address);
    VALID(allocation && allocation->kind == MEMORY_MANAGED && (!size || size == allocation->size));
    return cudaSuccess;
}
