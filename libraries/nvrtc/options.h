/* NVRTC's options, as what the front end is to be told. */
#pragma once

#include "libraries/common/workshop.h"

struct options {
    const char *arch;
    struct arch compiled_as;
    bool has_machine_code, relocatable, link_time, syntax_only, no_source_include;
    string_list frontend; /* before `--` */
    string_list flags;    /* after it */
};

/* Returns false after logging an option that is unknown or refused. */
bool options_parse(struct workshop *shop, int count, const char *const *words,
                   struct options *options);
/* The front end works in another folder. */
const char *options_absolute(struct arena *arena, const char *path);
