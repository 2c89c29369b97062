#include "support/fatbin.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC "__CLANG_OFFLOAD_BUNDLE__"
#define HOST_ID "host-x86_64-unknown-linux-gnu-"

enum { FORMAT_VERSION = 1, ALIGNMENT = 4096, MAGIC_SIZE = sizeof MAGIC - 1 };
/* Far above real use. They keep a corrupt header of unknown size from leading the reader astray. */
enum { MAX_ENTRIES = 1024, MAX_ID_SIZE = 256 };

struct entry_header {
    uint64_t offset, size, id_size;
};

struct stamp {
    char name[8];
    uint32_t version;
};
static const struct stamp our_stamp = {"carmine", FORMAT_VERSION};

/* An entry's ID is its kind's prefix, then the target ID or the architecture. */
static const char *const id_prefixes[] = {
    [FATBIN_CODE_OBJECT] = FATBIN_CODE_OBJECT_PREFIX,
    [FATBIN_BITCODE] = "hipv4-nvptx64-nvidia-cuda--compute_",
    [FATBIN_PTX] = "hipv4-nvptx64-nvidia-cuda--ptx_",
};

bool fatbin_has_magic(const void *data) { return strncmp(data, MAGIC, MAGIC_SIZE) == 0; }

static bool take(struct bytes *rest, void *destination, size_t size) {
    if (size > rest->size) return false;
    memcpy(destination, rest->data, size);
    rest->data += size;
    rest->size -= size;
    return true;
}

static const char *check_stamp(struct bytes contents) {
    struct stamp stamp;
    bool stamped = take(&contents, &stamp, sizeof stamp) &&
                   memcmp(stamp.name, our_stamp.name, sizeof stamp.name) == 0;
    return stamped && stamp.version > FORMAT_VERSION ? "it was made by a newer Carmine" : NULL;
}

/* Entries for other tools' targets are passed over. */
static void add_image(struct arena *arena, fatbin_image_list *images, const char *id,
                      struct bytes contents) {
    for (size_t kind = 0; kind < ARRAY_COUNT(id_prefixes); kind++) {
        size_t length = strlen(id_prefixes[kind]);
        if (strncmp(id, id_prefixes[kind], length) != 0) continue;
        struct fatbin_image image = {.kind = kind, .contents = contents};
        if (kind == FATBIN_CODE_OBJECT)
            image.target = id + length;
        else
            image.arch = strtoul(id + length, NULL, 10);
        LIST_PUSH(arena, *images, image);
    }
}

const char *fatbin_read(struct arena *arena, struct bytes file, fatbin_image_list *images,
                        size_t *size) {
    if (file.size < MAGIC_SIZE || !fatbin_has_magic(file.data)) return "it is not a fat binary";
    struct bytes rest = {file.data + MAGIC_SIZE, file.size - MAGIC_SIZE};
    uint64_t count, end = 0;
    if (!take(&rest, &count, sizeof count)) return "its header is cut short";
    if (count == 0 || count > MAX_ENTRIES) return "its header is corrupt";

    for (uint64_t i = 0; i < count; i++) {
        struct entry_header entry;
        if (!take(&rest, &entry, sizeof entry)) return "its header is cut short";
        if (entry.id_size > MAX_ID_SIZE) return "its header is corrupt";
        char *id = arena_alloc(arena, entry.id_size + 1);
        if (!take(&rest, id, entry.id_size)) return "its header is cut short";
        if (entry.offset > UINT32_MAX || entry.size > UINT32_MAX) return "its header is corrupt";
        if (entry.offset + entry.size > file.size) return "an entry lies beyond its end";
        if (entry.offset + entry.size > end) end = entry.offset + entry.size;

        struct bytes contents = {file.data + entry.offset, entry.size};
        const char *problem = strcmp(id, HOST_ID) == 0 ? check_stamp(contents) : NULL;
        if (problem) return problem;
        add_image(arena, images, id, contents);
    }
    size_t header_size = rest.data - file.data;
    if (size) *size = end > header_size ? end : header_size;
    return NULL;
}

struct entry {
    const char *id;
    struct bytes contents;
    size_t offset;
};

static const char *image_id(struct arena *arena, const struct fatbin_image *image) {
    const char *prefix = id_prefixes[image->kind];
    return image->kind == FATBIN_CODE_OBJECT ? arena_format(arena, "%s%s", prefix, image->target)
                                             : arena_format(arena, "%s%u", prefix, image->arch);
}

struct bytes fatbin_write(struct arena *arena, fatbin_image_list images) {
    LIST(struct entry) entries = {0};
    struct bytes stamp = {(const char *)&our_stamp, sizeof our_stamp};
    LIST_PUSH(arena, entries, (struct entry){HOST_ID, stamp, 0});
    LIST_EACH (image, images)
        LIST_PUSH(arena, entries, (struct entry){image_id(arena, image), image->contents, 0});

    uint64_t count = entries.count;
    size_t size = MAGIC_SIZE + sizeof count;
    LIST_EACH (entry, entries) size += sizeof(struct entry_header) + strlen(entry->id);
    LIST_EACH (entry, entries) {
        entry->offset = entry == entries.items ? size : (size + ALIGNMENT - 1) & -(size_t)ALIGNMENT;
        size = entry->offset + entry->contents.size;
    }

    char *file = arena_alloc(arena, size);
    char *next = mempcpy(mempcpy(file, MAGIC, MAGIC_SIZE), &count, sizeof count);
    LIST_EACH (entry, entries) {
        struct entry_header header = {entry->offset, entry->contents.size, strlen(entry->id)};
        next = mempcpy(mempcpy(next, &header, sizeof header), entry->id, header.id_size);
        memcpy(file + entry->offset, entry->contents.data, entry->contents.size);
    }
    return (struct bytes){file, size};
}
