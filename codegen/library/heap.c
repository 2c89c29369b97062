/* malloc and free, on the bitmap of struct device_heap. No thread ever waits for another, since
 * the lanes of a wavefront cannot. A small block is a run of bits inside one word of the map; a
 * large one is whole words, taken from the far end so that small ones do not break up its room. */
#include "codegen/library/library.h"

/* What lies just before the memory that a program gets. Its size is malloc's alignment. */
struct header {
    uint64_t first, granules;
};

enum { HEADER_SIZE = sizeof(struct header), PER_WORD = HEAP_GRANULES_PER_WORD };
#define NO_ROOM UINT64_MAX

typedef GLOBAL struct device_heap heap;

static inline uint64_t low_bits(unsigned count) { return UINT64_MAX >> (PER_WORD - count); }

static inline uint64_t advance(GLOBAL uint64_t *cursor, uint64_t by) {
    return __scoped_atomic_fetch_add(cursor, by, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

static inline bool exchange(GLOBAL uint64_t *word, uint64_t *seen, uint64_t wanted) {
    return __scoped_atomic_compare_exchange_n(word, seen, wanted, false, __ATOMIC_ACQUIRE,
                                              __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

static inline void clear_bits(GLOBAL uint64_t *word, uint64_t bits) {
    __scoped_atomic_fetch_and(word, ~bits, __ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE);
}

/* The bits at which `count` clear bits start. */
static inline uint64_t free_runs(uint64_t used, unsigned count) {
    uint64_t runs = ~used;
    for (unsigned length = 1; length < count;) {
        unsigned step = length < count - length ? length : count - length;
        runs &= runs >> step;
        length += step;
    }
    return runs;
}

/* Each returns the first granule. */
static inline uint64_t claim_bits(heap *from, unsigned count) {
    uint64_t ticket = advance(&from->small_cursor, count);
    uint32_t words = from->word_count, word = (uint32_t)(ticket / PER_WORD) % words;
    /* Threads that arrive together hold neighbouring tickets, and so prefer different bits. */
    uint64_t preferred = UINT64_MAX << ticket % PER_WORD;
    for (uint32_t tried = 0; tried < words; tried++, word = word + 1 == words ? 0 : word + 1) {
        uint64_t used =
            __scoped_atomic_load_n(&from->map[word], __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
        for (uint64_t runs; (runs = free_runs(used, count));) {
            unsigned bit = __builtin_ctzll(runs & preferred ? runs & preferred : runs);
            if (exchange(&from->map[word], &used, used | low_bits(count) << bit))
                return (uint64_t)word * PER_WORD + bit;
        }
        preferred = UINT64_MAX;
    }
    return NO_ROOM;
}

static inline uint64_t claim_words(heap *from, uint32_t count) {
    uint32_t words = from->word_count,
             depth = (uint32_t)advance(&from->large_cursor, count) % words;
    /* Two rounds, since a rival may hold words for a moment and give them back. */
    for (uint64_t passed = 0; passed < 2 * (uint64_t)words;) {
        if (depth + count > words) {
            passed += words - depth;
            depth = 0;
        }
        uint32_t first = words - depth - count, taken = 0;
        for (uint64_t used = 0;
             taken < count && exchange(&from->map[first + taken], &used, UINT64_MAX);)
            taken++;
        if (taken == count) return (uint64_t)first * PER_WORD;
        for (uint32_t i = 0; i < taken; i++) clear_bits(&from->map[first + i], UINT64_MAX);
        depth += count - taken;
        passed += count - taken;
    }
    return NO_ROOM;
}

/* The prefix tells codegen that no thread in there waits for one of its own wavefront. */
__attribute__((noinline)) static void *__carmine_opaque_allocate(heap *from, size_t size,
                                                                 size_t alignment) {
    size_t room = from->word_count * PER_WORD * HEAP_GRANULE;
    if (alignment > room || size > room - alignment) return NULL;
    uint64_t granules = (size + alignment + HEAP_GRANULE - 1) / HEAP_GRANULE;
    uint64_t first = granules <= PER_WORD ? claim_bits(from, granules)
                                          : claim_words(from, (granules + PER_WORD - 1) / PER_WORD);
    if (first == NO_ROOM) return NULL;
    uint64_t address = (from->memory + first * HEAP_GRANULE + alignment) & -alignment;
    ((GLOBAL struct header *)address)[-1] = (struct header){first, granules};
    return (void *)address;
}

__attribute__((noinline)) static void __carmine_opaque_release(heap *to, struct header block) {
    GLOBAL uint64_t *word = &to->map[block.first / PER_WORD];
    uint64_t bits = block.granules <= PER_WORD ? low_bits(block.granules) << block.first % PER_WORD
                                               : UINT64_MAX;
    for (uint64_t done = 0; done < block.granules; done += PER_WORD) clear_bits(word++, bits);
}

void *__nv_aligned_device_malloc(size_t size, size_t alignment) {
    if (alignment & (alignment - 1)) return NULL;
    return __carmine_opaque_allocate((heap *)hidden_arguments()->heap, size,
                                     alignment < HEADER_SIZE ? HEADER_SIZE : alignment);
}

void *malloc(size_t size) { return __nv_aligned_device_malloc(size, HEADER_SIZE); }

void free(void *address) {
    if (address)
        __carmine_opaque_release((heap *)hidden_arguments()->heap,
                                 ((GLOBAL struct header *)(uint64_t)address)[-1]);
}
