/* An entry is one file, renamed into place, so no process sees a part of one and none needs a
 * lock. It holds its whole key, so the hash in its name need not be free of collisions. */
#include "runtime/core/cache.h"

#include "runtime/core/jit.h"
#include "support/folder.h"
#include "support/table.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAGIC "carmine"
enum { VERSION = 1, DEFAULT_MAX_SIZE = 1 << 30 };

/* The key and the value follow. */
struct header {
    char magic[8];
    uint64_t version, key_size, value_size, value_hash;
};

static const char *variable(const char *name) {
    const char *value = secure_getenv(name);
    return value && *value ? value : NULL;
}

/* NULL when the cache is off, or when another user could have written to it. */
static const char *open_folder(struct arena *arena) {
    const char *parent = variable("CUDA_CACHE_PATH"), *home = variable("HOME");
    if (!parent) parent = variable("XDG_CACHE_HOME");
    if (!parent && home) parent = arena_format(arena, "%s/.cache", home);
    if (!parent || jit_variable_is_set("CUDA_CACHE_DISABLE")) return NULL;
    const char *folder = arena_format(arena, "%s/carmine-jit-%d/", parent, (int)geteuid());
    folder_make_parents(arena, folder);
    struct stat status;
    bool is_private = stat(folder, &status) == 0 && status.st_uid == geteuid() &&
                      !(status.st_mode & (S_IWGRP | S_IWOTH));
    return is_private ? folder : NULL;
}

static const char *entry_path(struct arena *arena, const char *folder, struct bytes key) {
    return arena_format(arena, "%s%016" PRIx64, folder, table_hash(key));
}

bool cache_read(struct arena *arena, struct bytes key, struct bytes *value) {
    const char *folder = open_folder(arena), *path = folder ? entry_path(arena, folder, key) : NULL;
    struct bytes file;
    if (!path || !file_read(arena, path, &file) || file.size < sizeof(struct header) + key.size)
        return false;
    const char *stored_key = file.data + sizeof(struct header);
    *value = (struct bytes){stored_key + key.size, file.size - sizeof(struct header) - key.size};
    struct header expected = {MAGIC, VERSION, key.size, value->size, table_hash(*value)};
    if (memcmp(file.data, &expected, sizeof expected) != 0 ||
        memcmp(stored_key, key.data, key.size) != 0)
        return false;
    utimensat(AT_FDCWD, path, NULL, 0);
    return true;
}

struct entry {
    const char *path;
    struct timespec used;
    size_t size;
};

static int newest_first(const void *left, const void *right) {
    struct timespec a = ((const struct entry *)left)->used, b = ((const struct entry *)right)->used;
    if (a.tv_sec != b.tv_sec) return a.tv_sec < b.tv_sec ? 1 : -1;
    return (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

/* What a killed writer left behind counts as an entry, and goes in its turn. */
static void shrink(struct arena *arena, const char *folder, size_t room) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    LIST(struct entry) entries = {0};
    for (struct dirent *name; (name = readdir(listing));) {
        const char *path = arena_format(arena, "%s%s", folder, name->d_name);
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISREG(status.st_mode))
            LIST_PUSH(arena, entries, (struct entry){path, status.st_mtim, status.st_size});
    }
    closedir(listing);
    if (entries.count) qsort(entries.items, entries.count, sizeof *entries.items, newest_first);
    size_t total = 0;
    LIST_EACH (entry, entries)
        if ((total += entry->size) > room) unlink(entry->path);
}

void cache_write(struct bytes key, struct bytes value) {
    struct arena arena = {0};
    const char *folder = open_folder(&arena), *limit = variable("CUDA_CACHE_MAXSIZE");
    struct header header = {MAGIC, VERSION, key.size, value.size, table_hash(value)};
    size_t size = sizeof header + key.size + value.size,
           most = limit ? strtoull(limit, NULL, 10) : DEFAULT_MAX_SIZE;
    if (folder && size <= most) {
        shrink(&arena, folder, most - size);
        char *entry = arena_alloc(&arena, size);
        memcpy(mempcpy(mempcpy(entry, &header, sizeof header), key.data, key.size), value.data,
               value.size);
        file_write(entry_path(&arena, folder, key), (struct bytes){entry, size});
    }
    arena_release(&arena);
}
