/* Reads MessagePack value by value, and allocates nothing. The libraries for it build a tree of the
 * whole message, which took most of the start of a program with many kernels. */
#pragma once

#include "support/file.h"

#include <stdint.h>

/* Once it is damaged nothing is left, and every value reads as empty. */
struct message_pack {
    struct bytes rest;
    bool is_damaged;
};

/* Each takes the next value. One of another type is skipped whole, and reads as empty. */

/* How many pairs of a key and a value follow. */
uint32_t message_pack_map(struct message_pack *pack);
/* How many values follow. */
uint32_t message_pack_array(struct message_pack *pack);
/* Points into the message. */
struct bytes message_pack_text(struct message_pack *pack);
/* An unsigned integer or a truth value. */
uint64_t message_pack_number(struct message_pack *pack);
void message_pack_skip(struct message_pack *pack);
