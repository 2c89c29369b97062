/* Preloaded by `carmine run --emulate`. Programs such as rocminfo give up before their first HSA
 * call unless they can open the driver's device file, so this hands them an empty one. */
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>

typedef int open_function(const char *path, int flags, ...);

/* Found at load time, since open may be called from a signal handler. */
static open_function *next_open;

__attribute__((constructor)) static void find_next_open(void) {
    next_open = (open_function *)dlsym(RTLD_NEXT, "open");
}

__attribute__((visibility("default"))) int open(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    int has_mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = has_mode ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    if (!next_open) find_next_open();
    return next_open(strcmp(path, "/dev/kfd") == 0 ? "/dev/null" : path, flags, mode);
}
