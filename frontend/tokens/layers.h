/* Divides a source's text into layers that Clang compiles one on top of the other, so that all but
 * the last can be precompiled and shared between sources: the prelude, the library headers that
 * follow it, the further headers up to the last of the libraries', and the rest.
 *
 * Most of the prelude is functions that a source never names. Each of those moves to the first
 * layer that does name it, if any. Spaces stand in for whatever a layer lacks, so an offset means
 * the same in all of them and in the edited text. */
#pragma once

#include "frontend/tokens/edit.h"
#include "frontend/tokens/outline.h"

#define PRELUDE "include/carmine/prelude.h"

enum { MOST_LAYERS = 4 };

struct layers {
    struct bytes texts[MOST_LAYERS];
    unsigned count;
};

/* With `keeps_unnamed`, the last layer gets the functions that none names. */
struct layers layers_divide(const struct source *source, function_list functions,
                            const struct edited_text *edited, bool keeps_unnamed);
