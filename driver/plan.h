/* The jobs of one command. Planning reads and writes nothing, so --dryrun shows what would run. */
#pragma once

#include "driver/survey.h"

struct job;
/* Work that the driver does itself. Reports its own failure. */
typedef bool job_step(struct arena *arena, struct diag *diag, const struct job *job);

struct job {
    string_list command; /* for a step, only its description */
    /* A job waits for the earlier jobs whose outputs it reads. */
    string_list inputs, outputs;
    job_step *step;
    const void *detail; /* for the step */
    /* Other jobs compile the same source, so its messages are held back and merged with theirs. */
    bool relayed;
};

/* A file that the user asked for. It is moved into place once every job has succeeded. */
struct product {
    const char *staged;      /* the same as `destination` when a job must write it in place */
    const char *destination; /* "-" is standard output */
};

struct plan {
    LIST(struct job) jobs;
    LIST(struct product) products;
    string_list kept; /* intermediate files, under --keep */
    struct selection selection;
};

bool plan_build(struct arena *arena, struct diag *diag, const struct options *options,
                const struct survey *survey, struct plan *plan);
/* The -L flags of the toolkit, as they stand in the link command. */
string_list plan_library_flags(struct arena *arena, const struct survey *survey);
/* Whether the plan will need the survey's modules. */
bool plan_links_device_code(const struct options *options);
