/* Which GPU an sm_NN means to the compiler, and which capability a GPU reports to a program
 * (docs/targets.md). A capability is major * 10 + minor. */
#pragma once

#include "support/diag.h"
#include "support/file.h"
#include "support/gpu.h"

enum { CAPABILITY_DEFAULT = 86 };

struct capability_rule {
    struct gpu_target target;
    unsigned capability; /* 0 takes every number */
};

/* A zeroed map is the default one. */
struct capability_map {
    const char *path;
    LIST(struct capability_rule) rules;
};

/* `path` names the text in messages. Reports every bad line. */
bool capability_map_parse(struct arena *arena, struct diag *diag, const char *path,
                          struct bytes text, struct capability_map *map);
/* Reads the first of: `named` unless NULL, $CARMINE_CCMAP, the toolkit's file, the user's and the
 * system's. With none of them, gives the default. */
bool capability_map_load(struct arena *arena, struct diag *diag, const char *named,
                         struct capability_map *map);
/* The file that $CARMINE_CCMAP names, or NULL. */
const char *capability_map_variable(void);

unsigned capability_map_reported(const struct capability_map *map, const struct gpu *gpu);
/* The first rule that takes `capability`, or NULL. */
const struct capability_rule *capability_map_rule(const struct capability_map *map,
                                                  unsigned capability);

/* The number that no other GPU has, NVIDIA's or AMD's: 1003000 for gfx1030. */
unsigned capability_unique(const struct gpu *gpu);
/* The GPU whose unique number this is, or NULL. */
const struct gpu *capability_owner(unsigned capability);
