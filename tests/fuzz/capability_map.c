#include "support/capability_map.h"
#include "tests/fuzz/fuzz.h"

/* A rule that is read can be spelt again, and its GPU reports a capability. */
void fuzz(struct arena *arena, struct diag *diag, struct bytes input) {
    struct capability_map map;
    if (!capability_map_parse(arena, diag, "map", input, &map)) return;
    LIST_EACH (rule, map.rules) {
        struct gpu_target again;
        CHECK(!gpu_target_parse(gpu_target_id(arena, rule->target), &again));
        CHECK(again.gpu == rule->target.gpu && again.on == rule->target.on);
        CHECK(capability_map_reported(&map, again.gpu) >= 10);
    }
}
