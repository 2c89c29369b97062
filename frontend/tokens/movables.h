/* The declarations of the prelude that do nothing unless they are named: functions, templates,
 * helper classes and using-declarations, all outside classes. Those with one name move together and
 * keep their order, so they mean the same further down. */
#pragma once

#include "frontend/tokens/outline.h"

#include <limits.h>

enum { MOVABLE_UNNAMED = INT_MAX };

struct movable {
    const struct token *start, *end;
    unsigned namesake; /* 1 + the index of the one before it with its name */
    unsigned layer;    /* the first that names it, or MOVABLE_UNNAMED */
};

struct movables {
    const struct source *source;
    LIST(struct movable) list; /* in the order of the text */
    struct table names;        /* 1 + the index of the last with the name */
};

/* Finds those before `end`, and gives layer 0 to all that the rest of the text before it needs. */
void movables_find(struct movables *movables, function_list functions, const struct token *end);
/* Gives `layer` to those that have none and that these tokens need. */
void movables_note_names(struct movables *movables, const struct token *first,
                         const struct token *end, unsigned layer);
