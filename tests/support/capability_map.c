/* The map's grammar and lookups, and target IDs. */
#include "support/capability_map.h"
#include "tests/harness/check.h"

#include <string.h>

static struct arena arena;
static char messages[1024];

static bool parse(const char *text, struct capability_map *map) {
    struct diag diag = {.stream = fmemopen(messages, sizeof messages, "w")};
    bool valid = capability_map_parse(&arena, &diag, "m", (struct bytes){text, strlen(text)}, map);
    fclose(diag.stream);
    return valid;
}

static bool refused(const char *text, const char *message) {
    struct capability_map map;
    return !parse(text, &map) && strstr(messages, message);
}

static unsigned reported(const struct capability_map *map, const char *gpu) {
    return capability_map_reported(map, gpu_find(gpu));
}

static void check_lookups(void) {
    struct capability_map map = {0};
    CHECK(reported(&map, "gfx942") == 86);
    CHECK(parse("\xef\xbb\xbf# two\r\n\r\n\tgfx1030\t75 # a\r\ngfx1030 80\ngfx900 75\ngfx1100",
                &map));
    CHECK(reported(&map, "gfx1030") == 75 && reported(&map, "gfx900") == 75);
    CHECK(reported(&map, "gfx1100") == 86);
    CHECK(reported(&map, "gfx942") == 904020 && reported(&map, "gfx90c") == 900120);
    CHECK(capability_map_rule(&map, 75)->target.gpu == gpu_find("gfx1030"));
    CHECK(capability_map_rule(&map, 80)->target.gpu == gpu_find("gfx1030"));
    CHECK(capability_map_rule(&map, 90)->target.gpu == gpu_find("gfx1100"));
    CHECK(parse("gfx942 90", &map) && !capability_map_rule(&map, 86));
    CHECK(parse("# old line ends\rgfx942 90\r", &map) && reported(&map, "gfx942") == 90);
    CHECK(capability_owner(1003000) == gpu_find("gfx1030") && !capability_owner(86));
}

static void check_target_ids(void) {
    struct gpu_target target;
    CHECK(!gpu_target_parse("gfx942:xnack-:sramecc+", &target));
    CHECK(strcmp(gpu_target_id(&arena, target), "gfx942:sramecc+:xnack-") == 0);
    CHECK(gpu_target_from_elf_flags(0x74c, &target));
    CHECK(strcmp(gpu_target_id(&arena, target), "gfx942:xnack+") == 0);
    CHECK(refused("gfx1030:xnack+", "no such feature"));
    CHECK(refused("gfx942:xnack", "+ or -") && refused("gfx942:", "+ or -"));
    CHECK(refused("gfx942:xnack+:xnack-", "twice"));
}

int main(void) {
    check_lookups();
    check_target_ids();
    CHECK(refused("\ngfx7 86", "m:2:1: error: bad GPU 'gfx7'"));
    CHECK(refused("gfx942 8.6", "m:1:8: error: bad capability '8.6'"));
    CHECK(refused("gfx942 4294967382", "bad capability"));
    CHECK(refused("gfx942 86 90", "m:1:11: error: unexpected '90'"));
    arena_release(&arena);
}
