#include "frontend/compile.h"

#include "frontend/clang/clang.h"
#include "frontend/clang/repair.h"
#include "support/toolkit.h"

#include <unistd.h>

/* A repair can uncover another error, as when it lets a template be instantiated. */
enum { MOST_REPAIR_ROUNDS = 16 };

struct attempt {
    struct outcome outcome;
    message_list messages;
};

static struct attempt attempt(struct job *job, const struct source *source, bool delays_templates) {
    struct scratch file;
    if (!scratch_create(job, &file)) return (struct attempt){.outcome = {-1, {"", 0}, {"", 0}}};
    struct edited_text edited = edit_apply(source);
    struct attempt result = {
        .outcome =
            clang_compile(job, (struct clang_request){edited.text, file.path, delays_templates})};
    result.messages = messages_read(source, &edited, file.path);
    close(file.descriptor);
    return result;
}

static struct attempt attempt_with_repairs(struct job *job, struct repair *repair,
                                           bool delays_templates) {
    struct attempt result = attempt(job, repair->rewrite->source, delays_templates);
    for (int round = 0; round < MOST_REPAIR_ROUNDS && result.outcome.status == 1; round++) {
        if (!repair_errors(repair, result.messages)) break;
        result = attempt(job, repair->rewrite->source, delays_templates);
    }
    return result;
}

bool compile_text(struct job *job, struct bytes text, struct rewrite *rewrite,
                  struct bytes *bitcode) {
    if (text.size > UINT32_MAX / 4)
        return diag_error(job->diag, NOWHERE, "'%s' is over 1 GiB once preprocessed", job->input);
    source_read(rewrite->source, job->arena, text, toolkit_path(job->arena, "include/"));
    rewrite->diag = job->diag;
    rewrite->is_device = job->is_device;
    rewrite->clang_dialect = job->clang_dialect;
    if (!rewrite_source(rewrite)) return false;

    struct repair repair = {.rewrite = rewrite};
    struct attempt result = attempt_with_repairs(job, &repair, false);
    if (result.outcome.status == 1 && repair_suspects_unused_templates(result.messages)) {
        struct attempt delayed = attempt_with_repairs(job, &repair, true);
        if (delayed.outcome.status == 0) result = delayed;
    }
    *bitcode = result.outcome.output;
    if (!messages_show(job, rewrite->source, result.messages)) return false;
    return result.outcome.status == 0 || clang_show_outcome(job, result.outcome);
}
