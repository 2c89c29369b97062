/* Prints and extracts images, mostly through LLVM's tools. */
#include "tools/cuobjdump/image.h"

#include "support/code_object.h"
#include "support/config.h"
#include "support/process.h"
#include "support/toolkit.h"
#include "support/words.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define LLVM_TOOL(name) CARMINE_LLVM_ROOT "/bin/" name

/* Runs `command` with the image as standard input. No file is left behind. */
static bool run_on(struct arena *arena, struct diag *diag, const struct image *image,
                   string_list command) {
    fflush(stdout);
    int file = memfd_create("image", MFD_CLOEXEC);
    const char *path = arena_format(arena, "/proc/self/fd/%d", file);
    int status = -1;
    if (file >= 0 && file_write(path, image->code.contents))
        status = process_run(command, (struct redirection){.input = path});
    const char *reason = status < 0 ? strerror(errno) : "it failed";
    close(file);
    /* A reader that has seen enough, such as `head`, is no error to report. */
    if (poll(&(struct pollfd){.fd = STDOUT_FILENO}, 1, 0) > 0) raise(SIGPIPE);
    return status == 0 || diag_error(diag, NOWHERE, "cannot run %s on %s: %s", command.items[0],
                                     image->name, reason);
}

static bool read_object(struct arena *arena, struct diag *diag, const struct image *image,
                        struct code_object *object) {
    const char *problem = code_object_read(arena, image->code.contents, object);
    return !problem || diag_error(diag, NOWHERE, "cannot read %s: %s", image->name, problem);
}

bool image_disassemble(struct arena *arena, struct diag *diag, const struct image *image,
                       string_list functions) {
    const char *option = "--disassemble";
    LIST_EACH (name, functions)
        option = arena_format(arena, "%s%s%s", option, name == functions.items ? "-symbols=" : ",",
                              *name);
    return run_on(arena, diag, image, WORDS(LLVM_TOOL("llvm-objdump"), option, "-"));
}

bool image_print_resources(struct arena *arena, struct diag *diag, const struct image *image,
                           string_list functions) {
    struct code_object object;
    if (!read_object(arena, diag, image, &object)) return false;
    puts("Resource usage:");
    LIST_EACH (kernel, object.kernels)
        if (!functions.count || words_contain(functions, kernel->name))
            printf(" Function %s:\n  REG:%u SREG:%u STACK:%u SHARED:%u SPILLS:%u WAVE:%u\n",
                   kernel->name, kernel->vgprs, kernel->sgprs, kernel->private_size,
                   kernel->group_size, kernel->vgpr_spills + kernel->sgpr_spills,
                   kernel->wave_size);
    return true;
}

bool image_print_elf(struct arena *arena, struct diag *diag, const struct image *image,
                     const char *parts) {
    return run_on(arena, diag, image, WORDS(LLVM_TOOL("llvm-readelf"), parts, "-"));
}

bool image_print_portable(struct arena *arena, struct diag *diag, const struct image *image) {
    if (image->code.kind == FATBIN_BITCODE)
        return run_on(arena, diag, image, WORDS(LLVM_TOOL("llvm-dis")));
    fwrite(image->code.contents.data, 1, image->code.contents.size, stdout);
    return true;
}

bool image_extract(struct arena *arena, struct diag *diag, const struct image *image) {
    if (image->code.kind == FATBIN_BITCODE)
        return run_on(arena, diag, image,
                      WORDS(toolkit_path(arena, TOOLKIT_CODEGEN), "link", "/dev/stdin",
                            "--emit=ptx", "-o", image->name));
    return file_write(image->name, image->code.contents) ||
           diag_error(diag, NOWHERE, "cannot write '%s': %s", image->name, strerror(errno));
}
