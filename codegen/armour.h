/* Portable bitcode as text, which is what `nvcc -ptx` writes: programs keep PTX in C strings and
 * text files, and hand it to the driver API (docs/formats.md). */
#pragma once

#include "support/file.h"
#include "support/ir.h"

/* `bitcode` is that of the module in `ir`. */
struct bytes armour_wrap(struct ir *ir, struct bytes bitcode);
/* Replaces armoured `*contents` by its bitcode, and leaves anything else alone. Returns false when
 * the armour is damaged. */
bool armour_unwrap(struct arena *arena, struct bytes *contents);
