/* Making and removing folders, each private to the user. */
#pragma once

#include "support/arena.h"

/* The absolute path of $TMPDIR, or of /tmp without it. */
const char *folder_for_temporaries(struct arena *arena);
/* A new, empty folder there. NULL with errno set when none can be made. */
const char *folder_make_temporary(struct arena *arena);
/* Makes the folders that lead to the last slash of `path`, as far as it can. */
void folder_make_parents(struct arena *arena, const char *path);
/* With all that it holds. Links are not followed. */
void folder_remove(const char *path);
