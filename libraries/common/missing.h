/* Weak stand-ins for a library's functions, which each real definition replaces. */
#pragma once

#include <stdatomic.h>
#include <stdio.h>

static int refuse(const char *name, atomic_flag *said) {
    if (!atomic_flag_test_and_set(said)) fprintf(stderr, "carmine: %s is not supported\n", name);
    return NOT_SUPPORTED;
}

#define MISSING(name)                                                                              \
    __attribute__((weak, visibility("default"))) int name(void) {                                  \
        static atomic_flag said = ATOMIC_FLAG_INIT;                                                \
        return refuse(#name, &said);                                                               \
    }
