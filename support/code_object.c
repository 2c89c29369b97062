#include "support/code_object.h"

#include "support/code_metadata.h"

#include <gelf.h>
#include <stdlib.h>
#include <string.h>

enum { NOTE_AMDGPU_METADATA = 32, FIRST_ABI_CODE_OBJECT_VERSION = 2 };

static const char *read_notes(struct arena *arena, Elf_Data *data, struct code_object *object) {
    GElf_Nhdr note;
    size_t name, description;
    for (size_t at = 0; (at = gelf_getnote(data, at, &note, &name, &description));) {
        if (note.n_type != NOTE_AMDGPU_METADATA) continue;
        struct bytes contents = {(const char *)data->d_buf + description, note.n_descsz};
        const char *problem = code_metadata_read(arena, contents, object);
        if (problem) return problem;
    }
    return NULL;
}

/* Copies the start of a symbol's contents; the rest of `out` stays as it is. */
static void read_contents(Elf *elf, const GElf_Sym *symbol, void *out, size_t size) {
    Elf_Scn *section = elf_getscn(elf, symbol->st_shndx);
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Shdr header;
    if (!data || !data->d_buf || !gelf_getshdr(section, &header)) return;
    size_t offset = symbol->st_value - header.sh_addr;
    if (size > symbol->st_size) size = symbol->st_size;
    if (offset <= data->d_size && size <= data->d_size - offset)
        memcpy(out, (const char *)data->d_buf + offset, size);
}

static void read_symbols(struct arena *arena, Elf *elf, Elf_Data *data, size_t names,
                         struct code_object *object) {
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(data, i, &symbol); i++) {
        const char *name = elf_strptr(elf, names, symbol.st_name);
        if (!name || GELF_ST_TYPE(symbol.st_info) != STT_OBJECT || !symbol.st_shndx) continue;
        size_t length = strlen(name);
        if (strcmp(name, DEVICE_MODULE_SYMBOL) == 0)
            read_contents(elf, &symbol, &object->module, sizeof object->module);
        else if (length < 3 || strcmp(name + length - 3, ".kd") != 0)
            LIST_PUSH(arena, object->variables,
                      (struct code_variable){arena_copy(arena, name, length), symbol.st_value,
                                             symbol.st_size});
    }
}

static bool holds(size_t size, uint64_t offset, uint64_t length) {
    return offset <= size && length <= size - offset;
}

static const char *read_sections(struct arena *arena, Elf *elf, struct code_object *object) {
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++)
        if (!holds(object->size, segment.p_offset, segment.p_filesz)) return "it is truncated";
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header)) return "a section header is damaged";
        if (header.sh_type != SHT_NOBITS && !holds(object->size, header.sh_offset, header.sh_size))
            return "it is truncated";
        if (header.sh_type != SHT_NOTE && header.sh_type != SHT_DYNSYM) continue;
        Elf_Data *data = elf_getdata(section, NULL);
        if (!data) return "a section is damaged";
        if (header.sh_type == SHT_DYNSYM) read_symbols(arena, elf, data, header.sh_link, object);
        const char *problem = header.sh_type == SHT_NOTE ? read_notes(arena, data, object) : NULL;
        if (problem) return problem;
    }
    return object->target ? NULL : "it has no metadata note";
}

static int compare_kernels(const void *a, const void *b) {
    return strcmp(((const struct code_kernel *)a)->name, ((const struct code_kernel *)b)->name);
}

bool code_object_has_magic(const void *data) { return strncmp(data, ELFMAG, SELFMAG) == 0; }

const char *code_object_read(struct arena *arena, struct bytes file, struct code_object *object) {
    *object = (struct code_object){0};
    Elf64_Ehdr header;
    if (file.size < sizeof header || !code_object_has_magic(file.data)) return "it is no ELF file";
    memcpy(&header, file.data, sizeof header);
    if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_machine != EM_AMDGPU)
        return "it holds no code for an AMD GPU";
    size_t table_size = (size_t)header.e_shnum * sizeof(Elf64_Shdr);
    if (!holds(file.size, header.e_shoff, table_size)) return "it is truncated";
    /* lld puts the section table last. */
    object->size = file.size == SIZE_MAX ? header.e_shoff + table_size : file.size;
    object->version = header.e_ident[EI_ABIVERSION] + FIRST_ABI_CODE_OBJECT_VERSION;
    object->elf_flags = header.e_flags;

    elf_version(EV_CURRENT);
    Elf *elf = elf_memory((char *)file.data, object->size);
    if (!elf) return "its ELF header is damaged";
    const char *problem = read_sections(arena, elf, object);
    elf_end(elf);
    if (object->kernels.count)
        qsort(object->kernels.items, object->kernels.count, sizeof(struct code_kernel),
              compare_kernels);
    return problem;
}

const struct code_kernel *code_object_kernel(const struct code_object *object, const char *name) {
    struct code_kernel key = {.name = name};
    if (!object->kernels.count) return NULL;
    return bsearch(&key, object->kernels.items, object->kernels.count, sizeof key, compare_kernels);
}

const struct code_variable *code_object_variable(const struct code_object *object,
                                                 const char *name) {
    for (size_t i = 0; i < object->variables.count; i++)
        if (strcmp(object->variables.items[i].name, name) == 0) return &object->variables.items[i];
    return NULL;
}

const struct code_argument *code_kernel_hidden(const struct code_kernel *kernel, const char *kind) {
    for (size_t i = 0; i < kernel->hidden.count; i++)
        if (strcmp(kernel->hidden.items[i].kind, kind) == 0) return &kernel->hidden.items[i];
    return NULL;
}
