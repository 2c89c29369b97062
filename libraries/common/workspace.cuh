// Hands out parts of a user's buffer. With no buffer, it only adds up their sizes.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct Workspace {
    // Every part has a size, and keeps the buffer's alignment up to this.
    static constexpr size_t ALIGNMENT = 16;

    void *buffer;
    size_t size = 0;

    template <class T> T *take(int64_t count) {
        const uintptr_t start = reinterpret_cast<uintptr_t>(buffer) + size;
        size += (count * sizeof(T) + ALIGNMENT) / ALIGNMENT * ALIGNMENT;
        return reinterpret_cast<T *>(start);
    }
};
