/* printf and assert: each call appends one record to the ring of support/device_abi.h. When the
 * ring is full it waits for the host, so no output is lost. */
#include "codegen/library/warp.h"
#include "support/print_format.h"

uint32_t __carmine_sreg_tid_x(void), __carmine_sreg_tid_y(void), __carmine_sreg_tid_z(void);
uint32_t __carmine_sreg_ctaid_x(void), __carmine_sreg_ctaid_y(void), __carmine_sreg_ctaid_z(void);

/* Words at or past `end` are counted and not stored: that measures a record, and keeps a string
 * that another thread lengthens inside it. */
struct cursor {
    GLOBAL uint64_t *words;
    uint64_t mask, position, end;
};

static inline void put_word(struct cursor *cursor, uint64_t word) {
    if (cursor->position < cursor->end) cursor->words[cursor->position & cursor->mask] = word;
    cursor->position++;
}

static inline void put_text(struct cursor *cursor, const char *text) {
    uint64_t word = 0;
    for (unsigned shift = 0; *text; text++) {
        word |= (uint64_t)(unsigned char)*text << shift;
        shift = (shift + 8) % 64;
        if (shift) continue;
        put_word(cursor, word);
        word = 0;
    }
    put_word(cursor, word);
}

/* Arguments lie one after another, each aligned to its size. */
static inline uint64_t take(const char *arguments, unsigned *offset, bool wide) {
    if (wide) *offset = (*offset + 7) & ~7u;
    const char *argument = arguments + *offset;
    *offset += wide ? 8 : 4;
    return wide ? *(const uint64_t *)argument : *(const uint32_t *)argument;
}

static inline int put_body(struct cursor *cursor, const char *format, const char *arguments) {
    put_text(cursor, format);
    int count = 0;
    for (unsigned offset = 0; *format;) {
        if (*format++ != '%') continue;
        struct print_conversion conversion = print_conversion_at(format);
        format = conversion.end;
        if (conversion.argument == PRINT_NOTHING) continue;
#pragma nounroll
        for (unsigned i = 0; i < conversion.stars; i++)
            put_word(cursor, take(arguments, &offset, false));
        count += conversion.stars + 1;
        uint64_t value = take(arguments, &offset, conversion.argument != PRINT_INT);
        if (conversion.argument == PRINT_STRING)
            put_text(cursor, value ? (const char *)value : "(null)");
        else
            put_word(cursor, value);
    }
    return count;
}

static inline GLOBAL struct print_writer *print_writer(void) {
    return (GLOBAL struct print_writer *)hidden_arguments()->hostcall_buffer;
}

static inline void store_for_host(GLOBAL uint32_t *flag) {
    __scoped_atomic_store_n(flag, 1, __ATOMIC_RELEASE, __MEMORY_SCOPE_SYSTEM);
}

__attribute__((noinline)) static int __carmine_opaque_print(GLOBAL struct print_writer *writer,
                                                            enum print_target target,
                                                            const char *format,
                                                            const char *arguments) {
    GLOBAL struct print_ring *ring = (GLOBAL struct print_ring *)writer->ring;
    uint64_t capacity = writer->capacity, start = 0, length = 0;
    struct cursor cursor = {ring->words, capacity - 1, 1, 0};
    /* One pass measures and the next writes. As a loop they share their code. */
#pragma nounroll
    for (;;) {
        int count = put_body(&cursor, format, arguments);
        if (length) {
            __scoped_atomic_store_n(&ring->words[start & cursor.mask],
                                    (uint64_t)target << 32 | length, __ATOMIC_RELEASE,
                                    __MEMORY_SCOPE_SYSTEM);
            return count;
        }
        length = cursor.position;
        if (length > capacity / PRINT_LONGEST_FRACTION) {
            store_for_host(&ring->refused);
            return -2;
        }
        start = __scoped_atomic_fetch_add(&writer->claimed, length, __ATOMIC_RELAXED,
                                          __MEMORY_SCOPE_DEVICE);
        cursor.position = start + 1;
        cursor.end = start + length;
        while (cursor.end - __scoped_atomic_load_n(&ring->consumed, __ATOMIC_ACQUIRE,
                                                   __MEMORY_SCOPE_SYSTEM) >
               capacity)
            __builtin_amdgcn_s_sleep(127);
    }
}

int vprintf(const char *format, const char *arguments) {
    return format ? __carmine_opaque_print(print_writer(), PRINT_TO_OUTPUT, format, arguments) : -1;
}

_Noreturn void __assert_fail(const char *condition, const char *file, unsigned line,
                             const char *function) {
    struct {
        const char *file;
        unsigned line;
        const char *function;
        uint32_t block[3], thread[3];
        const char *condition;
    } arguments = {file,
                   line,
                   function,
                   {__carmine_sreg_ctaid_x(), __carmine_sreg_ctaid_y(), __carmine_sreg_ctaid_z()},
                   {__carmine_sreg_tid_x(), __carmine_sreg_tid_y(), __carmine_sreg_tid_z()},
                   condition};
    GLOBAL struct print_writer *writer = print_writer();
    __carmine_opaque_print(
        writer, PRINT_TO_ERRORS,
        "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
        (const char *)&arguments);
    store_for_host(&((GLOBAL struct print_ring *)writer->ring)->assert_failed);
    /* The trap must not overtake the store. */
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
    __carmine_trap();
}

/* PTX's name for it. */
_Noreturn void __assertfail(const char *condition, const char *file, unsigned line,
                            const char *function, size_t character_size) {
    (void)character_size;
    __assert_fail(condition, file, line, function);
}
