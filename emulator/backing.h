/* The host's pages behind emulated memory. Nothing here is inherited by a forked child. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BACKING_FILE_NAME "carmine-emulator"

/* Addresses that fault when touched. NULL when there are none left. */
char *backing_reserve(size_t size);
bool backing_reserve_at(void *pages, size_t size);
/* Makes pages such addresses again. */
void backing_discard(void *pages, size_t size);
/* Turns reserved pages into memory, which costs only as much as is touched. */
bool backing_map_zeros(void *pages, size_t size);
bool backing_map_junk(void *pages, size_t size);
bool backing_map_file(void *pages, size_t size, int file, size_t offset, int protection);
/* The start of a file, for reading and writing, wherever there is room; or NULL. */
char *backing_view_file(int file, size_t size);

/* A file in memory that starts with `size` bytes of `contents`, or of zeros for NULL; or -1. */
int backing_create_file(const void *contents, size_t size);
/* Writes words that are NaN as floats of every size, and wild as addresses. Needs no lock. */
void backing_fill_with_junk(void *bytes, size_t size);
/* Whether the host could read this byte without a fault. Needs no lock. */
bool backing_is_readable(const void *byte);
