#include "support/message_pack.h"

enum type { INVALID, NUMBER, SIGNED, OTHER, TEXT, BLOB, ARRAY, MAP };

/* How a value starts. Its number is the value itself, or the length of what follows. */
struct head {
    enum type type;
    uint64_t number;
    const char *contents;
};

enum { FIX_MAP = 0x80, FIX_ARRAY = 0x90, FIX_TEXT = 0xa0, FIRST_FORMAT = 0xc0, NEGATIVE = 0xe0 };

/* By the first byte, from FIRST_FORMAT on. The number is `base` plus the next `width` bytes. */
static const struct format {
    uint8_t type, width, base;
} format_table[NEGATIVE - FIRST_FORMAT] = {
    /* clang-format off */
    {OTHER, 0, 0},  {INVALID, 0, 0}, {NUMBER, 0, 0}, {NUMBER, 0, 1},  /* nil, unused, false, true */
    {BLOB, 1, 0},   {BLOB, 2, 0},    {BLOB, 4, 0},                    /* bin */
    {BLOB, 1, 1},   {BLOB, 2, 1},    {BLOB, 4, 1},                    /* ext */
    {OTHER, 4, 0},  {OTHER, 8, 0},                                    /* float */
    {NUMBER, 1, 0}, {NUMBER, 2, 0},  {NUMBER, 4, 0}, {NUMBER, 8, 0},  /* uint */
    {SIGNED, 1, 0}, {SIGNED, 2, 0},  {SIGNED, 4, 0}, {SIGNED, 8, 0},  /* int */
    {BLOB, 0, 2},   {BLOB, 0, 3},    {BLOB, 0, 5},   {BLOB, 0, 9},    {BLOB, 0, 17}, /* fixext */
    {TEXT, 1, 0},   {TEXT, 2, 0},    {TEXT, 4, 0},                    /* str */
    {ARRAY, 2, 0},  {ARRAY, 4, 0},   {MAP, 2, 0},    {MAP, 4, 0},
    /* clang-format on */
};

static struct head damaged(struct message_pack *pack) {
    pack->rest.size = 0;
    pack->is_damaged = true;
    return (struct head){.type = INVALID};
}

static inline struct format format_of(uint8_t first) {
    if (first < FIX_MAP) return (struct format){NUMBER, 0, first};
    if (first < FIX_ARRAY) return (struct format){MAP, 0, first - FIX_MAP};
    if (first < FIX_TEXT) return (struct format){ARRAY, 0, first - FIX_ARRAY};
    if (first < FIRST_FORMAT) return (struct format){TEXT, 0, first - FIX_TEXT};
    return first < NEGATIVE ? format_table[first - FIRST_FORMAT] : (struct format){OTHER, 0, 0};
}

/* Also passes over the bytes of a text or blob. */
static inline struct head take_head(struct message_pack *pack) {
    const uint8_t *next = (const uint8_t *)pack->rest.data, *end = next + pack->rest.size;
    if (next == end) return damaged(pack);
    struct format format = format_of(*next++);
    if (format.type == INVALID || format.width > end - next) return damaged(pack);
    if (format.type == SIGNED) format.type = *next & 0x80 ? OTHER : NUMBER;
    uint64_t number = 0;
    for (unsigned i = 0; i < format.width; i++) number = number << 8 | *next++;
    struct head head = {format.type, number + format.base, (const char *)next};
    if (head.type >= TEXT && head.number > (size_t)(end - next)) return damaged(pack);
    if (head.type == TEXT || head.type == BLOB) next += head.number;
    pack->rest = (struct bytes){(const char *)next, end - next};
    return head;
}

static uint64_t count_members(struct head head) {
    return head.type == MAP ? 2 * head.number : head.type == ARRAY ? head.number : 0;
}

static void skip_values(struct message_pack *pack, uint64_t count) {
    for (; count && !pack->is_damaged; count--) count += count_members(take_head(pack));
}

static inline struct head take(struct message_pack *pack, enum type type) {
    struct head head = take_head(pack);
    if (head.type == type) return head;
    skip_values(pack, count_members(head));
    return (struct head){.contents = ""};
}

uint32_t message_pack_map(struct message_pack *pack) { return take(pack, MAP).number; }

uint32_t message_pack_array(struct message_pack *pack) { return take(pack, ARRAY).number; }

struct bytes message_pack_text(struct message_pack *pack) {
    struct head head = take(pack, TEXT);
    return (struct bytes){head.contents, head.number};
}

uint64_t message_pack_number(struct message_pack *pack) { return take(pack, NUMBER).number; }

void message_pack_skip(struct message_pack *pack) { skip_values(pack, 1); }
