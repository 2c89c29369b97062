/* Where PTX text came from, so that a message can point into the user's own file. */
#pragma once

#include "ptx/syntax.h"

struct ptx_source {
    struct bytes text;
    const char *file;  /* of a module */
    LLVMValueRef call; /* of inline asm */
};

struct location ptx_locate(struct ir *ir, const struct ptx_source *source, struct ptx_span at);
/* The whole message, as ir_refuse and diag_rendered_error take it. */
const char *ptx_render_error(struct ir *ir, const struct ptx_source *source,
                             struct ptx_error error);
