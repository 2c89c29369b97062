/* Finds the conversions of a printf format. Kernels use this to pack their arguments and the
 * runtime to unpack them, so stored programs depend on it. */
#pragma once

#include <stdbool.h>

enum print_argument {
    PRINT_NOTHING,
    PRINT_INT,
    PRINT_LONG,
    PRINT_DOUBLE,
    PRINT_POINTER,
    PRINT_STRING
};

struct print_conversion {
    const char *end;  /* past its letter */
    const char *size; /* its length modifier, or its letter when it has none */
    unsigned stars;   /* each takes an int, before the argument */
    enum print_argument argument;
};

static inline enum print_argument print_argument_of(char letter, bool wide) {
    switch (letter) {
    case 'd':
    case 'i':
    case 'o':
    case 'u':
    case 'x':
    case 'X': return wide ? PRINT_LONG : PRINT_INT;
    case 'c': return PRINT_INT;
    case 'a':
    case 'A':
    case 'e':
    case 'E':
    case 'f':
    case 'F':
    case 'g':
    case 'G': return PRINT_DOUBLE;
    case 'p': return PRINT_POINTER;
    case 's': return PRINT_STRING;
    default: return PRINT_NOTHING;
    }
}

/* `at` follows a percent sign. */
static inline struct print_conversion print_conversion_at(const char *at) {
    struct print_conversion found = {0};
    for (;; at++) {
        char c = *at;
        if (c == '*')
            found.stars++;
        else if (!(c >= '0' && c <= '9') && c != '.' && c != '-' && c != '+' && c != ' ' &&
                 c != '#')
            break;
    }
    found.size = at;
    bool wide = false;
    for (; *at == 'h' || *at == 'l' || *at == 'L' || *at == 'z' || *at == 'j' || *at == 't'; at++)
        wide = *at != 'h';
    found.argument = print_argument_of(*at, wide);
    found.end = *at ? at + 1 : at;
    return found;
}
