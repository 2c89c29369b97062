#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static FILE *nowhere;
    if (!nowhere) nowhere = fopen("/dev/null", "w");
    struct arena arena = {0};
    fuzz(&arena, &(struct diag){.stream = nowhere}, (struct bytes){(const char *)data, size});
    arena_release(&arena);
    return 0;
}
