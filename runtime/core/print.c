#include "runtime/core/print.h"

#include "runtime/core/log.h"
#include "runtime/core/memory.h"
#include "runtime/core/print_record.h"
#include "support/arena.h"
#include "support/device_abi.h"

#include <stdio.h>
#include <string.h>

/* In words. Less would make the longest record too short. */
enum { LEAST_CAPACITY = 1 << 17 };

cudaError_t printer_prepare(struct context *context) {
    struct printer *printer = &context->printer;
    if (printer->ring) return cudaSuccess;
    ALONE();
    printer->capacity = LEAST_CAPACITY;
    while (printer->capacity < context->limits[cudaLimitPrintfFifoSize] / sizeof(uint64_t))
        printer->capacity *= 2;
    size_t size = sizeof *printer->ring + printer->capacity * sizeof(uint64_t);
    TRY(memory_take_from_host(platform.host_memory, size, (void **)&printer->ring));
    memset(printer->ring, 0, size);
    struct print_writer writer = {.ring = (uintptr_t)printer->ring, .capacity = printer->capacity};
    cudaError_t error =
        memory_take_initialised(context->device, &writer, sizeof writer, &printer->writer);
    if (error) printer_release(context);
    return error;
}

void printer_release(struct context *context) {
    struct printer *printer = &context->printer;
    printer_drain(context);
    if (printer->writer) hsa.amd_memory_pool_free(printer->writer);
    if (printer->ring) hsa.amd_memory_pool_free(printer->ring);
    *printer = (struct printer){0};
}

bool printer_saw_assert(struct context *context) {
    return context->printer.ring &&
           __atomic_load_n(&context->printer.ring->assert_failed, __ATOMIC_ACQUIRE);
}

/* Returns the record's length, or 0 when none is complete at that position. */
static uint64_t consume(const struct printer *printer, uint64_t position) {
    uint64_t *words = printer->ring->words, mask = printer->capacity - 1;
    uint64_t header = __atomic_load_n(&words[position & mask], __ATOMIC_ACQUIRE);
    uint32_t target = header >> 32, length = header;
    if ((target != PRINT_TO_OUTPUT && target != PRINT_TO_ERRORS) || !length ||
        length > printer->capacity / PRINT_LONGEST_FRACTION)
        return 0;
    struct arena arena = {0};
    uint64_t *record = arena_alloc(&arena, (length + 1) * sizeof *record);
    for (uint32_t i = 0; i < length; i++) {
        record[i] = words[(position + i) & mask];
        words[(position + i) & mask] = 0;
    }
    print_record(&arena, target == PRINT_TO_OUTPUT ? stdout : stderr, record + 1, length - 1);
    arena_release(&arena);
    return length;
}

void printer_drain(struct context *context) {
    const struct printer *printer = &context->printer;
    struct print_ring *ring = printer->ring;
    if (!ring) return;
    uint64_t start = ring->consumed, position = start;
    for (uint64_t length;
         position - start < printer->capacity && (length = consume(printer, position));)
        position += length;
    if (position != start) __atomic_store_n(&ring->consumed, position, __ATOMIC_RELEASE);
    /* A failure stops waves in the middle of their records, and whole ones lie beyond those. */
    bool is_searching = context->failure && !context->printer.has_searched;
    for (uint64_t i = 0; is_searching && i < printer->capacity; i++) consume(printer, position + i);
    context->printer.has_searched |= is_searching;
    if (position != start || is_searching) fflush(stdout);
    if (__atomic_load_n(&ring->refused, __ATOMIC_RELAXED) &&
        __atomic_exchange_n(&ring->refused, 0, __ATOMIC_RELAXED))
        log_tell(
            "a kernel's printf was longer than %zu bytes and printed nothing; raise cudaLimitPrintfFifoSize",
            printer->capacity / PRINT_LONGEST_FRACTION * sizeof(uint64_t));
}
