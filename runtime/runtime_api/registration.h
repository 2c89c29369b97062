/* What compiled host code calls, and no header declares. Stored programs depend on each of these.
 * The arguments without a use are there because Clang passes them. */
#pragma once

#include "include/cuda_runtime_api.h"

void **__cudaRegisterFatBinary(void *wrapper);
void __cudaRegisterFatBinaryEnd(void **handle);
void __cudaUnregisterFatBinary(void **handle);
void __cudaRegisterFunction(void **handle, const void *stub, const char *address, const char *name);
void __cudaRegisterVar(void **handle, const void *shadow, const char *address, const char *name);
void __cudaRegisterManagedVar(void **handle, void **pointer, const char *address, const char *name);
char __cudaInitModule(void **handle);
cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedSize, void *stream);
