#include "support/hardware.h"

#include "support/file.h"
#include "support/gpu.h"

#include <dirent.h>
#include <errno.h>
#include <grp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { VENDOR_AMD = 0x1002, CLASS_DISPLAY = 0x03, CLASS_ACCELERATOR = 0x12 };

/* The paths in a folder, in natural order. */
static string_list list_folder(struct arena *arena, const char *folder) {
    string_list paths = {0};
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, versionsort);
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            LIST_PUSH(arena, paths, arena_format(arena, "%s/%s", folder, entries[i]->d_name));
        free(entries[i]);
    }
    if (count >= 0) free((void *)entries);
    return paths;
}

/* The number that follows `key` at the start of a line; 0 when there is none. */
static unsigned long read_number(struct arena *arena, const char *folder, const char *file,
                                 const char *key) {
    struct bytes text;
    if (!file_read(arena, arena_format(arena, "%s/%s", folder, file), &text)) return 0;
    for (const char *line = text.data; line; line = strchr(line, '\n'), line += !!line)
        if (strncmp(line, key, strlen(key)) == 0) return strtoul(line + strlen(key), NULL, 0);
    return 0;
}

static struct device_file inspect_device(struct arena *arena, const char *path) {
    struct stat status;
    int error = access(path, R_OK | W_OK) == 0 ? 0 : errno;
    const struct group *group = stat(path, &status) == 0 ? getgrgid(status.st_gid) : NULL;
    return (struct device_file){path, error,
                                group ? arena_format(arena, "%s", group->gr_name) : NULL};
}

const struct hardware *hardware_inspect(struct arena *arena, const char *root) {
    struct hardware *hardware = arena_alloc(arena, sizeof *hardware);
    hardware->kfd = inspect_device(arena, arena_format(arena, "%s/dev/kfd", root));

    string_list devices = list_folder(arena, arena_format(arena, "%s/sys/bus/pci/devices", root));
    LIST_EACH (device, devices) {
        if (read_number(arena, *device, "vendor", "") != VENDOR_AMD) continue;
        unsigned long class = read_number(arena, *device, "class", "") >> 16;
        hardware->cards += class == CLASS_DISPLAY || class == CLASS_ACCELERATOR;
    }

    string_list nodes =
        list_folder(arena, arena_format(arena, "%s/sys/class/kfd/kfd/topology/nodes", root));
    LIST_EACH (node, nodes) {
        if (!read_number(arena, *node, "properties", "simd_count ")) continue;
        unsigned long version = read_number(arena, *node, "properties", "gfx_target_version ");
        unsigned long minor = read_number(arena, *node, "properties", "drm_render_minor ");
        struct hardware_gpu gpu = {
            version ? arena_format(arena, "gfx%lu%lx%lx", version / 10000, version / 100 % 100,
                                   version % 100)
                    : NULL,
            inspect_device(arena, arena_format(arena, "%s/dev/dri/renderD%lu", root, minor))};
        LIST_PUSH(arena, hardware->gpus, gpu);
    }
    return hardware;
}

bool hardware_is_usable(const struct hardware *hardware) {
    for (size_t i = 0; !hardware->kfd.error && i < hardware->gpus.count; i++)
        if (!hardware->gpus.items[i].render_node.error) return true;
    return false;
}

string_list hardware_known_gpus(struct arena *arena, const struct hardware *hardware) {
    string_list names = {0};
    LIST_EACH (gpu, hardware->gpus)
        if (gpu->name && gpu_find(gpu->name)) LIST_PUSH(arena, names, gpu->name);
    return names;
}
