#include "frontend/clang/attempt.h"

#include "frontend/clang/clang.h"
#include "frontend/clang/header_cache.h"
#include "frontend/tokens/layers.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

/* Clang's messages about a layer are kept beside it. With an error they stand alone, and spare
 * every later source the run that shows what to repair. */
#define MESSAGES_SUFFIX HEADER_SUFFIX ".messages"

/* A header holds the path of the one below, so the descriptors should not depend on which ones the
 * caller has left open. */
enum { FIRST_HEADER_DESCRIPTOR = 40 };

static const struct attempt failed = {.outcome = {-1, {"", 0}, {"", 0}}};

struct stack {
    struct job *job;
    const struct source *source;
    struct edited_text edited;
    struct layers layers;
    bool delays_templates;
    bool trusts_cache, has_used_cache;
    struct scratch headers[MOST_LAYERS];
    unsigned height;
    const char *digest; /* of the contents of the headers */
};

static bool blames_text(message_list messages) {
    LIST_EACH (message, messages)
        if (message->is_error && message->token) return true;
    return false;
}

static struct clang_request next_request(const struct stack *stack) {
    return (struct clang_request){.text = stack->layers.texts[stack->height],
                                  .header_path =
                                      stack->height ? stack->headers[stack->height - 1].path : NULL,
                                  .layer = stack->height,
                                  .delays_templates = stack->delays_templates};
}

static struct attempt run_clang(struct stack *stack, struct clang_request request,
                                struct bytes *messages) {
    struct scratch file;
    if (!scratch_create(stack->job, &file)) return failed;
    request.messages_path = file.path;
    struct attempt result = {.outcome = clang_compile(stack->job, request)};
    result.messages = messages_read(stack->source, &stack->edited, file.path);
    *messages = scratch_take(stack->job, &file);
    return result;
}

static void push(struct stack *stack, struct scratch header) {
    int moved = fcntl(header.descriptor, F_DUPFD, FIRST_HEADER_DESCRIPTOR);
    if (moved >= 0) close(header.descriptor);
    stack->headers[stack->height++] = moved >= 0 ? scratch_adopt(stack->job, moved) : header;
}

static bool recall_header(struct stack *stack, const char *key, struct attempt *result) {
    struct scratch messages, header;
    if (!stack->trusts_cache || !header_cache_open(stack->job, key, MESSAGES_SUFFIX, &messages))
        return false;
    *result = failed;
    result->messages = messages_read(stack->source, &stack->edited, messages.path);
    close(messages.descriptor);
    result->outcome.status = blames_text(result->messages);
    if (result->outcome.status) return true;
    if (!header_cache_open(stack->job, key, HEADER_SUFFIX, &header)) return false;
    push(stack, header);
    return stack->has_used_cache = true;
}

static struct attempt add_header(struct stack *stack, bool instantiates_early) {
    struct job *job = stack->job;
    struct clang_request request = next_request(stack);
    request.makes_header = true;
    request.instantiates_early = instantiates_early;
    string_list settings = clang_settings(job, request);
    COMMAND_ADD(job, &settings, stack->digest);
    const char *key = header_cache_key(job, settings, request.text);
    struct attempt result;
    if (recall_header(stack, key, &result)) return result;

    struct bytes messages;
    result = run_clang(stack, request, &messages);
    if (result.outcome.status == 1 && blames_text(result.messages))
        header_cache_store(job, key, MESSAGES_SUFFIX, messages);
    if (result.outcome.status != 0) return result;
    header_cache_store(job, key, HEADER_SUFFIX, result.outcome.output);
    header_cache_store(job, key, MESSAGES_SUFFIX, messages);
    struct scratch header;
    if (!scratch_create(job, &header) || !scratch_fill(job, &header, result.outcome.output))
        return failed;
    push(stack, header);
    return result;
}

/* A header refers to those below by position, and two runs need not make the same one. */
static bool digest_top(struct stack *stack) {
    int file = stack->headers[stack->height - 1].descriptor;
    size_t size = lseek(file, 0, SEEK_END);
    void *contents = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file, 0) : "";
    if (contents == MAP_FAILED)
        return diag_error(stack->job->diag, NOWHERE, "cannot map a precompiled header");
    string_list below = {0};
    COMMAND_ADD(stack->job, &below, stack->digest);
    stack->digest = header_cache_key(stack->job, below, (struct bytes){contents, size});
    if (size) munmap(contents, size);
    return true;
}

static struct attempt compile_layer(struct stack *stack) {
    if (stack->height + 1 == stack->layers.count)
        return run_clang(stack, next_request(stack), &(struct bytes){0});
    if (stack->height && !digest_top(stack)) return failed;
    /* A template may need something that comes after its layer. */
    struct attempt result = add_header(stack, true);
    return result.outcome.status == 1 ? add_header(stack, false) : result;
}

static struct attempt compile_layers(struct stack *stack) {
    struct attempt result = {0};
    message_list messages = {0};
    stack->digest = "";
    for (unsigned i = 0; i < stack->layers.count && result.outcome.status == 0; i++) {
        result = compile_layer(stack);
        LIST_EACH (message, result.messages) LIST_PUSH(stack->job->arena, messages, *message);
    }
    while (stack->height) close(stack->headers[--stack->height].descriptor);
    result.messages = messages;
    result.prelude_end = stack->layers.prelude_end;
    return result;
}

struct attempt attempt_text(struct job *job, const struct rewrite *rewrite, unsigned manner) {
    struct stack stack = {.job = job,
                          .source = rewrite->source,
                          .edited = edit_apply(rewrite->source),
                          .delays_templates = manner & ATTEMPT_DELAYS_TEMPLATES,
                          .trusts_cache = true};
    stack.layers = layers_divide(stack.source, rewrite->functions, &stack.edited,
                                 manner & ATTEMPT_KEEPS_PRELUDE);
    struct attempt result = compile_layers(&stack);
    if (result.outcome.status == 0 || !stack.has_used_cache || blames_text(result.messages))
        return result;
    stack.trusts_cache = false; /* a file may be damaged */
    return compile_layers(&stack);
}
