/* Turns what one device printf left in the ring into text. */
#pragma once

#include "support/arena.h"

#include <stdint.h>
#include <stdio.h>

/* A zero word must follow the body. A kernel wrote the rest, so nothing in it is trusted. */
void print_record(struct arena *arena, FILE *file, const uint64_t *body, size_t words);
