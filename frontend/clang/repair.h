/* C++ that nvcc accepts and Clang does not, mended in the tokens after Clang has pointed at it. */
#pragma once

#include "frontend/clang/messages.h"
#include "frontend/tokens/rewrite.h"

struct repair {
    struct rewrite *rewrite;
    bool short_long_double; /* asks for a `long double` of 8 bytes */
    struct table done;      /* so that no place is mended twice in one way */
};

/* Returns true if it changed anything. */
bool repair_errors(struct repair *repair, message_list messages);
/* Whether every error is one that nvcc finds only when it instantiates the template. */
bool repair_suspects_unused_templates(message_list messages);
