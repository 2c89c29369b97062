#include "emulator/settings.h"

#include "emulator/agent.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

struct settings settings;

static const char *variable(const char *name) {
    const char *text = getenv(name);
    return text && *text ? text : NULL;
}

/* Leaves *number alone when the variable is not set. */
static bool read_number(const char *name, uint64_t least, uint64_t most, uint64_t *number) {
    const char *text = variable(name);
    if (!text) return true;
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    if (isdigit((unsigned char)*text) && !*end && !errno && *number >= least && *number <= most)
        return true;
    report_note("%s must be a number from %" PRIu64 " to %" PRIu64 ", not '%s'", name, least, most,
                text);
    return false;
}

/* Sets *is_other when the variable has the value `other` rather than `usual`. */
static bool read_choice(const char *name, const char *usual, const char *other, bool *is_other) {
    const char *text = variable(name);
    *is_other = text && strcmp(text, other) == 0;
    if (!text || *is_other || strcmp(text, usual) == 0) return true;
    report_note("%s must be %s or %s, not '%s'", name, usual, other, text);
    return false;
}

static void read_sanitizer(void) {
    static const char *const names[] = SANITIZER_TOOL_NAMES;
    const char *name = variable(SANITIZER_TOOL_VARIABLE);
    for (enum sanitizer_tool tool = 0; name && tool < SANITIZER_TOOL_COUNT; tool++)
        if (strcmp(name, names[tool]) == 0) settings.tool = tool;
    settings.checks_leaks = variable(SANITIZER_LEAKS_VARIABLE);
}

static unsigned usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

bool settings_read(void) {
    uint64_t vram_mib = 8192;
    bool allows_pages;
    settings = (struct settings){.stats_file = variable("CARMINE_STATS"),
                                 .shuffles = variable("CARMINE_SCHEDULE"),
                                 .threads = usable_cores(),
                                 .deadlock_seconds = 10};
    read_sanitizer();
    if (!read_choice("CARMINE_EMULATE_ROCR", "6.3", "5.2", &settings.old_rocr) ||
        !read_choice("CARMINE_EMULATE_BOUNDS", "exact", "page", &allows_pages) ||
        !read_choice("CARMINE_EMULATE_FILL", "junk", "zero", &settings.zeroes_memory) ||
        !read_number("CARMINE_SCHEDULE", 0, UINT64_MAX, &settings.seed) ||
        !read_number("CARMINE_EMULATE_THREADS", 1, 4096, &settings.threads) ||
        !read_number("CARMINE_EMULATE_MEMORY", 16, 1 << 20, &vram_mib) ||
        !read_number("CARMINE_DEADLOCK_TIMEOUT", 0, 1000000, &settings.deadlock_seconds))
        return false;
    settings.vram_size = vram_mib << 20;
    settings.bounds_granule = allows_pages ? PAGE : sizeof(uint32_t);
    if (settings.shuffles) settings.threads = 1;
    return true;
}
