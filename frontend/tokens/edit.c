#include "frontend/tokens/edit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Further right than this a line is a macro's expansion, where columns mean nothing. */
enum { LAST_KEPT_COLUMN = 200 };

static struct edit *edit_of(struct source *source, struct token *token) {
    if (!token->edit) {
        LIST_PUSH(source->arena, source->edits, (struct edit){.before = "", .after = ""});
        token->edit = source->edits.count;
    }
    return &source->edits.items[token->edit - 1];
}

void edit_before(struct source *source, struct token *token, const char *text) {
    struct edit *edit = edit_of(source, token);
    edit->before = *edit->before ? arena_format(source->arena, "%s%s", edit->before, text) : text;
}

void edit_instead(struct source *source, struct token *token, const char *text) {
    edit_of(source, token)->instead = text;
}

void edit_after(struct source *source, struct token *token, const char *text) {
    struct edit *edit = edit_of(source, token);
    edit->after = *edit->after ? arena_format(source->arena, "%s%s", text, edit->after) : text;
}

void edit_drop(struct token *first, struct token *end) {
    for (struct token *token = first; token < end; token++) token->flags |= IS_DROPPED;
}

const char *edit_replacement(const struct source *source, const struct token *token) {
    return token->edit ? source->edits.items[token->edit - 1].instead : NULL;
}

struct writer {
    const struct source *source;
    LIST(char) text;
};

static char *extend(struct writer *writer, size_t size) {
    size_t count = writer->text.count;
    if (count + size >= writer->text.capacity) {
        writer->text.capacity = (count + size) * 3 / 2 + 1;
        char *larger = arena_alloc(writer->source->arena, writer->text.capacity);
        writer->text.items = count ? memcpy(larger, writer->text.items, count) : larger;
    }
    writer->text.count += size;
    return writer->text.items + count;
}

static void append(struct writer *writer, const char *text, size_t size) {
    memcpy(extend(writer, size), text, size);
}

/* Makes what follows the token stand on its old line, and in the user's files at its old column. */
static void restore_position(struct writer *writer, const struct token *token, size_t start) {
    struct bytes old = source_spelling(writer->source, token);
    size_t size = writer->text.count - start;
    bool moved_line =
        memchr(writer->text.items + start, '\n', size) || memchr(old.data, '\n', old.size);
    if (!moved_line && (size == old.size || token->flags & IN_LIBRARY)) return;

    size_t end = token->offset + token->length, reach = end;
    if (reach > LAST_KEPT_COLUMN) reach = LAST_KEPT_COLUMN;
    const char *newline = memrchr(old.data + old.size - reach, '\n', reach);
    if (!moved_line && !newline) return;
    unsigned line = token->line;
    for (size_t i = 0; i < old.size; i++) line += old.data[i] == '\n';
    char marker[32];
    append(writer, marker, snprintf(marker, sizeof marker, "\n# %u\n", line));
    size_t indent = newline ? old.data + old.size - newline - 1 : 1;
    memset(extend(writer, indent), ' ', indent);
}

static void write_edited(struct writer *writer, const struct token *token) {
    const struct edit *edit = &writer->source->edits.items[token->edit - 1];
    struct bytes middle = source_spelling(writer->source, token);
    if (edit->instead) middle = (struct bytes){edit->instead, strlen(edit->instead)};
    size_t start = writer->text.count;
    append(writer, edit->before, strlen(edit->before));
    append(writer, middle.data, middle.size);
    append(writer, edit->after, strlen(edit->after));
    restore_position(writer, token, start);
}

static void write_blank(struct writer *writer, struct bytes old) {
    char *out = extend(writer, old.size);
    for (size_t i = 0; i < old.size; i++) out[i] = old.data[i] == '\n' ? '\n' : ' ';
}

struct edited_text edit_apply(const struct source *source) {
    struct edited_text edited = {0};
    struct writer writer = {.source = source};
    extend(&writer, source->text.size);
    writer.text.count = 0;
    size_t copied = 0;
    SOURCE_EACH (token, source) {
        if (!token->edit && !(token->flags & IS_DROPPED)) continue;
        append(&writer, source->text.data + copied, token->offset - copied);
        copied = token->offset + token->length;
        if (token->flags & IS_DROPPED) {
            write_blank(&writer, source_spelling(source, token));
            continue;
        }
        uint32_t start = writer.text.count;
        write_edited(&writer, token);
        LIST_PUSH(source->arena, edited.spans,
                  (struct edited_span){start, writer.text.count, token});
    }
    append(&writer, source->text.data + copied, source->text.size - copied);
    edited.text = (struct bytes){writer.text.items, writer.text.count};
    return edited;
}

struct token *edit_origin(const struct source *source, const struct edited_text *edited,
                          size_t offset) {
    size_t low = 0, high = edited->spans.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (edited->spans.items[middle].start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    if (!low) return source_token_at(source, offset);
    const struct edited_span *span = &edited->spans.items[low - 1];
    if (offset < span->end) return span->token;
    return source_token_at(source, span->token->offset + span->token->length + offset - span->end);
}

size_t edit_end_of(const struct edited_text *edited, const struct token *token) {
    size_t end = token->offset + token->length, low = 0, high = edited->spans.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (edited->spans.items[middle].token <= token)
            low = middle + 1;
        else
            high = middle;
    }
    if (!low) return end;
    const struct edited_span *span = &edited->spans.items[low - 1];
    return span->end + end - span->token->offset - span->token->length;
}
