#pragma once

#include "include/nvrtc.h"
#include "libraries/common/workshop.h"

struct header {
    const char *name, *text;
};

struct name_expression {
    const char *text;
    const char *lowered; /* NULL until a compilation has succeeded */
};

struct _nvrtcProgram {
    struct arena arena;
    struct workshop shop;
    const char *name, *source;
    LIST(struct header) headers;
    LIST(struct name_expression) expressions;
    int (*cancels)(void *, void *);
    void *payload;
    bool is_compiled;
    struct bytes ptx, cubin, link_time_ir;
};

nvrtcResult program_compile(nvrtcProgram program, int count, const char *const *words);
