/* AMD's metadata note, which describes a code object's kernels (LLVM's AMDGPUUsage). */
#pragma once

#include "support/code_object.h"

/* Sets the object's target and adds to its kernels. Returns NULL, or what is wrong with it. */
const char *code_metadata_read(struct arena *arena, struct bytes note, struct code_object *object);
