#include "ptx/lexer.h"

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
static bool continues_name(char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '$'; }

static char peek(const struct ptx_lexer *lexer, size_t ahead) {
    return ahead < (size_t)(lexer->end - lexer->next) ? lexer->next[ahead] : '\0';
}

static bool is_at(const struct ptx_lexer *lexer, const char *pair) {
    return peek(lexer, 0) == pair[0] && peek(lexer, 1) == pair[1];
}

static void step(struct ptx_lexer *lexer) {
    if (*lexer->next++ != '\n') return;
    lexer->line++;
    lexer->line_start = lexer->next;
}

struct ptx_lexer ptx_lexer_start(struct bytes text) {
    const char *end = text.data + strnlen(text.data, text.size);
    return (struct ptx_lexer){.next = text.data, .end = end, .line_start = text.data, .line = 1};
}

/* What a preprocessor leaves: `# 1 "file"` or `#line 1`. */
static bool is_at_line_marker(const struct ptx_lexer *lexer) {
    return (is_at(lexer, "# ") && is_digit(peek(lexer, 2))) || is_at(lexer, "#l");
}

/* Stops before a comment that never ends. */
static void skip_space(struct ptx_lexer *lexer) {
    while (peek(lexer, 0)) {
        if (strchr(" \t\n\r\f\v", *lexer->next)) {
            step(lexer);
        } else if (is_at(lexer, "//") || is_at_line_marker(lexer)) {
            while (peek(lexer, 0) && *lexer->next != '\n') lexer->next++;
        } else if (is_at(lexer, "/*")) {
            const char *close = memmem(lexer->next + 2, lexer->end - lexer->next - 2, "*/", 2);
            if (!close) return;
            while (lexer->next < close + 2) step(lexer);
        } else {
            return;
        }
    }
}

static void skip_name(struct ptx_lexer *lexer) {
    do lexer->next++;
    while (continues_name(peek(lexer, 0)));
}

/* `.5` and `.5e3` are numbers, but `.2d` is a word. */
static bool is_at_fraction(const struct ptx_lexer *lexer) {
    size_t length = 1;
    while (is_digit(peek(lexer, length))) length++;
    char after = peek(lexer, length);
    return *lexer->next == '.' && length > 1 && (!is_letter(after) || (after | 0x20) == 'e');
}

static void skip_number(struct ptx_lexer *lexer) {
    bool is_decimal = !is_letter(peek(lexer, 1)) || (peek(lexer, 1) | 0x20) == 'e';
    for (char c = *lexer->next; continues_name(c) || c == '.'; c = peek(lexer, 0)) {
        bool has_sign = peek(lexer, 1) == '+' || peek(lexer, 1) == '-';
        lexer->next += is_decimal && (c | 0x20) == 'e' && has_sign ? 2 : 1;
    }
}

static enum ptx_token_kind scan_string(struct ptx_lexer *lexer) {
    size_t length = 1;
    for (char c; (c = peek(lexer, length)) != '"'; length += c == '\\' ? 2 : 1) {
        if (c && c != '\n') continue;
        lexer->next++;
        return TOKEN_UNFINISHED;
    }
    lexer->next += length + 1;
    return TOKEN_STRING;
}

static enum ptx_token_kind scan_punctuation(struct ptx_lexer *lexer) {
    static const char pairs[][3] = {"<<", ">>", "<=", ">=", "==", "!=", "&&", "||"};
    bool is_comment = is_at(lexer, "/*"), is_pair = is_comment;
    for (size_t i = 0; i < ARRAY_COUNT(pairs); i++) is_pair |= is_at(lexer, pairs[i]);
    lexer->next += is_pair ? 2 : 1;
    return is_comment ? TOKEN_UNFINISHED : TOKEN_PUNCTUATION;
}

static enum ptx_token_kind scan(struct ptx_lexer *lexer) {
    char first = peek(lexer, 0);
    if (!first) return TOKEN_END;
    if (is_digit(first) || is_at_fraction(lexer)) {
        skip_number(lexer);
        return TOKEN_NUMBER;
    }
    if (continues_name(first) || (first == '%' && continues_name(peek(lexer, 1)))) {
        skip_name(lexer);
        return TOKEN_NAME;
    }
    if (first == '.' && continues_name(peek(lexer, 1))) {
        for (skip_name(lexer); is_at(lexer, "::"); skip_name(lexer)) lexer->next++;
        return TOKEN_WORD;
    }
    return first == '"' ? scan_string(lexer) : scan_punctuation(lexer);
}

struct ptx_token ptx_lexer_next(struct ptx_lexer *lexer) {
    skip_space(lexer);
    struct ptx_span span = {lexer->next, 0, lexer->line, lexer->next - lexer->line_start + 1};
    enum ptx_token_kind kind = scan(lexer);
    span.length = lexer->next - span.text;
    return (struct ptx_token){kind, span};
}
