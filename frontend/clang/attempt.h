/* One compilation of the text with the edits that it has now. Every layer but the last comes from
 * the header cache or is precompiled for it. That happens even when nothing can be kept, so the
 * cache never changes the output. */
#pragma once

#include "frontend/clang/messages.h"
#include "frontend/clang/scratch.h"
#include "frontend/tokens/rewrite.h"

enum attempt_manner { ATTEMPT_DELAYS_TEMPLATES = 1 << 0, ATTEMPT_KEEPS_PRELUDE = 1 << 1 };

struct attempt {
    struct outcome outcome;
    message_list messages; /* of all layers, up to the one that failed */
    const struct token *prelude_end;
};

struct attempt attempt_text(struct job *job, const struct rewrite *rewrite, unsigned manner);
