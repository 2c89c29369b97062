/* Finds and names the images in a file. */
#include "tools/cuobjdump/image.h"

#include "support/code_object.h"
#include "support/host_file.h"

#include <elf.h>
#include <string.h>

static bool is_code_object(struct bytes file) {
    Elf64_Ehdr header;
    if (file.size < sizeof header) return false;
    memcpy(&header, file.data, sizeof header);
    return code_object_has_magic(file.data) && header.e_machine == EM_AMDGPU;
}

static const char *read_images(struct arena *arena, struct bytes file, fatbin_image_list *images) {
    if (is_code_object(file)) {
        struct code_object object;
        const char *problem = code_object_read(arena, file, &object);
        if (problem) return problem;
        LIST_PUSH(arena, *images,
                  (struct fatbin_image){FATBIN_CODE_OBJECT, object.target, 0, file});
        return NULL;
    }
    if (fatbin_has_magic(arena_copy(arena, file.data, file.size < 32 ? file.size : 32)))
        return fatbin_read(arena, file, images, NULL);

    const char *names[] = {HOST_SECTION_FATBIN, HOST_SECTION_RELOCATABLE};
    bytes_list fatbins = {0};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        const char *problem = host_file_fatbins(arena, file, names[i], &fatbins);
        if (problem) return problem;
    }
    LIST_EACH (fatbin, fatbins) fatbin_read(arena, *fatbin, images, NULL);
    return NULL;
}

/* The architecture comes from the file, and must not lead a file name elsewhere. */
static const char *file_name(struct arena *arena, const char *path, const struct image *image) {
    const char *base = basename(path), *dot = strrchr(base, '.');
    int length = dot ? (int)(dot - base) : (int)strlen(base);
    char *name =
        arena_format(arena, "%.*s.%u.%s.%s", length, base, image->number, image->architecture,
                     image->code.kind == FATBIN_CODE_OBJECT ? "cubin" : "ptx");
    for (char *slash; (slash = strchr(name, '/'));) *slash = '_';
    return name;
}

bool image_collect(struct arena *arena, struct diag *diag, const char *path, image_list *images) {
    host_member_list members = {0};
    const char *problem = host_file_members(arena, path, &members);
    if (problem) return diag_error(diag, NOWHERE, "cannot read '%s': %s", path, problem);

    unsigned machine_count = 0, portable_count = 0;
    LIST_EACH (member, members) {
        fatbin_image_list found = {0};
        problem = read_images(arena, member->contents, &found);
        if (problem)
            return diag_error(diag, NOWHERE, "cannot read the device code of '%s': %s",
                              member->name, problem);
        LIST_EACH (code, found) {
            bool is_machine = code->kind == FATBIN_CODE_OBJECT;
            struct image image = {
                .code = *code,
                .member = member->name,
                .architecture =
                    is_machine ? code->target : arena_format(arena, "sm_%u", code->arch),
                .number = is_machine ? ++machine_count : ++portable_count,
            };
            image.name = file_name(arena, path, &image);
            LIST_PUSH(arena, *images, image);
        }
    }
    return images->count || diag_error(diag, NOWHERE, "'%s' does not contain device code", path);
}
