#include "tools/carmine/emulation.h"

#include "support/emulated_gpu.h"
#include "support/fatbin.h"
#include "support/host_file.h"
#include "support/toolkit.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#define DEFAULT_GPU "gfx942"
#define PRESENCE "libpresence.so"

const char *emulation_requested(void) {
    const char *gpus = getenv(EMULATE_VARIABLE);
    return gpus && *gpus ? gpus : NULL;
}

static const char *search_path(struct arena *arena, const char *program) {
    const char *folder = getenv("PATH");
    for (; folder && !strchr(program, '/'); folder = strchr(folder, ':'), folder += !!folder) {
        const char *path =
            arena_format(arena, "%.*s/%s", (int)strcspn(folder, ":"), folder, program);
        if (access(path, X_OK) == 0) return path;
    }
    return program;
}

/* Reads the names of bundle entries wherever they lie, so that HIP's programs count too. */
const char *emulation_choose_gpu(struct arena *arena, const char *program) {
    static const char prefix[] = FATBIN_CODE_OBJECT_PREFIX;
    host_member_list files = {0};
    if (host_file_members(arena, search_path(arena, program), &files) || !files.count)
        return DEFAULT_GPU;
    const char *at = files.items[0].contents.data, *end = at + files.items[0].contents.size;
    while (at && (at = memmem(at, end - at, prefix, strlen(prefix)))) {
        at += strlen(prefix);
        for (size_t length = MIN(strlen("gfx1030"), (size_t)(end - at)); length; length--) {
            const struct emulated_gpu *gpu = emulated_gpu_find(at, length);
            if (gpu) return gpu->name;
        }
    }
    return DEFAULT_GPU;
}

static void prepend(struct arena *arena, const char *name, const char *entry) {
    const char *rest = getenv(name);
    setenv(name, rest && *rest ? arena_format(arena, "%s:%s", entry, rest) : entry, 1);
}

bool emulation_enable(struct arena *arena, struct diag *diag, const char *gpus) {
    for (const char *name = gpus;; name++) {
        size_t length = strcspn(name, ",");
        if (!emulated_gpu_find(name, length))
            return diag_error(diag, NOWHERE, "'%.*s' is not emulated; choose from %s", (int)length,
                              name, emulated_gpu_names(arena));
        name += length;
        if (!*name) break;
    }
    const char *library = toolkit_path(arena, TOOLKIT_EMULATOR);
    if (access(library, R_OK) != 0)
        return diag_error(diag, NOWHERE, "cannot read the emulator %s: %s", library,
                          strerror(errno));
    setenv(EMULATE_VARIABLE, gpus, 1);
    const char *folder = dirname(arena_format(arena, "%s", library));
    prepend(arena, "LD_LIBRARY_PATH", folder);
    if (getenv("PATH")) prepend(arena, "PATH", arena_format(arena, "%s/bin", folder));
    /* Only a preloaded path wins over a program's own RPATH, but it cannot hold spaces. */
    if (!strchr(library, ' ')) prepend(arena, "LD_PRELOAD", library);
    prepend(arena, "LD_PRELOAD",
            strchr(folder, ' ') ? PRESENCE : arena_format(arena, "%s/" PRESENCE, folder));
    /* By default AddressSanitizer insists on being the first library. */
    prepend(arena, "ASAN_OPTIONS", "verify_asan_link_order=0");
    return true;
}

int emulation_cannot_start(const char *program) {
    int error = errno;
    diag_error(&(struct diag){0}, NOWHERE, "cannot run %s: %s", program, strerror(error));
    return error == ENOENT ? 127 : 126;
}
