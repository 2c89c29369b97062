/* Turns addresses and symbols into what the user wrote, for reports. */
#pragma once

#include "emulator/loader.h"

/* Demangled, where the C++ library is at hand. */
void source_print_name(FILE *stream, const char *symbol);
/* One line for each function that is inlined at `pc`, innermost first. */
void source_print_device_frames(FILE *stream, const struct program *program, uint64_t pc);
/* The same for return addresses of this process, from the first that is outside the runtimes. */
void source_print_host_frames(FILE *stream, void *const *frames, int count);
