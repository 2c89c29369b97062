/* The Clang commands of a compilation. None of them looks for a CUDA installation. A function that
 * returns false has reported why. */
#pragma once

#include "frontend/clang/scratch.h"
#include "support/config.h"

#define CLANG_HEADERS CARMINE_LLVM_ROOT "/lib/clang/22/include"
/* Follows the name of a static kernel or variable under --rdc, until the module's ID replaces it.
 */
#define CLANG_UNIT_ID "-cuid=carmine"

/* Needs host_compiler_ask first. */
bool clang_preprocess(struct job *job, struct bytes *text);
/* Again, and silently, with the large headers that NVIDIA's include and ours do without. */
bool clang_preprocess_with_implied_headers(struct job *job, struct bytes *text);

struct clang_request {
    struct bytes text;
    const char *messages_path; /* receives serialized diagnostics */
    const char *header_path;   /* a precompiled header that the text continues, or NULL */
    unsigned layer;            /* how many headers lie below the text */
    bool makes_header, delays_templates;
    bool instantiates_early; /* at the end of the header that it makes, once for all its users */
};

/* Compiles the job's side to unoptimised bitcode or a header, and reports nothing about the text.
 */
struct outcome clang_compile(struct job *job, struct clang_request request);
/* Everything but the text that a precompiled header depends on. */
string_list clang_settings(struct job *job, struct clang_request request);
/* Assembly under --cxx-text. */
bool clang_make_object(struct job *job, struct bytes bitcode, struct bytes *object);
/* Shows what Clang itself printed, and says so if it crashed. Returns true if it succeeded. */
bool clang_show_outcome(struct job *job, struct outcome outcome);
