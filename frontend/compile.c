#include "frontend/compile.h"

#include "frontend/clang/clang.h"
#include "frontend/clang/header_cache.h"
#include "frontend/clang/repair.h"
#include "support/toolkit.h"

#include <string.h>
#include <unistd.h>

/* A repair can uncover another error, as when it lets a template be instantiated. */
enum { MOST_REPAIR_ROUNDS = 16 };

struct attempt {
    struct outcome outcome;
    message_list messages;
};

static const struct attempt failed = {.outcome = {-1, {"", 0}, {"", 0}}};

/* The text, split where its precompiled header ends. */
struct split {
    const struct source *source;
    struct edited_text edited;
    size_t header_size;
    bool delays_templates;
};

static struct attempt run_clang(struct job *job, const struct split *split,
                                struct clang_request request) {
    struct scratch file;
    if (!scratch_create(job, &file)) return failed;
    request.messages_path = file.path;
    request.delays_templates = split->delays_templates;
    struct attempt result = {.outcome = clang_compile(job, request)};
    result.messages = messages_read(split->source, &split->edited, file.path);
    close(file.descriptor);
    return result;
}

/* Spaces stand in for the header, so that an offset means the same in both texts. Clang names the
 * module after the first line. */
static struct attempt compile_rest(struct job *job, const struct split *split,
                                   struct scratch header) {
    struct bytes all = split->edited.text;
    char *text = memset(arena_alloc(job->arena, all.size), ' ', split->header_size);
    memcpy(text + split->header_size, all.data + split->header_size, all.size - split->header_size);
    const char *name = arena_format(job->arena, "# 1 \"%s\"\n", split->source->main_file);
    for (size_t i = 0; name[i] && strlen(name) < split->header_size; i++) text[i] = name[i];
    struct clang_request request = {.text = {text, all.size}, .header_path = header.path};
    struct attempt result = run_clang(job, split, request);
    close(header.descriptor);
    return result;
}

static bool blames_text(message_list messages) {
    LIST_EACH (message, messages)
        if (message->is_error && message->token) return true;
    return false;
}

/* The header is made even when it cannot be kept, so that the cache never changes the output. */
static struct attempt attempt(struct job *job, const struct source *source, bool delays_templates) {
    struct split split = {source, edit_apply(source), .delays_templates = delays_templates};
    split.header_size = edit_end_of(&split.edited, header_cache_last_token(source));
    struct bytes header_text = {split.edited.text.data, split.header_size};
    const char *key = header_cache_key(job, clang_settings(job, delays_templates), header_text);
    struct scratch header;
    if (header_cache_open(job, key, &header)) {
        struct attempt result = compile_rest(job, &split, header);
        if (result.outcome.status == 0 || blames_text(result.messages)) return result;
        /* The file may be damaged. */
    }
    struct attempt made =
        run_clang(job, &split, (struct clang_request){header_text, .makes_header = true});
    if (made.outcome.status != 0) return made;
    header_cache_store(job, key, made.outcome.output);
    if (!scratch_create(job, &header) || !scratch_fill(job, &header, made.outcome.output))
        return failed;
    return compile_rest(job, &split, header);
}

static struct attempt attempt_with_repairs(struct job *job, struct repair *repair,
                                           bool delays_templates) {
    struct attempt result = attempt(job, repair->rewrite->source, delays_templates);
    for (int round = 0; round < MOST_REPAIR_ROUNDS && result.outcome.status == 1; round++) {
        if (!repair_errors(repair, result.messages)) break;
        job->short_long_double = repair->short_long_double;
        result = attempt(job, repair->rewrite->source, delays_templates);
    }
    return result;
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
    struct attempt result = attempt_with_repairs(job, &repair, false);
    if (result.outcome.status == 1 && repair_suspects_unused_templates(result.messages)) {
        struct attempt delayed = attempt_with_repairs(job, &repair, true);
        if (delayed.outcome.status == 0) result = delayed;
    }
    *bitcode = result.outcome.output;
    if (!messages_show(job, rewrite->source, result.messages)) return false;
    return result.outcome.status == 0 || clang_show_outcome(job, result.outcome);
}
