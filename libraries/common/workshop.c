#include "libraries/common/workshop.h"

#include "support/capability_map.h"
#include "support/folder.h"
#include "support/process.h"
#include "support/text.h"
#include "support/toolkit.h"
#include "support/words.h"

#include <errno.h>
#include <string.h>

#define LINKED_PTX "linked.ptx"

bool workshop_log(struct workshop *shop, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = arena_vformat(shop->arena, format, arguments);
    va_end(arguments);
    shop->log = arena_format(shop->arena, "%s%s\n", shop->log, line);
    return false;
}

bool workshop_open(struct workshop *shop) {
    shop->folder = folder_make_temporary(shop->arena);
    const char *reason = strerror(errno);
    return shop->folder || workshop_log(shop, "error: cannot make a folder in '%s': %s",
                                        folder_for_temporaries(shop->arena), reason);
}

void workshop_close(struct workshop *shop) {
    if (shop->folder) folder_remove(shop->folder);
    shop->folder = NULL;
}

const char *workshop_path(struct workshop *shop, const char *name) {
    return arena_format(shop->arena, "%s/%s", shop->folder, name);
}

bool workshop_write(struct workshop *shop, const char *name, struct bytes contents) {
    const char *path = workshop_path(shop, name);
    folder_make_parents(shop->arena, path);
    return file_write(path, contents) ||
           workshop_log(shop, "error: cannot write '%s': %s", path, strerror(errno));
}

bool workshop_run(struct workshop *shop, const char *program, string_list arguments,
                  const char *output, struct bytes *contents) {
    struct arena *arena = shop->arena;
    const char *errors = workshop_path(shop, "errors");
    string_list command = {0};
    LIST_PUSH(arena, command, toolkit_path(arena, program));
    words_append(arena, &command, arguments);
    pid_t child = process_start(command, (struct redirection){"/dev/null", "/dev/null", errors});
    if (child < 0)
        return workshop_log(shop, "error: cannot run '%s': %s", command.items[0], strerror(errno));
    /* The status is lost on a program that ignores SIGCHLD, so the output decides. */
    int status = process_wait(child);
    struct bytes said = {"", 0};
    file_read(arena, errors, &said);
    shop->log = arena_format(arena, "%s%s", shop->log, said.data);
    return file_read(arena, output, contents) ||
           (!said.size &&
            workshop_log(shop, "error: '%s' stopped with status %d", program, status));
}

bool workshop_make_ptx(struct workshop *shop, string_list inputs, struct bytes *ptx) {
    const char *output = workshop_path(shop, LINKED_PTX);
    string_list arguments = WORDS("link", "--emit=ptx", "-o", output);
    words_append(shop->arena, &arguments, inputs);
    if (!workshop_run(shop, TOOLKIT_CODEGEN, arguments, output, ptx)) return false;
    ptx->size++;
    return true;
}

bool workshop_make_cubin(struct workshop *shop, const char *arch, bool relocatable,
                         struct bytes *cubin) {
    const char *output = workshop_path(shop, "linked.fatbin");
    return workshop_run(shop, "bin/nvcc",
                        WORDS("-fatbin", "-arch", arch, relocatable ? "-rdc=true" : "-rdc=false",
                              workshop_path(shop, LINKED_PTX), "-o", output),
                        output, cubin);
}

bool workshop_reads_arch(const char *name, struct arch *arch) {
    *arch = (struct arch){.number = CAPABILITY_DEFAULT};
    return gpu_find(name) ||
           (text_matches(name, "compute_*|sm_*") && cuda_arch_parse(strchr(name, '_') + 1, arch));
}
