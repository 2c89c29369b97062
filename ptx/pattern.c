/* The rows are the compiler's own, so a malformed one asserts. */
#include "ptx/pattern.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static bool skip(const char **cursor, const char *text) {
    if (strncmp(*cursor, text, strlen(text)) != 0) return false;
    *cursor += strlen(text);
    return true;
}

static bool is_type_letter(char c) { return c >= 'T' && c <= 'W'; }

static ptx_types types_of_letter(const struct ptx_form *form, char letter) {
    return (ptx_types[]){form->t, form->u, form->v, form->w}[letter - 'T'];
}

size_t ptx_mnemonic_length(const struct ptx_form *form) { return strcspn(form->syntax, ".{( "); }

static bool is_at_type_letter(const char *text) {
    return text[0] == '.' && is_type_letter(text[1]) && strchr(".{( ", text[2]);
}

static struct ptx_modifier_pattern parse_modifier(struct arena *arena, const struct ptx_form *form,
                                                  const char **cursor) {
    const char *start = *cursor;
    if (is_at_type_letter(start)) {
        *cursor += 2;
        assert(types_of_letter(form, start[1]));
        return (struct ptx_modifier_pattern){.types = types_of_letter(form, start[1])};
    }
    bool is_group = *start != '.';
    size_t length = is_group ? strcspn(start + 1, ")}") : 1 + strcspn(start + 1, ".{( ");
    assert(!is_group || (start[1] == '.' && start[length + 1]));
    *cursor += length + 2 * is_group;
    return (struct ptx_modifier_pattern){.choices = arena_copy(arena, start + is_group, length),
                                         .is_optional = *start == '{'};
}

static void parse_operand_type(const char **cursor, struct ptx_operand_pattern *operand) {
    operand->type = NULL;
    operand->is_doubled = skip(cursor, "2");
    if (skip(cursor, "imm")) {
        operand->role = ROLE_IMMEDIATE;
        operand->type = ptx_type(B32);
        if (skip(cursor, "<")) operand->limit = strtoul(*cursor, (char **)cursor, 10);
    } else if (skip(cursor, "mask")) {
        operand->role = ROLE_MASK;
        operand->type = ptx_type(B64);
    } else if (skip(cursor, "policy")) {
        operand->role = ROLE_POLICY;
        operand->type = ptx_type(B64);
    } else if (skip(cursor, "label")) {
        operand->role = ROLE_LABEL;
    } else if (is_type_letter(**cursor)) {
        operand->type_index = *(*cursor)++ - 'T';
    } else {
        size_t length = strcspn(*cursor, "+*.,|{}]");
        operand->type = ptx_type_find(*cursor, length);
        assert(operand->type);
        *cursor += length;
    }
}

static struct ptx_operand_pattern parse_address(struct arena *arena, const char **cursor) {
    struct ptx_operand_pattern address = {.role = ROLE_ADDRESS};
    size_t length = strcspn(*cursor, "]");
    if (length > 1)
        address.has_space =
            ptx_space_find(arena_copy(arena, *cursor + 2, length - 2), &address.space);
    assert(length == 1 || address.has_space);
    *cursor += length + 1;
    return address;
}

static struct ptx_operand_pattern parse_operand(struct arena *arena, const char **cursor) {
    if (skip(cursor, "[") && (*cursor)[strcspn(*cursor, ",]")] == ']')
        return parse_address(arena, cursor);
    struct ptx_operand_pattern operand = {.may_negate = skip(cursor, "-")};
    char letter = *(*cursor)++;
    assert(letter >= 'a' && letter <= 'z');
    operand.is_result = strchr("dpq", letter);
    if (letter == 'p' || letter == 'q') operand.type = ptx_type(PRED);
    if (skip(cursor, ":")) parse_operand_type(cursor, &operand);
    operand.may_be_wider = skip(cursor, "+");
    operand.is_counted_by_modifier = skip(cursor, "*n");
    if (skip(cursor, "*")) operand.count = strtoul(*cursor, (char **)cursor, 10);
    operand.may_select = skip(cursor, ".sel");
    return operand;
}

struct ptx_pattern ptx_pattern_of(struct arena *arena, const struct ptx_form *form) {
    struct ptx_pattern pattern = {.form = form};
    const char *cursor = form->syntax + ptx_mnemonic_length(form);
    while (*cursor && !skip(&cursor, " ")) {
        struct ptx_modifier_pattern modifier = parse_modifier(arena, form, &cursor);
        LIST_PUSH(arena, pattern.modifiers, modifier);
    }
    pattern.takes_any_operands = skip(&cursor, "...");
    while (*cursor) {
        bool is_optional = skip(&cursor, "{"), is_second = skip(&cursor, "|");
        skip(&cursor, ", ");
        struct ptx_operand_pattern operand = parse_operand(arena, &cursor);
        operand.is_optional = is_optional;
        operand.is_second_result = is_second;
        operand.shares_brackets = skip(&cursor, "]");
        LIST_PUSH(arena, pattern.operands, operand);
        skip(&cursor, "}");
    }
    assert(pattern.operands.count <= PTX_MAX_OPERANDS);
    return pattern;
}

const char *ptx_describe_form(struct arena *arena, const struct ptx_form *form) {
    const char *text = "", *rest = form->syntax;
    for (const char *c = rest; *c && *c != ' '; c++) {
        if (!is_at_type_letter(c)) continue;
        ptx_types types = types_of_letter(form, c[1]);
        bool is_choice = types & (types - 1);
        text = arena_format(arena, "%s%.*s%s", text, (int)(c - rest), rest, is_choice ? "(" : "");
        for (; types; types &= types - 1)
            text = arena_format(arena, "%s.%s%s", text, ptx_type(types)->name,
                                types & (types - 1) ? "|"
                                : is_choice         ? ")"
                                                    : "");
        rest = c + 2;
    }
    return arena_format(arena, "%s%s", text, rest);
}

int ptx_position_among(const char *choices, const char *word) {
    size_t length = strlen(word);
    for (int position = 0;; position++) {
        size_t span = strcspn(choices, "|");
        if (span == length && memcmp(choices, word, length) == 0) return position;
        if (!choices[span]) return -1;
        choices += span + 1;
    }
}

bool ptx_space_find(const char *name, enum address_space *space) {
    static const struct {
        const char *names;
        enum address_space space;
    } spaces[] = {
        {"global", SPACE_GLOBAL},
        {"shared|shared::cta|shared::cluster", SPACE_SHARED}, /* a cluster is one block */
        {"const", SPACE_CONSTANT},
        {"local", SPACE_LOCAL},
        {"param|param::entry|param::func", SPACE_GENERIC},
    };
    for (size_t i = 0; i < ARRAY_COUNT(spaces); i++) {
        if (ptx_position_among(spaces[i].names, name) < 0) continue;
        *space = spaces[i].space;
        return true;
    }
    return false;
}
