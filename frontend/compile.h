/* From one side's preprocessed text to Clang's bitcode: the token pass, Clang, and repairs. */
#pragma once

#include "frontend/job.h"
#include "frontend/tokens/rewrite.h"

/* Takes over `text`, and fills `rewrite` and the source that it points to. Returns false after
 * showing the errors. */
bool compile_text(struct job *job, struct bytes text, struct rewrite *rewrite,
                  struct bytes *bitcode);
