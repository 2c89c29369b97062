/* The fat binary: a Clang offload bundle of code objects and portable code (docs/formats.md). */
#pragma once

#include "support/file.h"

/* A code object's entry is named this and its target ID. */
#define FATBIN_CODE_OBJECT_PREFIX "hipv4-amdgcn-amd-amdhsa--"

enum fatbin_kind { FATBIN_CODE_OBJECT, FATBIN_BITCODE, FATBIN_PTX };

struct fatbin_image {
    enum fatbin_kind kind;
    const char *target; /* a code object's target ID, such as "gfx942:xnack-" */
    unsigned arch;      /* of portable code: 86 for compute_86 */
    struct bytes contents;
};

typedef LIST(struct fatbin_image) fatbin_image_list;

/* True when `data`, which may be a shorter string, starts as a fat binary does. */
bool fatbin_has_magic(const void *data);
/* Reads the fat binary at the start of `file`; the images point into it. Pass SIZE_MAX as the size
 * when it is unknown. Sets *size, if given, to the bytes that it spans. Returns NULL, or what is
 * wrong with it. */
const char *fatbin_read(struct arena *arena, struct bytes file, fatbin_image_list *images,
                        size_t *size);
struct bytes fatbin_write(struct arena *arena, fatbin_image_list images);
