/* Writes nvcc's manual page and docs/nvcc.md, for the build. */
#include "driver/manual.h"

#include "support/text.h"

int main(int argc, char **argv) {
    if (argc != 2 || !text_matches(argv[1], "roff|markdown")) {
        fprintf(stderr, "usage: %s roff|markdown\n", argv[0]);
        return 2;
    }
    manual_print(stdout, text_equal(argv[1], "roff") ? MANUAL_ROFF : MANUAL_MARKDOWN);
    return fflush(stdout) != 0;
}
