#include "support/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_read(struct arena *arena, const char *path, struct bytes *contents) {
    FILE *file = fopen(path, "rbe");
    if (!file) return false;
    /* A pipe has no size, so the size is only a first guess. */
    struct stat status;
    size_t capacity = (fstat(fileno(file), &status) == 0 ? (size_t)status.st_size : 0) + 1;
    char *data = arena_alloc(arena, capacity);
    size_t size = 0;
    while ((size += fread(data + size, 1, capacity - size, file)) == capacity)
        data = arena_make_room(arena, data, size, &capacity, 1);
    int error = ferror(file) ? errno : 0;
    fclose(file);
    errno = error;
    *contents = (struct bytes){data, size};
    return !error;
}

static bool write_to(FILE *file, struct bytes contents) {
    return fwrite(contents.data, 1, contents.size, file) == contents.size && fflush(file) == 0;
}

static bool write_in_place(const char *path, struct bytes contents) {
    FILE *file = fopen(path, "wbe");
    if (!file) return false;
    bool written = write_to(file, contents);
    return fclose(file) == 0 && written;
}

bool file_write(const char *path, struct bytes contents) {
    if (strcmp(path, "-") == 0) return write_to(stdout, contents);
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return write_in_place(path, contents);

    struct arena arena = {0};
    const char *partial = arena_format(&arena, "%s.%d.part", path, gettid());
    bool done = write_in_place(partial, contents) && rename(partial, path) == 0;
    int error = errno;
    if (!done) unlink(partial);
    arena_release(&arena);
    errno = error;
    return done;
}
