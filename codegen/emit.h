/* The finished module as a file's contents. */
#pragma once

#include "support/file.h"
#include "support/ir.h"

enum emit_kind { EMIT_CODE_OBJECT, EMIT_ASSEMBLY, EMIT_IR, EMIT_ARMOURED, EMIT_BITCODE };

/* The result lives in the arena. Reports to ir->diag and returns false on failure. */
bool emit_module(struct ir *ir, enum emit_kind kind, struct bytes *result);
