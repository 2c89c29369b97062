#include "runtime/core/print_record.h"

#include "support/print_format.h"

#include <string.h>

struct reader {
    const uint64_t *next, *end;
};

static uint64_t read_word(struct reader *reader) {
    return reader->next < reader->end ? *reader->next++ : 0;
}

static const char *read_text(struct reader *reader) {
    const char *text = (const char *)reader->next;
    size_t words = strlen(text) / sizeof(uint64_t) + 1, left = reader->end - reader->next;
    reader->next += words < left ? words : left;
    return text;
}

/* Spells the conversion for this host: each star becomes its number, and the size fits the value.
 */
static const char *respell(struct arena *arena, const char *percent,
                           struct print_conversion conversion, struct reader *reader) {
    char *spelling = arena_alloc(arena, conversion.size - percent + sizeof "llx" +
                                            conversion.stars * sizeof "-2147483648");
    char *end = spelling;
    for (const char *at = percent; at < conversion.size; at++) {
        bool is_precision = at[0] == '.' && at[1] == '*';
        if (at[is_precision] != '*') {
            *end++ = *at;
            continue;
        }
        int number = read_word(reader);
        if (is_precision ? number >= 0 : number != 0)
            end += sprintf(end, "%s%d", is_precision ? "." : "", number);
        at += is_precision;
    }
    char letter = conversion.end[-1];
    const char *size = conversion.argument == PRINT_LONG ? "ll" : "";
    if (conversion.argument == PRINT_INT && letter != 'c' && conversion.size[0] == 'h')
        size = conversion.size[1] == 'h' ? "hh" : "h";
    sprintf(end, "%s%c", size, letter);
    return spelling;
}

static void print_argument(FILE *file, const char *spelling, enum print_argument argument,
                           struct reader *reader) {
    if (argument == PRINT_STRING) {
        fprintf(file, spelling, read_text(reader));
        return;
    }
    union {
        uint64_t bits;
        double real;
    } value = {read_word(reader)};
    if (argument == PRINT_DOUBLE)
        fprintf(file, spelling, value.real);
    else if (argument == PRINT_POINTER)
        fprintf(file, spelling, (void *)value.bits);
    else if (argument == PRINT_LONG)
        fprintf(file, spelling, (long long)value.bits);
    else
        fprintf(file, spelling, (int)value.bits);
}

void print_record(struct arena *arena, FILE *file, const uint64_t *body, size_t words) {
    struct reader reader = {body, body + words};
    flockfile(file);
    for (const char *at = read_text(&reader); *at;) {
        if (*at != '%') {
            putc_unlocked(*at++, file);
            continue;
        }
        struct print_conversion conversion = print_conversion_at(at + 1);
        if (conversion.argument != PRINT_NOTHING)
            print_argument(file, respell(arena, at, conversion, &reader), conversion.argument,
                           &reader);
        else if (conversion.end[-1] == '%')
            putc_unlocked('%', file);
        else
            fwrite(at, 1, conversion.end - at, file);
        at = conversion.end;
    }
    funlockfile(file);
}
