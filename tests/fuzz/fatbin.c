/* Fat binaries, and the objects and archives around them. */
#include "support/fatbin.h"
#include "support/host_file.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

/* Whatever is read must survive being written and read again. */
static void fuzz_fatbin(struct arena *arena, struct bytes data) {
    fatbin_image_list images = {0}, again = {0};
    if (fatbin_read(arena, data, &images, NULL) || images.count > 64) return;
    CHECK(!fatbin_read(arena, fatbin_write(arena, images), &again, NULL));
    CHECK(again.count == images.count);
    for (size_t i = 0; i < images.count; i++) {
        CHECK(again.items[i].kind == images.items[i].kind);
        CHECK(again.items[i].arch == images.items[i].arch);
        struct bytes first = images.items[i].contents, second = again.items[i].contents;
        CHECK(first.size == second.size && memcmp(first.data, second.data, first.size) == 0);
    }
}

static void fuzz_host_file(struct arena *arena, struct bytes data) {
    host_member_list members = {0};
    struct bytes copy = {arena_copy(arena, data.data, data.size), data.size};
    /* A thin archive names other files. */
    if (strncmp(copy.data, "!<thin>", strlen("!<thin>")) == 0) return;
    host_file_split(arena, "file", copy, &members);
    LIST_EACH (member, members) {
        bytes_list fatbins = {0};
        host_file_fatbins(arena, member->contents, HOST_SECTION_FATBIN, &fatbins);
        host_file_definitions(arena, member->contents, "_");
    }
}

void fuzz(struct arena *arena, struct diag *diag, struct bytes input) {
    (void)diag;
    fuzz_fatbin(arena, input);
    fuzz_host_file(arena, input);
}
