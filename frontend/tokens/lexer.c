#include "frontend/tokens/lexer.h"

#include "support/arena.h"

#include <stdbool.h>
#include <string.h>

struct spelling {
    const char *text;
    uint8_t length, kind;
};

#define SPELLING(text, kind) {text, sizeof(text) - 1, kind}

static const struct spelling keywords[] = {
    SPELLING("__host__", TOKEN_HOST),
    SPELLING("__device__", TOKEN_DEVICE),
    SPELLING("__global__", TOKEN_GLOBAL),
    SPELLING("__shared__", TOKEN_SHARED),
    SPELLING("__constant__", TOKEN_CONSTANT),
    SPELLING("__managed__", TOKEN_MANAGED),
    SPELLING("public", TOKEN_ACCESS),
    SPELLING("protected", TOKEN_ACCESS),
    SPELLING("private", TOKEN_ACCESS),
    SPELLING("alignas", TOKEN_ALIGNAS),
    SPELLING("asm", TOKEN_ASM),
    SPELLING("__asm", TOKEN_ASM),
    SPELLING("__asm__", TOKEN_ASM),
    SPELLING("auto", TOKEN_AUTO),
    SPELLING("class", TOKEN_CLASS),
    SPELLING("struct", TOKEN_CLASS),
    SPELLING("union", TOKEN_CLASS),
    SPELLING("const", TOKEN_CONST),
    SPELLING("constexpr", TOKEN_CONSTEXPR),
    SPELLING("consteval", TOKEN_CONSTEXPR),
    SPELLING("default", TOKEN_DEFAULT),
    SPELLING("enum", TOKEN_ENUM),
    SPELLING("extern", TOKEN_EXTERN),
    SPELLING("for", TOKEN_LOOP),
    SPELLING("while", TOKEN_LOOP),
    SPELLING("do", TOKEN_LOOP),
    SPELLING("namespace", TOKEN_NAMESPACE),
    SPELLING("__attribute__", TOKEN_NOT_A_CALL),
    SPELLING("__attribute", TOKEN_NOT_A_CALL),
    SPELLING("decltype", TOKEN_NOT_A_CALL),
    SPELLING("__decltype", TOKEN_NOT_A_CALL),
    SPELLING("typeof", TOKEN_NOT_A_CALL),
    SPELLING("__typeof", TOKEN_NOT_A_CALL),
    SPELLING("__typeof__", TOKEN_NOT_A_CALL),
    SPELLING("explicit", TOKEN_NOT_A_CALL),
    SPELLING("noexcept", TOKEN_NOT_A_CALL),
    SPELLING("throw", TOKEN_NOT_A_CALL),
    SPELLING("sizeof", TOKEN_NOT_A_CALL),
    SPELLING("static_assert", TOKEN_NOT_A_CALL),
    SPELLING("operator", TOKEN_OPERATOR),
    SPELLING("override", TOKEN_OVERRIDE),
    SPELLING("final", TOKEN_OVERRIDE),
    SPELLING("__float128", TOKEN_QUAD),
    SPELLING("_Float128", TOKEN_QUAD),
    SPELLING("requires", TOKEN_REQUIRES),
    SPELLING("static", TOKEN_STATIC),
    SPELLING("template", TOKEN_TEMPLATE),
    SPELLING("thread_local", TOKEN_THREAD_LOCAL),
    SPELLING("__thread", TOKEN_THREAD_LOCAL),
    SPELLING("typedef", TOKEN_TYPEDEF),
    SPELLING("using", TOKEN_TYPEDEF),
    SPELLING("virtual", TOKEN_VIRTUAL),
};

