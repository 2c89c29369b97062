/* The images of device code in a file, and what cuobjdump does with one. */
#pragma once

#include "support/diag.h"
#include "support/fatbin.h"

struct image {
    struct fatbin_image code;
    const char *member;       /* the file, or the member of an archive, that holds it */
    const char *architecture; /* "gfx942" or "sm_86" */
    unsigned number;          /* among the file's machine code, or among its portable code */
    const char *name;         /* of the file that it is extracted to */
};

typedef LIST(struct image) image_list;

/* Takes an object, archive, library, program, fat binary or code object. */
bool image_collect(struct arena *arena, struct diag *diag, const char *path, image_list *images);

/* `functions` limits the output to those names, unless it is empty. */
bool image_disassemble(struct arena *arena, struct diag *diag, const struct image *image,
                       string_list functions);
bool image_print_resources(struct arena *arena, struct diag *diag, const struct image *image,
                           string_list functions);
/* `parts` is an option of llvm-readelf. */
bool image_print_elf(struct arena *arena, struct diag *diag, const struct image *image,
                     const char *parts);
bool image_print_portable(struct arena *arena, struct diag *diag, const struct image *image);
/* Into the working folder, in a form that nvcc and the driver API read. */
bool image_extract(struct arena *arena, struct diag *diag, const struct image *image);
