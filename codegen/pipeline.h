/* From input files to a module that is ready for the back end. */
#pragma once

#include "support/ir.h"
#include "support/portable.h"

struct pipeline_options {
    string_list inputs;     /* portable bitcode and PTX text */
    const char *stop_after; /* the name of a pass, or NULL */
    const char *skip;       /* likewise */
    const char *kernel;     /* the only one to compile, of one input of bitcode; NULL for all */
    bool overflows;         /* its shared memory goes to global memory; any inputs will do */
    /* For PTX text, which unlike bitcode does not carry its options. */
    unsigned max_registers;
    bool no_fma;
    enum portable_debug debug;
    bool check_alignment; /* trap at a misaligned access */
    bool verify;          /* check the module after each pass */
};

bool pipeline_has_pass(const char *name);
/* Each leaves its result in ir->module, or reports to ir->diag and returns false. */
bool pipeline_compile(struct ir *ir, const struct pipeline_options *options);
bool pipeline_link(struct ir *ir, string_list inputs);
