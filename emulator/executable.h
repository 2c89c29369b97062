/* HSA's executables: sets of loaded code objects, and their symbols. */
#pragma once

#include <stddef.h>

void executables_destroy_all(void);
/* Fills `size` bytes of the function table of AMD's loader extension. */
void executable_fill_loader_table(void *table, size_t size);
