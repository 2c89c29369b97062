/* Sobol's direction vectors. Those of 32 bits are the upper halves of the first 32 of 64 bits. */
#pragma once

#include <stdbool.h>

enum { MAX_DIMENSIONS = 20000 };

struct dimension {
    unsigned long long directions[64], first_point;
};

/* False, after saying so, when the library was built without Joe and Kuo's numbers. */
bool directions_exist(void);
/* `number` counts from 0. */
struct dimension directions_of(unsigned number, bool is_scrambled);
