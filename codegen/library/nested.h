/* What the files of the runtime API for device code share. */
#pragma once

#include "codegen/library/library.h"
#include "support/nested_abi.h"

typedef enum {
#define CARMINE_ERROR(number, name, driver_name, text) name = (number),
#define CARMINE_RUNTIME_ERROR CARMINE_ERROR
#include "include/carmine/errors.def"
} error;

typedef GLOBAL struct nested_writer writer;

static inline writer *own_writer(void) { return (writer *)hidden_arguments()->default_queue; }

/* Makes a failure the thread's last error. Returns `code`. */
error __carmine_nested_leave(error code);
static inline error leave(error code) { return __carmine_nested_leave(code); }

static inline error require(bool condition) {
    return leave(condition ? cudaSuccess : cudaErrorInvalidValue);
}

/* Says whether the device and the kernel take this launch. It sets no last error. */
error __carmine_opaque_nested_check(const writer *from, const struct nested_launch *launch);
