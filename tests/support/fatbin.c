/* A fat binary reads back as written, and every truncation of it is refused. */
#include "support/fatbin.h"
#include "tests/harness/check.h"

#include <string.h>

int main(void) {
    struct arena arena = {0};
    fatbin_image_list written = {0}, read = {0};
    LIST_PUSH(&arena, written, (struct fatbin_image){FATBIN_CODE_OBJECT, "gfx942", 0, {"code", 4}});
    LIST_PUSH(&arena, written, (struct fatbin_image){FATBIN_BITCODE, NULL, 86, {"bitcode", 7}});
    struct bytes file = fatbin_write(&arena, written);

    size_t size;
    CHECK(!fatbin_read(&arena, file, &read, &size));
    CHECK(size == file.size && read.count == 2);
    CHECK(read.items[0].kind == FATBIN_CODE_OBJECT && strcmp(read.items[0].target, "gfx942") == 0);
    CHECK(read.items[1].kind == FATBIN_BITCODE && read.items[1].arch == 86);
    CHECK(memcmp(read.items[1].contents.data, "bitcode", 7) == 0);
    CHECK((read.items[0].contents.data - file.data) % 4096 == 0);

    for (size = 0; size < file.size; size++)
        CHECK(fatbin_read(&arena, (struct bytes){file.data, size}, &read, NULL));
    arena_release(&arena);
}
