#include "frontend/compile.h"

#include "frontend/clang/attempt.h"
#include "frontend/clang/clang.h"
#include "frontend/clang/repair.h"
#include "support/toolkit.h"

#include <string.h>

/* A repair can uncover another error, as when it lets a template be instantiated. */
enum { MOST_REPAIR_ROUNDS = 16 };

static struct attempt attempt_with_repairs(struct job *job, struct repair *repair,
                                           unsigned manner) {
    struct attempt result = attempt_text(job, repair->rewrite, manner);
    for (int round = 0; round < MOST_REPAIR_ROUNDS && result.outcome.status == 1; round++) {
        if (!repair_errors(repair, result.messages)) break;
        job->short_long_double = repair->short_long_double;
        result = attempt_text(job, repair->rewrite, manner);
    }
    return result;
}

/* Clang can suggest only a name that it has seen, and what has moved may see more than it did. */
static bool needs_whole_prelude(struct attempt attempt) {
    static const char *const missing_name[] = {"undeclared identifier", "no template named",
                                               " in namespace '", " in the global namespace"};
    LIST_EACH (message, attempt.messages) {
        if (!message->is_error) continue;
        if (message->token && message->token < attempt.prelude_end) return true;
        for (size_t i = 0; i < ARRAY_COUNT(missing_name); i++)
            if (strstr(message->text, missing_name[i])) return true;
    }
    return false;
}

/* A header that does without some says so. */
static bool lacks_implied_headers(struct bytes text) {
    static const char mark[] = "__carmine_lacks_implied_headers";
    return memmem(text.data, text.size, mark, strlen(mark));
}

bool compile_text(struct job *job, struct bytes text, struct rewrite *rewrite,
                  struct bytes *bitcode) {
    if (text.size > UINT32_MAX / 4)
        return diag_error(job->diag, NOWHERE, "'%s' is over 1 GiB once preprocessed", job->input);
    source_read(rewrite->source, job->arena, (char *)text.data,
                toolkit_path(job->arena, "include/"));
    rewrite->diag = job->diag;
    rewrite->is_device = job->is_device;
    rewrite->clang_dialect = job->clang_dialect;
    if (!rewrite_source(rewrite)) return false;

    struct repair repair = {.rewrite = rewrite};
    struct attempt result = attempt_with_repairs(job, &repair, 0);
    if (result.outcome.status == 1 && repair_suspects_unused_templates(result.messages)) {
        struct attempt delayed = attempt_with_repairs(job, &repair, ATTEMPT_DELAYS_TEMPLATES);
        if (delayed.outcome.status == 0) result = delayed;
    }
    struct bytes fuller;
    if (result.outcome.status == 1 && !job->freestanding && lacks_implied_headers(text) &&
        clang_preprocess_with_implied_headers(job, &fuller) && fuller.size > text.size) {
        *rewrite = (struct rewrite){.source = rewrite->source};
        return compile_text(job, fuller, rewrite, bitcode);
    }
    if (needs_whole_prelude(result))
        result = attempt_with_repairs(job, &repair, ATTEMPT_KEEPS_PRELUDE);
    *bitcode = result.outcome.output;
    if (!messages_show(job, rewrite->source, result.messages)) return false;
    return result.outcome.status == 0 || clang_show_outcome(job, result.outcome);
}
