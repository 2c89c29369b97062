/* The jobs that need no other program. Each writes its job's one output. */
#pragma once

#include "driver/plan.h"

/* An image that is in memory, or that a job writes to `path`. */
struct planned_image {
    struct fatbin_image image;
    const char *path;
};

typedef LIST(struct planned_image) planned_image_list;

struct dependency_rule {
    const char *target;
    const char *scratch; /* files under it are left out */
    bool phony_targets;
};

/* detail: struct bytes */
job_step step_write;
job_step step_copy;
/* Writes a fat binary. detail: planned_image_list */
job_step step_bundle;
/* Merges the inputs' Make rules into one. detail: struct dependency_rule */
job_step step_merge_rules;
/* Copies the first input and appends what a compiler cache must know of the others. detail: a text
 * that says what else shapes the object */
job_step step_merge_passes;

/* A file name as a word of a Make rule. */
const char *steps_escape_for_make(struct arena *arena, const char *path);
