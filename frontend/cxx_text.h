/* What `nvcc -cuda` writes. Host code never exists here as C++ that another compiler could read, so
 * the text is one asm declaration, which every host compiler hands to its assembler. */
#pragma once

#include "support/file.h"

/* `assembly` is the host side, followed by a zero byte. */
struct bytes cxx_text_make(struct arena *arena, struct bytes assembly, struct bytes fatbin);
