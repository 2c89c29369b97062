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

static bool misses_name(message_list messages) {
    LIST_EACH (message, messages)
        if (message->is_error && strstr(message->text, "undeclared identifier")) return true;
    return false;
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
    /* Clang can suggest only a function that it has seen. */
    if (misses_name(result.messages)) result = attempt_text(job, rewrite, ATTEMPT_KEEPS_UNNAMED);
    *bitcode = result.outcome.output;
    if (!messages_show(job, rewrite->source, result.messages)) return false;
    return result.outcome.status == 0 || clang_show_outcome(job, result.outcome);
}
