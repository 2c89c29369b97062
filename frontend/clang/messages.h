/* Clang's diagnostics about the edited text, traced back to tokens and shown in the user's terms.
 */
#pragma once

#include "frontend/job.h"
#include "frontend/tokens/edit.h"

struct message {
    bool is_error;
    const char *text, *option;
    struct token *token; /* NULL when it is about no place in the text */
    LIST(struct message) notes;
};

typedef LIST(struct message) message_list;

/* Empty when Clang wrote no file. */
message_list messages_read(const struct source *source, const struct edited_text *edited,
                           const char *path);
/* Returns false if any of them is an error, or a warning that the flags make one. */
bool messages_show(struct job *job, const struct source *source, message_list messages);
/* Replaces names that only the front end uses. */
const char *messages_reword(struct arena *arena, const char *text);
