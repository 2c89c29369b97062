/* Every library's answer to a libraryPropertyType. */
#pragma once

#include <library_types.h>
#include <stdbool.h>

static inline bool version_give_part(libraryPropertyType part, int *value, int major, int minor,
                                     int patch) {
    if (!value || (unsigned)part > PATCH_LEVEL) return false;
    *value = part == MAJOR_VERSION ? major : part == MINOR_VERSION ? minor : patch;
    return true;
}

/* False for a bad argument. */
#define VERSION_GIVE_PART(LIBRARY, part, value)                                                    \
    version_give_part(part, value, LIBRARY##_VER_MAJOR, LIBRARY##_VER_MINOR, LIBRARY##_VER_PATCH)
