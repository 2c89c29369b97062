/* -arch=native reads the kernel driver's topology. This one is a mock: a CPU and two GPUs. */
#include "driver/survey.h"
#include "driver/text.h"
#include "tests/harness/check.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int main(void) {
    struct arena arena = {0};
    char topology[] = "topology-XXXXXX";
    CHECK(mkdtemp(topology));
    const unsigned versions[] = {0, 90010, 100300};
    string_list made = {0};
    for (size_t node = 0; node < ARRAY_COUNT(versions); node++) {
        const char *folder = arena_format(&arena, "%s/%zu", topology, node);
        const char *file = arena_format(&arena, "%s/properties", folder);
        const char *text =
            arena_format(&arena, "simd_count 4\ngfx_target_version %u\n", versions[node]);
        CHECK(mkdir(folder, S_IRWXU) == 0 && file_write(file, (struct bytes){text, strlen(text)}));
        words_append(&arena, &made, WORDS(file, folder));
    }
    const char *found = words_quote(&arena, survey_kernel_gpus(&arena, topology));
    LIST_EACH (path, made) remove(*path);
    rmdir(topology);
    CHECK(text_equal(found, "gfx90a gfx1030"));
    CHECK(survey_kernel_gpus(&arena, topology).count == 0);
    arena_release(&arena);
}
