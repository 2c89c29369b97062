/* Each adds to `c` the products of the elements of two registers. */
#pragma once

#include "codegen/library/library.h"

uint32_t __carmine_dot4(uint32_t a, uint32_t b, uint32_t c, bool a_signed, bool b_signed);
float __carmine_dot2_f16(uint32_t a, uint32_t b, float c);
