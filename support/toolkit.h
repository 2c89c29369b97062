/* Where the toolkit's own files are. It can be moved, so paths derive from the running code. */
#pragma once

#include "support/arena.h"

#define TOOLKIT_FRONTEND "libexec/carmine-frontend"
#define TOOLKIT_CODEGEN "libexec/carmine-codegen"
#define TOOLKIT_DEVICE_LIBRARY "nvvm/libdevice/carmine.bc"
#define TOOLKIT_OCML "nvvm/libdevice/ocml.bc"
#define TOOLKIT_EMULATOR "lib64/emulator/libhsa-runtime64.so.1"

/* The absolute path of a file of the toolkit, or of its root for "". The program or library that
 * calls must lie one folder below the root, links resolved: in bin/, libexec/ or lib64/. */
char *toolkit_path(struct arena *arena, const char *relative);
