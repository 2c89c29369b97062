#include "frontend/clang/header_cache.h"

#include "support/config.h"

#include "support/folder.h"

#include <clang-c/Index.h>
#include <dirent.h>
#include <fcntl.h>
#include <llvm-c/blake3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEFAULT_MEBIBYTES = 1024, KEY_BYTES = 20 };

const char *header_cache_key(struct job *job, string_list settings, struct bytes text) {
    llvm_blake3_hasher hasher;
    llvm_blake3_hasher_init(&hasher);
    CXString version = clang_getClangVersion();
    COMMAND_ADD(job, &settings, CARMINE_CLANG, clang_getCString(version));
    LIST_EACH (setting, settings)
        llvm_blake3_hasher_update(&hasher, *setting, strlen(*setting) + 1);
    clang_disposeString(version);
    llvm_blake3_hasher_update(&hasher, text.data, text.size);
    uint8_t hash[KEY_BYTES];
    llvm_blake3_hasher_finalize(&hasher, hash, sizeof hash);
    char *key = arena_alloc(job->arena, 2 * sizeof hash + 1);
    for (size_t i = 0; i < sizeof hash; i++) snprintf(key + 2 * i, 3, "%02x", hash[i]);
    return key;
}

static size_t size_limit(void) {
    const char *mebibytes = getenv("CARMINE_HEADER_CACHE_SIZE");
    return (mebibytes && *mebibytes ? strtoull(mebibytes, NULL, 10) : DEFAULT_MEBIBYTES) << 20;
}

/* NULL when there is to be no cache. */
static char *cache_folder(struct job *job) {
    const char *own = getenv("CARMINE_HEADER_CACHE"), *caches = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (!size_limit()) return NULL;
    if (own && *own) return arena_format(job->arena, "%s", own);
    if (caches && *caches) return arena_format(job->arena, "%s/carmine/headers", caches);
    return home && *home ? arena_format(job->arena, "%s/.cache/carmine/headers", home) : NULL;
}

bool header_cache_open(struct job *job, const char *key, const char *suffix,
                       struct scratch *entry) {
    const char *folder = cache_folder(job);
    int file =
        folder ? open(arena_format(job->arena, "%s/%s%s", folder, key, suffix), O_RDONLY) : -1;
    if (file < 0) return false;
    futimens(file, NULL); /* eviction goes by this time */
    *entry = scratch_adopt(job, file);
    return true;
}

struct entry {
    const char *name;
    struct stat status;
};

static int newest_first(const void *a, const void *b) {
    struct timespec x = ((const struct entry *)a)->status.st_mtim;
    struct timespec y = ((const struct entry *)b)->status.st_mtim;
    return x.tv_sec != y.tv_sec ? (x.tv_sec < y.tv_sec ? 1 : -1) : (int)(y.tv_nsec - x.tv_nsec);
}

/* The folder may be the user's choice, so only files that are named as ours count. */
static bool is_ours(const char *name) {
    size_t digits = strspn(name, "0123456789abcdef");
    return digits == 2 * KEY_BYTES &&
           strncmp(name + digits, HEADER_SUFFIX, strlen(HEADER_SUFFIX)) == 0;
}

static void evict(struct job *job, const char *path) {
    DIR *folder = opendir(path);
    if (!folder) return;
    LIST(struct entry) entries = {0};
    for (struct dirent *found; (found = readdir(folder));) {
        struct entry entry = {.name = arena_format(job->arena, "%s", found->d_name)};
        if (is_ours(entry.name) && fstatat(dirfd(folder), entry.name, &entry.status, 0) == 0)
            LIST_PUSH(job->arena, entries, entry);
    }
    if (entries.count) qsort(entries.items, entries.count, sizeof *entries.items, newest_first);
    size_t total = 0;
    LIST_EACH (entry, entries) {
        total += entry->status.st_size;
        if (total > size_limit()) unlinkat(dirfd(folder), entry->name, 0);
    }
    closedir(folder);
}

void header_cache_store(struct job *job, const char *key, const char *suffix, struct bytes entry) {
    char *folder = cache_folder(job);
    if (!folder) return;
    const char *path = arena_format(job->arena, "%s/%s%s", folder, key, suffix);
    folder_make_parents(job->arena, path);
    if (file_write(path, entry)) evict(job, folder);
}
