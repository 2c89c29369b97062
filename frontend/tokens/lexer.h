/* C++ tokens. Only the words and operators that the token pass asks about have kinds of their own.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A punctuator of one character is its own kind. */
enum token_kind {
    TOKEN_END,
    TOKEN_NAME = 128,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_CHARACTER,
    TOKEN_PRAGMA, /* a whole line */
    TOKEN_SCOPE,
    TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT,
    TOKEN_OTHER_OPERATOR,

    TOKEN_HOST,
    TOKEN_DEVICE,
    TOKEN_GLOBAL,
    TOKEN_SHARED,
    TOKEN_CONSTANT,
    TOKEN_MANAGED,

    TOKEN_ACCESS, /* public, protected, private */
    TOKEN_ALIGNAS,
    TOKEN_ASM,
    TOKEN_AUTO,
    TOKEN_CLASS, /* also struct and union */
    TOKEN_CONST,
    TOKEN_CONSTEXPR, /* also consteval */
    TOKEN_DEFAULT,
    TOKEN_ENUM,
    TOKEN_EXTERN,
    TOKEN_LOOP, /* for, while, do */
    TOKEN_NAMESPACE,
    TOKEN_NOT_A_CALL, /* takes parentheses and is no function: decltype, __attribute__... */
    TOKEN_OPERATOR,
    TOKEN_OVERRIDE, /* also final */
    TOKEN_QUAD,     /* __float128 */
    TOKEN_REQUIRES,
    TOKEN_STATIC,
    TOKEN_TEMPLATE,
    TOKEN_THREAD_LOCAL,
    TOKEN_TYPEDEF, /* also using */
    TOKEN_VIRTUAL,
    TOKEN_KIND_COUNT
};

struct lexeme {
    const char *start;
    size_t length;
    uint8_t kind;
};

/* The first token at or after `text`, past space and comments. The text ends with a zero byte. */
struct lexeme lexer_next(const char *text);
