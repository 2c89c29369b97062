#include "frontend/clang/messages.h"

#include "frontend/clang/warnings.h"
#include "frontend/tokens/layers.h"
#include "frontend/tokens/origin.h"
#include "frontend/tokens/rewrite.h"

#include <clang-c/CXDiagnostic.h>
#include <string.h>

enum { MOST_ERRORS = 20 };

/* Names that the user never wrote. */
static const struct {
    const char *inner, *users;
} wording_table[] = {
    {LAMBDA_TAG_DEVICE ":", ":"},
    {LAMBDA_TAG_BOTH ":", ":"},
    {"__cuda_syncthreads", "__syncthreads"},
    {"::__carmine_in_bytes", "void *"},
    {"__hipPushCallConfiguration", "<<<...>>>"},
    {"__cudaPushCallConfiguration", "<<<...>>>"},
    {"'__nodiscard__'", "'nodiscard'"},
};

static char *take_string(struct arena *arena, CXString string) {
    const char *text = clang_getCString(string);
    char *copy = arena_format(arena, "%s", text ? text : "");
    clang_disposeString(string);
    return copy;
}

const char *messages_reword(struct arena *arena, const char *text) {
    for (size_t i = 0; i < ARRAY_COUNT(wording_table); i++)
        for (const char *found; (found = strstr(text, wording_table[i].inner));)
            text = arena_format(arena, "%.*s%s%s", (int)(found - text), text,
                                wording_table[i].users, found + strlen(wording_table[i].inner));
    return text;
}

static struct token *token_at(const struct source *source, const struct edited_text *edited,
                              CXSourceLocation location) {
    CXFile file;
    unsigned offset;
    clang_getSpellingLocation(location, &file, NULL, NULL, &offset);
    if (!file || offset < LAYER_HEADING) return NULL;
    return edit_origin(source, edited, offset - LAYER_HEADING);
}

static struct message convert(const struct source *source, const struct edited_text *edited,
                              CXDiagnostic diagnostic) {
    struct arena *arena = source->arena;
    return (struct message){
        .is_error = clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error,
        .text = messages_reword(arena, take_string(arena, clang_getDiagnosticSpelling(diagnostic))),
        .option = take_string(arena, clang_getDiagnosticOption(diagnostic, NULL)),
        .token = token_at(source, edited, clang_getDiagnosticLocation(diagnostic)),
    };
}

message_list messages_read(const struct source *source, const struct edited_text *edited,
                           const char *path) {
    message_list messages = {0};
    CXDiagnosticSet set = clang_loadDiagnostics(path, NULL, NULL);
    for (unsigned i = 0; set && i < clang_getNumDiagnosticsInSet(set); i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(set, i);
        struct message message = convert(source, edited, diagnostic);
        CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
        for (unsigned j = 0; notes && j < clang_getNumDiagnosticsInSet(notes); j++) {
            struct message note = convert(source, edited, clang_getDiagnosticInSet(notes, j));
            if (strncmp(note.text, "in file included from", 21) != 0)
                LIST_PUSH(source->arena, message.notes, note);
        }
        LIST_PUSH(source->arena, messages, message);
    }
    if (set) clang_disposeDiagnosticSet(set);
    return messages;
}

static struct location place_of(const struct source *source, const struct message *message) {
    return message->token ? origin_of(source, message->token) : NOWHERE;
}

/* A template repeats a message for each instantiation. */
static bool is_new(const struct source *source, struct table *shown,
                   const struct message *message) {
    char *key = arena_format(source->arena, "%p %s", (void *)message->token, message->text);
    return !(*table_at(source->arena, shown, (struct bytes){key, strlen(key)}))++;
}

bool messages_show(struct job *job, const struct source *source, message_list messages) {
    struct table shown = {0};
    LIST_EACH (message, messages) {
        const char *option = message->option;
        enum verdict verdict =
            message->is_error ? WARNING_FATAL
                              : warnings_judge(job, source, message->token, message->text, &option);
        if (verdict == WARNING_HIDDEN || !is_new(source, &shown, message) ||
            (verdict == WARNING_SHOWN && warnings_is_excess(job, message->text)))
            continue;
        if (job->diag->errors == MOST_ERRORS)
            return diag_error(job->diag, NOWHERE, "too many errors; stopping");
        const char *text =
            *option ? arena_format(job->arena, "%s [%s]", message->text, option) : message->text;
        if (verdict == WARNING_FATAL)
            diag_error(job->diag, place_of(source, message), "%s", text);
        else
            diag_warning(job->diag, place_of(source, message), "%s", text);
        LIST_EACH (note, message->notes)
            diag_note(job->diag, place_of(source, note), "%s", note->text);
    }
    warnings_sum_up(job);
    return job->diag->errors == 0;
}
