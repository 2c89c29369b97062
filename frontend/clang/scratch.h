/* Runs a program on files that live in memory, so that even a killed run leaves nothing behind. */
#pragma once

#include "frontend/job.h"
#include "support/file.h"
#include "support/words.h"

#define COMMAND_ADD(job, command, ...) words_append((job)->arena, command, WORDS(__VA_ARGS__))

/* A file that children can open by its path. */
struct scratch {
    int descriptor;
    const char *path;
};

bool scratch_create(struct job *job, struct scratch *scratch);
/* Makes the children's path of a file that is open without O_CLOEXEC. */
struct scratch scratch_adopt(struct job *job, int descriptor);
bool scratch_fill(struct job *job, struct scratch *scratch, struct bytes contents);
/* Closes the file, and returns what it held. */
struct bytes scratch_take(struct job *job, struct scratch *scratch);

struct outcome {
    int status; /* -1 after an error has been reported */
    struct bytes output, errors;
};

/* With no `input` the program reads the front end's own standard input. */
struct outcome scratch_run(struct job *job, string_list command, const struct bytes *input);
