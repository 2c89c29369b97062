#include "emulator/stats.h"

#include "emulator/settings.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

void stats_append(const struct dispatch *dispatch) {
    struct arena arena = {0};
    uint64_t total = 0;
    const char *classes = "";
    for (int class = 0; class < ISA_CLASS_COUNT; class++) {
        total += dispatch->executed[class];
        classes = arena_format(&arena, "%s\t%" PRIu64, classes, dispatch->executed[class]);
    }
    const char *line =
        arena_format(&arena, "%s\t%s\t%" PRIu64 "\t%" PRIu64 "%s\n", dispatch->kernel->kernel->name,
                     dispatch->gpu->gpu->name, dispatch->waves, total, classes);
    /* One write, so that processes can share the file. */
    int file = open(settings.stats_file, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0 || write(file, line, strlen(line)) != (ssize_t)strlen(line)) {
        report_note("cannot write CARMINE_STATS to %s: %s", settings.stats_file, strerror(errno));
        settings.stats_file = NULL;
    }
    if (file >= 0) close(file);
    arena_release(&arena);
}
