/* A borrowed stretch of memory. */
#pragma once

#include <stdbool.h>
#include <string.h>

struct bytes {
    const char *data;
    size_t size;
};

static inline bool bytes_start_with(struct bytes bytes, const char *start) {
    return bytes.size >= strlen(start) && memcmp(bytes.data, start, strlen(start)) == 0;
}
