/* `texture<...>` and `surface<...>`, the reference types that CUDA 12 removed. The headers cannot
 * declare them globally, since newer programs use those names for their own things. */
#include "frontend/tokens/rewrite.h"

#include <string.h>

static bool is_programs_own(const struct source *source, const struct token *name) {
    for (const struct token *t = source->first; t < name; t++)
        if (!(t->flags & IN_TOOLKIT) && source_same_spelling(source, t, name) &&
            (t[-1].kind == TOKEN_CLASS || t[-1].kind == TOKEN_TYPEDEF || t[-1].kind == TOKEN_SCOPE))
            return true;
    return false;
}

static bool declares_variable(struct token *name) {
    struct token *before = name - 1, *declarator = outline_skip_angles(name + 1);
    while (before->kind == TOKEN_STATIC || before->kind == TOKEN_EXTERN) before--;
    return !(name->flags & IN_CLASS) && declarator->kind == TOKEN_NAME &&
           (before->kind == TOKEN_PRAGMA || strchr(";{}", before->kind));
}

/* A reference is managed, so that both sides see what the host binds to it. */
void rewrite_texture_reference(struct rewrite *rewrite, struct token *less) {
    struct source *source = rewrite->source;
    struct token *name = less - 1;
    if (name->flags & (IN_LIBRARY | IN_FUNCTION) || name[-1].kind == TOKEN_SCOPE ||
        name[-1].kind == TOKEN_CLASS ||
        (!source_spells(source, name, "texture") && !source_spells(source, name, "surface")) ||
        is_programs_own(source, name))
        return;
    if (declares_variable(name))
        edit_before(source, name, rewrite_managed_attributes(name[-1].kind == TOKEN_EXTERN));
    edit_before(source, name, " ::__carmine::");
}
