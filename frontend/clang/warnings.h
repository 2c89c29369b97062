/* Which warnings a source gets. Under nvcc the -W flags reach only GCC, which sees only host code;
 * so Clang gives just the warnings that GCC shares with it, under GCC's names and groups. */
#pragma once

#include "frontend/job.h"
#include "frontend/tokens/source.h"

enum verdict { WARNING_HIDDEN, WARNING_SHOWN, WARNING_FATAL };

/* For a command that has -Wno-everything. */
void warnings_add_flags(struct job *job, string_list *command);
void warnings_add_preprocessor_flags(struct job *job, string_list *command);
/* What becomes of Clang's warning `*option` at `token`. Renames the option to GCC's. Only one side
 * shows any warning: the device side those in device code. */
enum verdict warnings_judge(struct job *job, const struct source *source, const struct token *token,
                            const char *text, const char **option);
/* Counts a warning that is about to be shown. True if the source has had enough of its kind. */
bool warnings_is_excess(struct job *job, const char *text);
/* Says how many there were, if any was left out. */
void warnings_sum_up(struct job *job);
