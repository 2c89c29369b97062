/* __host__, __device__ and __global__. To Clang every function but a kernel looks like a host
 * function, so that spaces play no part in overloading; annotations carry them to the IR step. */
#include "frontend/tokens/rewrite.h"

#include <string.h>

#define ANNOTATED(attributes, mark) "__attribute__((" attributes "annotate(\"" mark "\")))"

static bool is_space(const struct token *token) {
    return token->kind == TOKEN_HOST || token->kind == TOKEN_DEVICE;
}

static bool shows_spaces(const struct rewrite *rewrite, const struct token *token) {
    return rewrite->clang_dialect && !(token->flags & IN_TOOLKIT);
}

static const char *line_marker(struct source *source, const struct token *token, const char *tag) {
    return arena_format(source->arena, "\n# %u \"%s%s\"%s\n", token->line,
                        source->files.items[token->file].quoted, tag,
                        token->flags & IN_SYSTEM_HEADER ? " 3" : "");
}

/* Clang numbers the lambdas of a function by signature, so one that only the host sees would change
 * the name of a later one's kernel. Each is therefore returned from a lambda whose signature names
 * its place in the file. */
static void isolate_lambda(struct rewrite *rewrite, struct token *open, struct token *body,
                           const char *tag) {
    struct source *source = rewrite->source;
    bool same_line = rewrite->last_lambda && rewrite->last_lambda->line == open->line;
    rewrite->lambdas_on_line = same_line ? rewrite->lambdas_on_line + 1 : 0;
    rewrite->last_lambda = open;
    edit_before(source, open,
                arena_format(source->arena, "[&](::__carmine_lambda<%u,%u>){return%s", open->line,
                             rewrite->lambdas_on_line, line_marker(source, open, tag)));
    edit_after(source, open, line_marker(source, open, ""));
    edit_after(source, body + body->partner, ";}({})");
}

/* `space` is the first one after a `]`. */
static void rewrite_lambda(struct rewrite *rewrite, struct token *space) {
    struct token *open = token_skip_back(space - 1) + 1, *body = token_find(space, "{;");
    if (open->kind != '[' || open[1].kind == '[' || body->kind != '{' || !token_opens(body)) return;
    bool on_host = space->kind == TOKEN_HOST || space[1].kind == TOKEN_HOST;
    bool on_device = space->kind == TOKEN_DEVICE || space[1].kind == TOKEN_DEVICE;
    bool in_host_function = (open->flags & (IN_FUNCTION | IN_DEVICE_CODE)) == IN_FUNCTION;
    if (on_device && in_host_function)
        isolate_lambda(rewrite, open, body, on_host ? LAMBDA_TAG_BOTH : LAMBDA_TAG_DEVICE);
    for (struct token *t = space; !on_host && t < token_skip(body); t++) t->flags |= IN_DEVICE_CODE;
}

void rewrite_execution_space(struct rewrite *rewrite, struct token *token) {
    /* In the IR, only the mark tells a kernel of another file from a host function. */
    const char *attributes =
        rewrite->is_device ? ANNOTATED("global,", MARK_DEVICE) : "__attribute__((global))";
    bool shown = shows_spaces(rewrite, token);
    if (token->kind == TOKEN_HOST)
        attributes = shown ? ANNOTATED("host,", MARK_HOST) : ANNOTATED("", MARK_HOST);
    /* Clang ignores `constant` on a function, and gives a variable that has it to the device. */
    if (token->kind == TOKEN_DEVICE)
        attributes =
            shown ? ANNOTATED("device,", MARK_DEVICE) : ANNOTATED("constant,", MARK_DEVICE);
    /* That attribute hides from the IR which variables are really const. */
    if (token->kind == TOKEN_DEVICE && rewrite->is_device && !shown &&
        rewrite_declares_const(token))
        attributes = ANNOTATED("constant,", MARK_CONST_DEVICE);
    edit_instead(rewrite->source, token, attributes);
    if (is_space(token) && token[-1].kind == ']') rewrite_lambda(rewrite, token);
}

void rewrite_toggle_real_spaces(struct rewrite *rewrite, struct function *function) {
    struct source *source = rewrite->source;
    struct token *first = function->first;
    while (first->kind == '[' && token_opens(first)) first = token_skip(first);
    function->traits ^= FUNCTION_REAL_SPACES;
    if (function->traits & FUNCTION_REAL_SPACES)
        edit_before(source, first, " __attribute__((host,device)) ");
    else
        source->edits.items[first->edit - 1].before = "";
}

static struct bytes name_key(struct rewrite *rewrite, const struct function *function,
                             bool with_owner) {
    struct source *source = rewrite->source;
    const char *name = source_join(source, function->name, function->parameters);
    if (with_owner && function->owner)
        name = arena_format(source->arena, "%s::%s%s",
                            source_join(source, function->owner, function->owner + 1),
                            function->traits & FUNCTION_DESTRUCTOR ? "~" : "", name);
    return (struct bytes){name, strlen(name)};
}

/* Clang leaves the device's vtable slot of a host function empty. An override need not say that it
 * is one, so every __device__ member that is named like a virtual one is treated as one; so is
 * every destructor, which an implicit virtual destructor may call. */
static void keep_in_vtable(struct rewrite *rewrite, struct function *function,
                           struct table *names) {
    struct arena *arena = rewrite->source->arena;
    bool real = false;
    if (!(function->name->flags & IN_CLASS)) {
        real = names->count && table_get(names, name_key(rewrite, function, true));
    } else if (function->traits & FUNCTION_DEVICE) {
        if (function->traits & FUNCTION_VIRTUAL)
            *table_at(arena, names, name_key(rewrite, function, false)) = 1;
        real = function->traits & FUNCTION_DESTRUCTOR ||
               (names->count && table_get(names, name_key(rewrite, function, false)));
        if (real) *table_at(arena, names, name_key(rewrite, function, true)) = 1;
    }
    if (real) rewrite_toggle_real_spaces(rewrite, function);
}

void rewrite_functions(struct rewrite *rewrite) {
    struct table virtual_names = {0};
    LIST_EACH (function, rewrite->functions) {
        /* The host needs only a kernel's signature, and the body can instantiate a whole library.
         */
        if (!rewrite->is_device && function->traits & FUNCTION_KERNEL && function->body)
            edit_drop(function->body + 1, function->last);
        if (shows_spaces(rewrite, function->name) || !token_opens(function->parameters)) continue;
        if (function->traits & FUNCTION_DEFAULTED && function->name->flags & IN_CLASS) {
            for (struct token *token = function->first; token < function->name; token++)
                if (is_space(token)) edit_drop(token, token + 1);
        } else if (rewrite->is_device && function->owner) {
            keep_in_vtable(rewrite, function, &virtual_names);
        }
    }
}
