#include "support/folder.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *folder_for_temporaries(struct arena *arena) {
    const char *named = secure_getenv("TMPDIR");
    if (!named || !*named) return "/tmp";
    char *absolute = realpath(named, NULL);
    const char *path = arena_format(arena, "%s", absolute ? absolute : named);
    free(absolute);
    return path;
}

const char *folder_make_temporary(struct arena *arena) {
    return mkdtemp(arena_format(arena, "%s/carmine-XXXXXX", folder_for_temporaries(arena)));
}

void folder_make_parents(struct arena *arena, const char *path) {
    char *copy = arena_format(arena, "%s", path);
    for (char *slash = copy; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        mkdir(copy, S_IRWXU);
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    enum { OPEN_FOLDERS = 16 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
