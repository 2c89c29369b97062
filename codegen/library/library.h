/* What every file of the device library may rely on. The library is compiled once, for no GPU in
 * particular: codegen defines the constants below and folds the branches on them. An instruction
 * that only some GPUs have is declared with INTRINSIC and called behind gpu_has. */
#pragma once

#include "support/device_abi.h"
#include "support/gpu_feature.h"

#include <stdbool.h>
#include <stdint.h>

#define GLOBAL __attribute__((address_space(1)))
#define SHARED __attribute__((address_space(3)))
#define CONSTANT __attribute__((address_space(4)))
#define LOCAL __attribute__((address_space(5)))

/* Follows a prototype, and makes it the LLVM intrinsic of that name. */
#define INTRINSIC(name) __asm__("llvm." name)

extern const CONSTANT uint32_t __carmine_isa_version;  /* struct gpu's isa_version */
extern const CONSTANT uint32_t __carmine_gpu_features; /* enum gpu_feature */
extern const CONSTANT uint32_t __carmine_wave_size;    /* lanes of a wavefront */
extern const CONSTANT uint32_t __carmine_warp_size;    /* lanes of a CUDA warp */

static inline bool gpu_has(enum gpu_feature feature) { return __carmine_gpu_features & feature; }

static inline const CONSTANT struct hidden_arguments *hidden_arguments(void) {
    return (const CONSTANT struct hidden_arguments *)__builtin_amdgcn_implicitarg_ptr();
}
