/* -arch=native reads the kernel driver's topology. This one is a mock: a CPU and three GPUs, of
 * which one is unknown. */
#include "support/hardware.h"

#include "support/file.h"
#include "support/folder.h"
#include "support/text.h"
#include "support/words.h"
#include "tests/harness/check.h"

#include <string.h>

int main(void) {
    struct arena arena = {0};
    const char *root = folder_make_temporary(&arena);
    CHECK(root);
    const unsigned versions[] = {0, 90010, 80003, 100300};
    for (size_t node = 0; node < ARRAY_COUNT(versions); node++) {
        const char *file =
            arena_format(&arena, "%s/sys/class/kfd/kfd/topology/nodes/%zu/properties", root, node);
        const char *text = arena_format(&arena, "simd_count %d\ngfx_target_version %u\n",
                                        node ? 4 : 0, versions[node]);
        folder_make_parents(&arena, file);
        CHECK(file_write(file, (struct bytes){text, strlen(text)}));
    }
    string_list found = hardware_known_gpus(&arena, hardware_inspect(&arena, root));
    folder_remove(root);
    CHECK(text_equal(words_quote(&arena, found), "gfx90a gfx1030"));
    CHECK(hardware_inspect(&arena, root)->gpus.count == 0);
    arena_release(&arena);
}
