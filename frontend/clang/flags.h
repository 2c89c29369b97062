/* The flags after `--`, which are written for GCC. */
#pragma once

#include "frontend/job.h"

/* Sorts the NULL-terminated `words` into the job's lists. Returns false after refusing one. */
bool flags_sort(struct job *job, char **words);
/* The code flags, then those that only Clang knows. */
string_list flags_for_code(struct job *job);
/* Adds to a -cc1 command those of the code flags that change what the text means. */
void flags_add_language(struct job *job, string_list *command);
