/* How code that was compiled with carmine-codegen's --check-alignment reports an access that is
 * less aligned than its type: it traps, with the address in v[0:1] and a description in v2. */
#pragma once

/* Makes the runtime compile such code. */
#define ALIGNMENT_VARIABLE "CARMINE_CHECK_ALIGNMENT"

enum { ALIGNMENT_TRAP = 0x41 };

/* The description is the size of the access, which is also the alignment that it needs, and these.
 */
enum {
    ALIGNMENT_SIZE_MASK = 0xff,
    ALIGNMENT_WRITES = 1 << 8,
    ALIGNMENT_IN_SHARED = 1 << 9, /* the address is an offset into shared memory */
};