/* Longest first. Operators that hold none of these characters may as well be split. */
static const struct spelling operators[] = {
    SPELLING("<<=", TOKEN_OTHER_OPERATOR), SPELLING(">>=", TOKEN_OTHER_OPERATOR),
    SPELLING("<=>", TOKEN_OTHER_OPERATOR), SPELLING("...", TOKEN_OTHER_OPERATOR),
    SPELLING("::", TOKEN_SCOPE),           SPELLING("<<", TOKEN_SHIFT_LEFT),
    SPELLING(">>", TOKEN_SHIFT_RIGHT),     SPELLING("->", TOKEN_OTHER_OPERATOR),
    SPELLING("--", TOKEN_OTHER_OPERATOR),  SPELLING("==", TOKEN_OTHER_OPERATOR),
    SPELLING("!=", TOKEN_OTHER_OPERATOR),  SPELLING("<=", TOKEN_OTHER_OPERATOR),
    SPELLING(">=", TOKEN_OTHER_OPERATOR),
};

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool is_word_character(char c) {
    return is_digit(c) || ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '$' || c & 0x80;
}

static const char *skip_space(const char *text) {
    for (;;) {
        while (*text && (uint8_t)*text <= ' ') text++;
        if (text[0] != '/' || (text[1] != '/' && text[1] != '*')) return text;
        const char *end = strstr(text + 2, text[1] == '/' ? "\n" : "*/");
        text = end ? end + (text[1] == '/' ? 1 : 2) : strchr(text, 0);
    }
}

static const char *skip_quoted(const char *text) {
    char quote = *text++;
    while (*text && *text != quote && *text != '\n') text += *text == '\\' && text[1] ? 2 : 1;
    return text + (*text == quote);
}

static const char *skip_raw_string(const char *quote) {
    size_t length = strcspn(quote + 1, "(\" \n");
    if (quote[1 + length] != '(') return skip_quoted(quote);
    for (const char *c = quote; (c = strchr(c + 1, ')'));)
        if (strncmp(c + 1, quote + 1, length) == 0 && c[1 + length] == '"') return c + length + 2;
    return strchr(quote, 0);
}

static const char *skip_number(const char *text) {
    for (text++;; text++) {
        bool is_sign = (*text == '+' || *text == '-') && strchr("eEpP", text[-1]);
        bool is_separator = *text == '\'' && is_word_character(text[1]);
        if (!is_word_character(*text) && *text != '.' && !is_sign && !is_separator) return text;
    }
}

static uint8_t word_kind(const char *word, size_t length) {
    /* For each length, a bit for each middle letter that a keyword has: most names miss it. */
    enum { LONGEST = 15 };
    static uint32_t middles[LONGEST + 1];
    if (!middles[keywords[0].length])
        for (const struct spelling *k = keywords; k < keywords + ARRAY_COUNT(keywords); k++)
            middles[k->length] |= 1u << (k->text[k->length / 2] & 31);
    if (length > LONGEST || !(middles[length] >> (word[length / 2] & 31) & 1)) return TOKEN_NAME;
    for (const struct spelling *k = keywords; k < keywords + ARRAY_COUNT(keywords); k++)
        if (k->length == length && memcmp(k->text, word, length) == 0) return k->kind;
    return TOKEN_NAME;
}

static struct lexeme lex_word(const char *start) {
    const char *end = start;
    while (is_word_character(*end)) end++;
    size_t length = end - start;
    if (*end == '"' && length <= 3 && end[-1] == 'R' && strspn(start, "uUL8R") == length)
        return (struct lexeme){start, skip_raw_string(end) - start, TOKEN_STRING};
    return (struct lexeme){start, length, word_kind(start, length)};
}

struct lexeme lexer_next(const char *text) {
    const char *start = skip_space(text);
    if (!*start) return (struct lexeme){start, 0, TOKEN_END};
    if (is_digit(start[0]) || (start[0] == '.' && is_digit(start[1])))
        return (struct lexeme){start, skip_number(start) - start, TOKEN_NUMBER};
    if (is_word_character(*start)) return lex_word(start);
    if (*start == '"' || *start == '\'')
        return (struct lexeme){start, skip_quoted(start) - start,
                               *start == '"' ? TOKEN_STRING : TOKEN_CHARACTER};
    for (const struct spelling *o = operators; o < operators + ARRAY_COUNT(operators); o++)
        if (o->text[0] == start[0] && strncmp(o->text, start, o->length) == 0)
            return (struct lexeme){start, o->length, o->kind};
    return (struct lexeme){start, 1, (uint8_t)*start};
}
