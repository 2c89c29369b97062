/* The last error of each thread of a grid, and the texts of errors, for device code. */
#include "codegen/library/nested.h"

uint32_t __carmine_sreg_tid_x(void), __carmine_sreg_tid_y(void), __carmine_sreg_tid_z(void);
uint32_t __carmine_sreg_ctaid_x(void), __carmine_sreg_ctaid_y(void), __carmine_sreg_ctaid_z(void);

static inline uint64_t thread_in_grid(void) {
    const CONSTANT struct hidden_arguments *hidden = hidden_arguments();
    uint64_t index = __carmine_sreg_ctaid_z();
    index = index * hidden->block_count[1] + __carmine_sreg_ctaid_y();
    index = index * hidden->grid_size_x + __carmine_sreg_ctaid_x();
    index = index * hidden->block_size[2] + __carmine_sreg_tid_z();
    index = index * hidden->block_size[1] + __carmine_sreg_tid_y();
    return index * hidden->block_size[0] + __carmine_sreg_tid_x();
}

__attribute__((noinline)) static void __carmine_opaque_nested_fail(writer *to, uint64_t thread,
                                                                   error code) {
    __scoped_atomic_store_n(&((GLOBAL struct nested_log *)to->log)->has_errors, 1, __ATOMIC_RELAXED,
                            __MEMORY_SCOPE_SYSTEM);
    if (thread < to->error_count) ((GLOBAL uint16_t *)to->errors)[thread] = code;
}

error __carmine_nested_leave(error code) {
    if (code) __carmine_opaque_nested_fail(own_writer(), thread_in_grid(), code);
    return code;
}

/* There is no table in a module where no call can fail. */
static inline error last_error(bool clear) {
    GLOBAL uint16_t *errors = (GLOBAL uint16_t *)hidden_arguments()->completion_action;
    error code = errors ? errors[thread_in_grid()] : cudaSuccess;
    if (code && clear) errors[thread_in_grid()] = cudaSuccess;
    return code;
}

error cudaGetLastError(void) { return last_error(true); }
error cudaPeekAtLastError(void) { return last_error(false); }

static const struct description {
    error code;
    const char *name, *text;
} descriptions[] = {
#define CARMINE_ERROR(number, name, driver_name, text) {number, #name, text},
#define CARMINE_RUNTIME_ERROR CARMINE_ERROR
#include "include/carmine/errors.def"
    {0, "unrecognized error code", "unrecognized error code"},
};

static inline const struct description *describe(error code) {
    unsigned i = 0;
#pragma nounroll
    while (i + 1 < sizeof descriptions / sizeof *descriptions && descriptions[i].code != code) i++;
    return &descriptions[i];
}

const char *cudaGetErrorName(error code) { return describe(code)->name; }
const char *cudaGetErrorString(error code) { return describe(code)->text; }
