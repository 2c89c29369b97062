/* Reading codegen's inputs. Each function reports to ir->diag when it returns false. */
#pragma once

#include "support/file.h"
#include "support/ir.h"

bool input_read(struct ir *ir, const char *path, struct bytes *contents);
/* Bitcode, or LLVM's text in a file named *.ll. Anything else is taken as PTX. */
bool input_is_llvm(const char *path, struct bytes contents);
/* Sets ir->module. */
bool input_parse_portable(struct ir *ir, const char *path, struct bytes contents);
/* Alike, but leaves the functions' bodies unread until the module is linked into another. */
bool input_open_portable(struct ir *ir, const char *path, struct bytes contents);
