// The core finds HSA's functions with dlsym, so a test that exports its own can replace any of
// them.
#pragma once

#include <dlfcn.h>

static void *real_dlsym(void *library, const char *name) {
    return reinterpret_cast<decltype(&dlsym)>(dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.2.5"))(library,
                                                                                         name);
}
