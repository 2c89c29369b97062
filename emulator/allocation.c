#include "emulator/allocation.h"

#include "emulator/backing.h"
#include "emulator/event.h"
#include "emulator/sanitizer/sanitizer.h"
#include "emulator/settings.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { GUARD = 16 * PAGE, QUARANTINE_COUNT = 1024 };
/* Smaller pieces of VRAM come from the heap, since a process may have only so many mappings. */
enum { SMALL_VRAM = 16 * PAGE, CACHE_LINE = 64 };
#define QUARANTINE_BYTES (UINT64_C(64) << 30)

static void *tree;

/* Freed allocations keep their addresses until newer ones push them out. */
static struct {
    struct allocation *ring[QUARANTINE_COUNT];
    uint64_t oldest, end, bytes;
} quarantine;

static int compare_ranges(const void *left, const void *right) {
    const struct allocation *a = left, *b = right;
    if (a->base < b->base) return b->base - a->base >= a->size ? -1 : 0;
    return a->base - b->base >= b->size ? 1 : 0;
}

bool pool_take(const struct pool *pool, uint64_t size) {
    struct agent *owner = pool->owner;
    if (size > owner->memory_size - owner->memory_used) return false;
    owner->memory_used += round_up(size, PAGE);
    return true;
}

void pool_give_back(const struct pool *pool, uint64_t size) {
    pool->owner->memory_used -= round_up(size, PAGE);
}

static struct allocation *add(enum allocation_kind kind, const struct pool *pool, uint64_t base,
                              char *host, uint64_t size) {
    struct allocation *allocation = must_allocate(sizeof *allocation);
    *allocation = (struct allocation){
        .base = base, .size = size, .host = host, .kind = kind, .pool = pool, .file = -1};
    if (!tsearch(allocation, &tree, compare_ranges)) report_exhaustion();
    return allocation;
}

/* What is reserved for `size` bytes that start anywhere in a page, between two guards. */
static uint64_t reserved_size(uint64_t size) { return round_up(size, PAGE) + PAGE + 2 * GUARD; }

static bool holds_junk(enum allocation_kind kind) {
    return kind == ALLOCATION_POOL && !settings.zeroes_memory;
}

static bool map_pages(enum allocation_kind kind, char *pages, uint64_t size) {
    return (holds_junk(kind) ? backing_map_junk : backing_map_zeros)(pages, size);
}

static char *create_vram_bytes(enum allocation_kind kind, uint64_t size, bool *is_on_heap) {
    *is_on_heap = holds_junk(kind) && size <= SMALL_VRAM;
    if (*is_on_heap) {
        size = round_up(round_up(size, settings.bounds_granule), CACHE_LINE);
        char *bytes = aligned_alloc(CACHE_LINE, size);
        if (bytes) backing_fill_with_junk(bytes, size);
        return bytes;
    }
    size = round_up(size, PAGE);
    char *pages = backing_reserve(size);
    if (!pages || map_pages(kind, pages, size)) return pages;
    munmap(pages, size);
    return NULL;
}

struct allocation *allocation_create(enum allocation_kind kind, const struct pool *pool,
                                     uint64_t size) {
    if (!pool_take(pool, size)) return NULL;
    char *reserved = backing_reserve(reserved_size(size)), *host = NULL;
    bool is_on_heap = false;
    if (reserved && pool->owner->gpu)
        host = create_vram_bytes(kind, size, &is_on_heap);
    else if (reserved && map_pages(kind, reserved + GUARD, round_up(size, PAGE)))
        host = reserved + GUARD;
    if (!host) {
        if (reserved) munmap(reserved, reserved_size(size));
        pool_give_back(pool, size);
        return NULL;
    }
    struct allocation *allocation = add(kind, pool, (uintptr_t)reserved + GUARD, host, size);
    allocation->is_on_heap = is_on_heap;
    allocation->readers = allocation->writers = agent_bit(pool->owner);
    if (kind == ALLOCATION_POOL) sanitizer_track(allocation);
    return allocation;
}

struct allocation *allocation_create_internal(uint64_t size) {
    const struct pool *fine =
        pool_with_flags(CPU_AGENT, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED);
    struct allocation *allocation = allocation_create(ALLOCATION_INTERNAL, fine, size);
    if (allocation) allocation->readers = allocation->writers |= all_gpus();
    return allocation;
}

