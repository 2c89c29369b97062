/* C++ names as the user wrote them. */
#pragma once

#include "support/arena.h"

/* Returns `name` itself when it is not mangled, or when this machine has no libstdc++. */
const char *demangle(struct arena *arena, const char *name);
