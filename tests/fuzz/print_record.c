/* The formats of device printf, with the arguments that follow them in a record. */
#include "runtime/core/print_record.h"
#include "support/print_format.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

/* The C library would take seconds and gigabytes over a huge width or precision. */
enum { MOST_DIGITS = 5, STAR_DIGITS = 2, STAR_LIMIT = 100 };

static bool check_conversions(const char *format) {
    const char *end = strchr(format, 0);
    for (const char *at = format; (at = strchr(at, '%'));) {
        struct print_conversion conversion = print_conversion_at(at + 1);
        CHECK(at < conversion.size && conversion.size <= conversion.end && conversion.end <= end);
        unsigned digits = conversion.stars * STAR_DIGITS;
        for (; at < conversion.end; at++) digits += *at >= '0' && *at <= '9';
        if (digits > MOST_DIGITS) return false;
    }
    return true;
}

void fuzz(struct arena *arena, struct diag *diag, struct bytes input) {
    (void)diag;
    size_t words = (input.size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    uint64_t *body = arena_alloc(arena, (words + 1) * sizeof *body);
    const char *format = memcpy(body, input.data, input.size);
    if (!check_conversions(format)) return;
    /* A star could take any word. */
    if (strchr(format, '*'))
        for (size_t i = strlen(format) / sizeof *body + 1; i < words; i++)
            body[i] = (int64_t)body[i] % STAR_LIMIT;

    char *text;
    size_t size, plain = strcspn(format, "%");
    FILE *file = open_memstream(&text, &size);
    print_record(arena, file, body, words);
    fclose(file);
    CHECK(size >= plain && memcmp(text, format, plain) == 0);
    free(text);
}
