#include "support/path.h"

#include "support/text.h"

#include <string.h>

const char *path_base(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_unquote(struct arena *arena, const char *path) {
    return text_matches(path, "\"*\"") ? arena_copy(arena, path + 1, strlen(path) - 2) : path;
}

const char *path_folder(struct arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? arena_copy(arena, path, slash == path ? 1 : slash - path) : ".";
}

const char *path_stem(struct arena *arena, const char *path) {
    const char *dot = strrchr(path_base(path), '.');
    return dot ? arena_copy(arena, path, dot - path) : path;
}
