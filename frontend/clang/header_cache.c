#include "frontend/clang/header_cache.h"

#include "frontend/clang/clang.h"

#include <clang-c/Index.h>
#include <dirent.h>
#include <fcntl.h>
#include <llvm-c/blake3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    DEFAULT_MEBIBYTES = 1024,
    KEY_BYTES = 20,
    /* Fewer headers than this after the prelude parse faster than a file of their own is made. */
    SMALLEST_ADDITION = 200 * 1024,
};

static bool is_in_prelude(const struct source *source, const struct token *token) {
    const char *name = source->files.items[token->file].name;
    size_t length = strlen(name);
    return length >= strlen(PRELUDE) && strcmp(name + length - strlen(PRELUDE), PRELUDE) == 0;
}

/* The user's own text stays out: it changes often, and its warnings must come every time. */
const struct token *header_cache_last_token(const struct source *source) {
    struct token *first_users = source->first;
    while (first_users->flags & IN_LIBRARY && first_users < source->end) first_users++;
    const struct token *prelude = source->first - 1, *last = prelude;
    for (struct token *t = source->first; t < first_users && token_skip(t) <= first_users;) {
        const struct token *start = t;
        t = token_skip(t);
        /* Braces that end a file also end their declaration. */
        bool ends = start->kind == ';' || (start->kind == '{' && t->file != t[-1].file);
        if (ends) last = t - 1;
        if (ends && is_in_prelude(source, last)) prelude = last;
    }
    return last->offset - prelude->offset < SMALLEST_ADDITION ? prelude : last;
}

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

bool header_cache_open(struct job *job, const char *key, struct scratch *header) {
    const char *folder = cache_folder(job);
    int file = folder ? open(arena_format(job->arena, "%s/%s.pch", folder, key), O_RDONLY) : -1;
    if (file < 0) return false;
    futimens(file, NULL); /* eviction goes by this time */
    *header = scratch_adopt(job, file);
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
static void evict(struct job *job, const char *path) {
    DIR *folder = opendir(path);
    if (!folder) return;
    LIST(struct entry) entries = {0};
    for (struct dirent *found; (found = readdir(folder));) {
        struct entry entry = {.name = arena_format(job->arena, "%s", found->d_name)};
        size_t digits = strspn(entry.name, "0123456789abcdef");
        if (digits == 2 * KEY_BYTES && strncmp(entry.name + digits, ".pch", 4) == 0 &&
            fstatat(dirfd(folder), entry.name, &entry.status, 0) == 0)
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

void header_cache_store(struct job *job, const char *key, struct bytes header) {
    char *folder = cache_folder(job);
    if (!folder) return;
    for (char *slash = folder; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        mkdir(folder, 0700);
    }
    mkdir(folder, 0700);
    if (file_write(arena_format(job->arena, "%s/%s.pch", folder, key), header)) evict(job, folder);
}
