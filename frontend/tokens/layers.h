/* Divides a source's text into layers that Clang compiles one on top of the other, so that all but
 * the last can be precompiled and shared between sources: the prelude with the library headers that
 * follow it, the further headers up to each large library and up to the last library, and the rest.
 * A source without large headers is one layer.
 *
 * Most of the prelude is declarations that a source never names. Each of those moves to the first
 * layer that does name it, if any. Spaces stand in for whatever a layer lacks, so an offset means
 * the same in all of them, and LAYER_HEADING less in the edited text. */
#pragma once

#include "frontend/tokens/edit.h"
#include "frontend/tokens/outline.h"

#define PRELUDE "include/carmine/prelude.h"

enum {
    MOST_LAYERS = 6,
    LAYER_HEADING = 16 * 1024, /* room for a line that names the source, however it is quoted */
};

struct layers {
    struct bytes texts[MOST_LAYERS];
    unsigned count;
    const struct token *prelude_end;
};

/* With `keeps_prelude`, nothing moves. */
struct layers layers_divide(const struct source *source, function_list functions,
                            const struct edited_text *edited, bool keeps_prelude);
