/* asm statements: nvcc's rules for them on the device, and no PTX on the host. */
#include "frontend/tokens/rewrite.h"

#include <ctype.h>
#include <string.h>

static const char ptx_letters[] = "chrlqfdnC";

struct asm_statement {
    struct token *text, *text_end;
    /* Each constraint's first string, outputs first. */
    LIST(struct token *) constraints;
    bool has_operands;
};

static bool parse_statement(struct source *source, struct token *keyword,
                            struct asm_statement *statement) {
    struct token *open = keyword + 1;
    while (open->kind == TOKEN_NAME || open->kind == TOKEN_CONST) open++;
    if (open->kind != '(' || !token_opens(open) || open[1].kind != TOKEN_STRING) return false;
    struct token *t = open + 1, *close = open + open->partner;
    while (t->kind == TOKEN_STRING) t++;
    *statement = (struct asm_statement){.text = open + 1, .text_end = t, .has_operands = t < close};
    for (; t < close; t = token_skip(t))
        if (t->kind == TOKEN_STRING && t[1].kind == '(' && t->length > 2)
            LIST_PUSH(source->arena, statement->constraints, t);
    return true;
}

static const char *letters_of(const struct source *source, const struct token *constraint) {
    const char *letters = source_spelling(source, constraint).data + 1;
    return letters + strspn(letters, "=+&");
}

static bool is_output(const struct source *source, const struct token *constraint) {
    return strchr("=+", source_spelling(source, constraint).data[1]);
}

static bool is_ptx_constraint(const struct source *source, const struct token *constraint) {
    const char *letters = letters_of(source, constraint);
    return letters[0] && strchr(ptx_letters, letters[0]) && letters[1] == '"';
}

/* The operands stay, so that a lambda captures the same variables on both sides. */
static void blank(struct source *source, struct asm_statement *statement, const char *text) {
    edit_instead(source, statement->text, text);
    edit_drop(statement->text + 1, statement->text_end);
    LIST_EACH (constraint, statement->constraints)
        edit_instead(source, *constraint, is_output(source, *constraint) ? "\"+X\"" : "\"X\"");
}

bool rewrite_disable_ptx(struct rewrite *rewrite, struct token *keyword) {
    struct asm_statement statement;
    if (!parse_statement(rewrite->source, keyword, &statement)) return false;
    LIST_EACH (constraint, statement.constraints)
        if (!is_ptx_constraint(rewrite->source, *constraint)) return false;
    blank(rewrite->source, &statement, "\".error \\\"inline PTX cannot run on the host\\\"\"");
    return true;
}

/* The characters of a string literal, without its quotes and a raw one's delimiters. */
static struct bytes contents_of(const struct source *source, const struct token *string) {
    struct bytes all = source_spelling(source, string);
    const char *open = memchr(all.data, *all.data == '"' ? '"' : '(', all.size);
    size_t before = open ? (size_t)(open + 1 - all.data) : all.size;
    size_t after = *all.data == '"' ? 1 : before - strcspn(all.data, "\"");
    if (before + after > all.size) return (struct bytes){all.data + all.size, 0};
    return (struct bytes){all.data + before, all.size - before - after};
}

/* A % that starts no operand is a register's, which nvcc lets stand undoubled. `paired` says that
 * the string before ended in a % that this one completes. */
static bool double_percents(struct source *source, struct token *string, bool paired) {
    struct bytes all = source_spelling(source, string), text = contents_of(source, string);
    struct bytes next =
        string[1].kind == TOKEN_STRING ? contents_of(source, string + 1) : (struct bytes){"", 0};
    if (!memchr(text.data, '%', text.size)) return paired && !text.size;
    char *copy = arena_alloc(source->arena, 2 * all.size + 1);
    char *out = mempcpy(copy, all.data, text.data - all.data);
    for (size_t i = 0; i < text.size; i++) {
        *out++ = text.data[i];
        if (paired || text.data[i] != '%') {
            paired = false;
            continue;
        }
        char after = i + 1 < text.size ? text.data[i + 1] : next.size ? next.data[0] : ' ';
        paired = isdigit((unsigned char)after) || after == '%' || after == '[' || after == '=';
        if (!paired) *out++ = '%';
    }
    out = mempcpy(out, text.data + text.size, all.data + all.size - text.data - text.size);
    if ((size_t)(out - copy) != all.size) edit_instead(source, string, copy);
    return paired;
}

/* An output starts with its variable's value, as a predicated instruction may not write it. */
static void rewrite_constraints(struct source *source, struct asm_statement *statement) {
    bool has_tied_input = false;
    LIST_EACH (constraint, statement->constraints)
        has_tied_input |= isdigit((unsigned char)*letters_of(source, *constraint)) != 0;
    LIST_EACH (constraint, statement->constraints) {
        if (!is_ptx_constraint(source, *constraint)) continue;
        char letter = *letters_of(source, *constraint);
        if (letter == 'C')
            edit_instead(source, *constraint, "\"" TEXT_CONSTRAINT "\"");
        else if (is_output(source, *constraint) && !has_tied_input)
            edit_instead(source, *constraint, arena_format(source->arena, "\"+%c\"", letter));
    }
}

/* nvcc ignores `const`, and a qualifier that comes twice. */
static void drop_idle_qualifiers(const struct source *source, struct token *keyword) {
    bool is_volatile = false;
    for (struct token *t = keyword + 1; t->kind != '('; t++) {
        struct bytes word = source_spelling(source, t);
        bool says_volatile = memmem(word.data, word.size, "volatile", strlen("volatile"));
        if (says_volatile ? is_volatile
                          : memmem(word.data, word.size, "const", strlen("const")) != NULL)
            edit_drop(t, t + 1);
        is_volatile |= says_volatile;
    }
}

void rewrite_asm(struct rewrite *rewrite, struct token *keyword) {
    struct source *source = rewrite->source;
    struct asm_statement statement;
    if (!parse_statement(source, keyword, &statement)) return;
    drop_idle_qualifiers(source, keyword);
    LIST_EACH (constraint, statement.constraints)
        if ((*constraint)[-1].kind == ')') edit_before(source, *constraint, ",");
    if (!rewrite->is_device) {
        if (keyword->flags & IN_DEVICE_CODE && keyword->flags & IN_FUNCTION)
            blank(source, &statement, "\"\"");
    } else if (statement.has_operands) {
        bool paired = false;
        for (struct token *string = statement.text; string < statement.text_end; string++)
            paired = double_percents(source, string, paired);
        rewrite_constraints(source, &statement);
    }
}
