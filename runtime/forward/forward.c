#include "runtime/forward/forward.h"

#include "include/cuda_runtime_api.h"
#include "runtime/errors.h"

#include <dlfcn.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define CORE "libcarmine.so.1"

/* The lib64 of the toolkit that compiled the program, if it has CUDA objects. */
extern const char __carmine_library_folder[] __attribute__((weak, visibility("hidden")));

static void *(*entry_point)(const char *name, int per_thread_stream);
static char load_error[PATH_MAX];

static void *open_in(const char *folder, const char *below) {
    char path[2 * PATH_MAX];
    if (!folder || *folder != '/') return NULL;
    snprintf(path, sizeof path, "%s%s/" CORE, folder, below);
    FILE *file = fopen(path, "re");
    if (!file) return NULL;
    fclose(file);
    void *core = dlopen(path, RTLD_NOW);
    if (!core) snprintf(load_error, sizeof load_error, "%s", dlerror());
    return core;
}

/* `below` leads from the folder of the file, with its links resolved, to the core's. */
static void *open_near(const char *file, const char *below) {
    char resolved[PATH_MAX];
    return realpath(file, resolved) ? open_in(dirname(resolved), below) : NULL;
}

static void *open_beside_self(void) {
    Dl_info self;
    return dladdr((void *)&entry_point, &self) && strchr(self.dli_fname, '/')
               ? open_near(self.dli_fname, "")
               : NULL;
}

static void *open_by_path_variable(void) {
    void *core = NULL;
    for (const char *at = secure_getenv("PATH"); at && *at && !core; at += *at == ':') {
        int length = strcspn(at, ":");
        char compiler[PATH_MAX];
        snprintf(compiler, sizeof compiler, "%.*s/nvcc", length, at);
        if (*at == '/') core = open_near(compiler, "/../lib64");
        at += length;
    }
    return core;
}

/* Once a build folder is gone, anyone may be able to make another in its place. */
static void *open_where_built(void) {
    struct stat file;
    bool is_ours = stat(BUILT_LIBRARY_FOLDER "/" CORE, &file) == 0 &&
                   (file.st_uid == 0 || file.st_uid == geteuid());
    return is_ours ? open_in(BUILT_LIBRARY_FOLDER, "") : NULL;
}

static void *open_core(void) {
    /* There the C library loads the core, and then fails it at its first thread-local variable. */
    if (!dladdr((void *)&entry_point, &(Dl_info){0})) {
        snprintf(load_error, sizeof load_error, "the program was linked with -static");
        return NULL;
    }
    void *core = dlopen(CORE, RTLD_NOW | RTLD_NOLOAD);
    if (!core) core = open_beside_self();
    if (!core) core = open_in(__carmine_library_folder, "");
    if (!core) core = dlopen(CORE, RTLD_NOW);
    if (!core) core = open_by_path_variable();
    if (!core) core = open_in(secure_getenv("CUDA_HOME"), "/lib64");
    if (!core) core = open_in(secure_getenv("CUDA_PATH"), "/lib64");
    if (!core) core = open_where_built();
    return core ? core : open_in(PACKAGE_PREFIX, "/lib64");
}

void *forward_find(void **slot, const char *name, bool per_thread_stream) {
    /* No lock of ours is held across dlopen: the caller may be a constructor, under the loader's.
     */
    static bool has_searched;
    if (!__atomic_load_n(&has_searched, __ATOMIC_ACQUIRE)) {
        void *core = open_core();
        if (core)
            __atomic_store_n((void **)&entry_point, dlsym(core, "carmine_entry_point"),
                             __ATOMIC_RELEASE);
        __atomic_store_n(&has_searched, true, __ATOMIC_RELEASE);
    }
    __typeof__(entry_point) find = __atomic_load_n(&entry_point, __ATOMIC_ACQUIRE);
    void *function = find ? find(name, per_thread_stream) : NULL;
    __atomic_store_n(slot, function, __ATOMIC_RELEASE);
    return function;
}

int forward_fail(bool is_driver) {
    static bool has_told;
    bool is_old = __atomic_load_n(&entry_point, __ATOMIC_ACQUIRE);
    if (!__atomic_exchange_n(&has_told, true, __ATOMIC_RELAXED)) {
        if (is_old)
            fputs("carmine: this program needs a later release of " CORE "\n", stderr);
        else if (*load_error)
            fprintf(stderr, "carmine: cannot load " CORE ": %s\n", load_error);
        else
            fputs("carmine: cannot find " CORE
                  ". Put Carmine's bin folder in PATH, or its lib64 folder in LD_LIBRARY_PATH.\n",
                  stderr);
    }
    int error = is_old ? cudaErrorCallRequiresNewerDriver : cudaErrorInsufficientDriver;
    return is_driver ? error_for_driver(error) : error;
}
