/* HSA's get_info functions, each as a table of attributes and their values. */
#pragma once

#include "emulator/machine.h"

struct answer {
    int attribute;
    size_t size;       /* that the caller receives */
    const void *bytes; /* NULL gives zeros */
    bool is_text;      /* `bytes` is a string, which zeros pad to `size` */
    bool is_newer;     /* than ROCr 5.2.3 */
};

#define VALUE(type, ...)                                                                           \
    .size = sizeof(type), .bytes = &(type) { __VA_ARGS__ }
#define U32(number) VALUE(uint32_t, number)
#define U64(number) VALUE(uint64_t, number)
#define BOOL(truth) VALUE(bool, truth)
#define TEXT(length, string) .size = (length), .bytes = (string), .is_text = true
#define ZEROS(length) .size = (length)
#define NEWER .is_newer = true

#define ANSWER(table, attribute, value) answer_from(table, ARRAY_COUNT(table), attribute, value)
/* INVALID_ARGUMENT when no row has the attribute. Needs no lock. */
hsa_status_t answer_from(const struct answer *rows, size_t count, int attribute, void *value);
