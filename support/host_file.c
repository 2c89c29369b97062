#include "support/host_file.h"

#include "support/fatbin.h"

#include <ar.h>
#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define THIN_MAGIC "!<thin>\n"
#define CORRUPT "the archive is corrupt"

/* A link reads every library and needs little of each, so they are mapped. Privately writable,
 * because libelf may convert in place. */
static bool map_file(struct arena *arena, const char *path, struct bytes *contents) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    struct stat status;
    void *data = MAP_FAILED;
    if (fstat(file, &status) == 0)
        data = mmap(NULL, status.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
    close(file);
    if (data == MAP_FAILED) return file_read(arena, path, contents);
    *contents = (struct bytes){data, status.st_size};
    return true;
}

/* libelf does not read thin archives, which Meson makes. */
struct archive {
    const char *path;
    bool thin;
    struct bytes long_names;
};

/* A name is "NAME/", or "/OFFSET" into the table of long names, whose entries end in "/\n". */
static const char *member_name(struct arena *arena, const struct archive *archive, char *field) {
    if (*field != '/') return strsep(&field, "/");
    size_t offset = strtoul(field + 1, NULL, 10);
    if (offset >= archive->long_names.size) return NULL;
    const char *start = archive->long_names.data + offset;
    const char *end = memmem(start, archive->long_names.size - offset, "/\n", 2);
    return end ? arena_copy(arena, start, end - start) : NULL;
}

static const char *add_member(struct arena *arena, const struct archive *archive, const char *name,
                              struct bytes contents, host_member_list *members) {
    if (!name) return CORRUPT;
    if (archive->thin) {
        const char *slash = strrchr(archive->path, '/');
        int folder_length = *name == '/' || !slash ? 0 : (int)(slash + 1 - archive->path);
        const char *path = arena_format(arena, "%.*s%s", folder_length, archive->path, name);
        if (!map_file(arena, path, &contents))
            return arena_format(arena, "its member %s: %s", path, strerror(errno));
    }
    const char *label = arena_format(arena, "%s(%s)", archive->path, name);
    LIST_PUSH(arena, *members, (struct host_member){label, contents});
    return NULL;
}

static const char *read_archive(struct arena *arena, struct archive *archive, struct bytes file,
                                host_member_list *members) {
    for (size_t offset = SARMAG; offset < file.size; offset += offset & 1) {
        if (file.size - offset < sizeof(struct ar_hdr)) return CORRUPT;
        const struct ar_hdr *header = (const struct ar_hdr *)(file.data + offset);
        offset += sizeof *header;
        char *field = arena_copy(arena, header->ar_name, sizeof header->ar_name);
        size_t size = strtoul(arena_copy(arena, header->ar_size, sizeof header->ar_size), NULL, 10);
        bool is_table = field[0] == '/' && (field[1] < '0' || field[1] > '9');
        if (archive->thin && !is_table) size = 0;
        if (size > file.size - offset) return CORRUPT;

        struct bytes contents = {file.data + offset, size};
        offset += size;
        if (is_table && field[1] == '/') archive->long_names = contents;
        if (is_table) continue;
        const char *name = member_name(arena, archive, field);
        const char *problem = add_member(arena, archive, name, contents, members);
        if (problem) return problem;
    }
    return NULL;
}

const char *host_file_members(struct arena *arena, const char *path, host_member_list *members) {
    struct bytes file;
    if (!map_file(arena, path, &file)) return strerror(errno);
    return host_file_split(arena, path, file, members);
}

const char *host_file_split(struct arena *arena, const char *path, struct bytes file,
                            host_member_list *members) {
    struct archive archive = {.path = path, .thin = bytes_start_with(file, THIN_MAGIC)};
    if (archive.thin || bytes_start_with(file, ARMAG))
        return read_archive(arena, &archive, file, members);
    LIST_PUSH(arena, *members, (struct host_member){path, file});
    return NULL;
}

static Elf *open_elf(struct bytes file) {
    elf_version(EV_CURRENT);
    return bytes_start_with(file, ELFMAG) ? elf_memory((char *)file.data, file.size) : NULL;
}

bytes_list host_file_sections(struct arena *arena, struct bytes file, const char *name) {
    bytes_list found = {0};
    Elf *elf = open_elf(file);
    size_t names = 0;
    elf_getshdrstrndx(elf, &names);
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; gelf_getshdr(section = elf_nextscn(elf, section), &header);) {
        const char *own = elf_strptr(elf, names, header.sh_name);
        if (!own || strcmp(own, name) != 0 || header.sh_type == SHT_NOBITS) continue;
        if (header.sh_offset > file.size || header.sh_size > file.size - header.sh_offset) continue;
        LIST_PUSH(arena, found, (struct bytes){file.data + header.sh_offset, header.sh_size});
    }
    elf_end(elf);
    return found;
}

string_list host_file_definitions(struct arena *arena, struct bytes file, const char *prefix) {
    string_list found = {0};
    Elf *elf = open_elf(file);
    size_t length = strlen(prefix);
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; gelf_getshdr(section = elf_nextscn(elf, section), &header);) {
        Elf_Data *symbols = header.sh_type == SHT_SYMTAB ? elf_getdata(section, NULL) : NULL;
        GElf_Sym symbol;
        for (int i = 0; symbols && gelf_getsym(symbols, i, &symbol); i++) {
            const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
            if (symbol.st_shndx != SHN_UNDEF && name && strncmp(name, prefix, length) == 0)
                LIST_PUSH(arena, found, arena_format(arena, "%s", name + length));
        }
    }
    elf_end(elf);
    return found;
}

static const char *split_fatbins(struct arena *arena, struct bytes section, bytes_list *fatbins) {
    for (size_t offset = 0, size; offset < section.size; offset += size) {
        size = 1;
        if (!section.data[offset]) continue; /* padding */
        struct bytes rest = {section.data + offset, section.size - offset};
        fatbin_image_list images = {0};
        const char *problem = fatbin_read(arena, rest, &images, &size);
        if (problem) return problem;
        LIST_PUSH(arena, *fatbins, (struct bytes){rest.data, size});
    }
    return NULL;
}

const char *host_file_fatbins(struct arena *arena, struct bytes file, const char *name,
                              bytes_list *fatbins) {
    bytes_list sections = host_file_sections(arena, file, name);
    LIST_EACH (section, sections) {
        const char *problem = split_fatbins(arena, *section, fatbins);
        if (problem) return problem;
    }
    return NULL;
}