struct allocation *allocation_alias(enum allocation_kind kind, const struct pool *pool, char *host,
                                    uint64_t size) {
    char *reserved = backing_reserve(reserved_size(size));
    if (!reserved) return NULL;
    return add(kind, pool, (uintptr_t)reserved + GUARD + (uintptr_t)host % PAGE, host, size);
}

struct allocation *allocation_at(uint64_t base, const struct pool *pool, char *host,
                                 uint64_t size) {
    return add(ALLOCATION_VIRTUAL, pool, base, host, size);
}

static void release_vram_bytes(const struct allocation *allocation) {
    if (allocation->is_on_heap)
        free(allocation->host);
    else
        munmap(allocation->host, round_up(allocation->size, PAGE));
}

static void release_bytes(struct allocation *allocation) {
    enum allocation_kind kind = allocation->kind;
    if (kind == ALLOCATION_LOCKED || kind == ALLOCATION_VIRTUAL) return;
    if (kind != ALLOCATION_IMPORTED) pool_give_back(allocation->pool, allocation->size);
    if (allocation_is_vram(allocation))
        release_vram_bytes(allocation);
    else
        backing_discard(allocation->host, round_up(allocation->size, PAGE));
    if (allocation->file >= 0) close(allocation->file);
}

bool allocation_move_into_file(struct allocation *allocation) {
    int file = backing_create_file(allocation->host, allocation->size);
    char *pages = file >= 0 ? backing_view_file(file, allocation->size) : NULL;
    if (!pages) {
        if (file >= 0) close(file);
        return false;
    }
    release_vram_bytes(allocation);
    allocation->host = pages;
    allocation->is_on_heap = false;
    allocation->file = file;
    sanitizer_untrack(allocation);
    return true;
}

static void forget(struct allocation *allocation) {
    tdelete(allocation, &tree, compare_ranges);
    if (allocation->kind != ALLOCATION_VIRTUAL)
        munmap(as_pointer(allocation->base / PAGE * PAGE - GUARD), reserved_size(allocation->size));
    free(allocation->origin);
    free(allocation);
}

static void forget_oldest(void) {
    struct allocation *oldest = quarantine.ring[quarantine.oldest++ % QUARANTINE_COUNT];
    quarantine.bytes -= oldest->size;
    forget(oldest);
}

bool allocation_destroy(struct allocation *allocation) {
    if (allocation->users && events_saw_fault()) return false;
    if (allocation->users)
        refuse("the %" PRIu64 " bytes at %#" PRIx64 " were freed while a kernel or copy uses them",
               allocation->size, allocation->base);
    sanitizer_untrack(allocation);
    release_bytes(allocation);
    allocation->is_freed = true;
    if (allocation->kind == ALLOCATION_VIRTUAL) {
        forget(allocation);
        return true;
    }
    while (quarantine.end - quarantine.oldest == QUARANTINE_COUNT ||
           quarantine.bytes > QUARANTINE_BYTES)
        forget_oldest();
    quarantine.ring[quarantine.end++ % QUARANTINE_COUNT] = allocation;
    quarantine.bytes += allocation->size;
    return true;
}

void allocations_destroy_all(void) {
    for (;;) {
        while (quarantine.oldest < quarantine.end) forget_oldest();
        if (!tree) break;
        allocation_destroy(*(struct allocation **)tree);
    }
}

uint64_t allocation_reported_size(const struct allocation *allocation) {
    bool is_rounded = settings.old_rocr && allocation->kind == ALLOCATION_POOL;
    return round_up(allocation->size, is_rounded ? PAGE : 1);
}

struct allocation *allocation_overlapping(uint64_t address, uint64_t size) {
    struct allocation **node =
        tfind(&(struct allocation){.base = address, .size = size}, &tree, compare_ranges);
    return node ? *node : NULL;
}

struct allocation *allocation_find(uint64_t address) {
    struct allocation *allocation = allocation_overlapping(address, 1);
    return allocation && !allocation->is_freed ? allocation : NULL;
}

struct allocation *allocation_starting_at(const void *address, enum allocation_kind kind) {
    struct allocation *found = allocation_find((uintptr_t)address);
    return found && found->base == (uintptr_t)address && found->kind == kind ? found : NULL;
}

void allocations_visit(tree_visitor *visit, void *data) { tree_visit(tree, visit, data); }
