#include "frontend/embed.h"

#include "frontend/clang/scratch.h"
#include "support/host_file.h"

#include <gelf.h>
#include <string.h>

static Elf_Scn *find_section(Elf *elf, const char *name) {
    size_t names;
    if (elf_getshdrstrndx(elf, &names) != 0) return NULL;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        const char *own = elf_strptr(elf, names, elf64_getshdr(section)->sh_name);
        if (own && strcmp(own, name) == 0) return section;
    }
    return NULL;
}

/* Returns the offset of the new bytes in the section. */
static size_t append(struct arena *arena, Elf_Scn *section, const void *bytes, size_t size) {
    Elf_Data *data = elf_getdata(section, NULL);
    size_t offset = data->d_size;
    char *joined = arena_alloc(arena, offset + size);
    if (offset) memcpy(joined, data->d_buf, offset);
    memcpy(joined + offset, bytes, size);
    data->d_buf = joined;
    data->d_size += size;
    return offset;
}

/* The wrapper's one relocation is its pointer to the fat binary. */
static bool refer_to_other_object(struct arena *arena, Elf *elf) {
    static const char name[] = HOST_EXTERNAL_FATBIN;
    Elf_Scn *relocations = find_section(elf, ".rela.nvFatBinSegment");
    Elf_Scn *symbols = find_section(elf, ".symtab"), *large = find_section(elf, ".symtab_shndx");
    if (!relocations || !symbols) return false;
    Elf_Scn *names = elf_getscn(elf, elf64_getshdr(symbols)->sh_link);
    Elf64_Sym symbol = {.st_name = append(arena, names, name, sizeof name),
                        .st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE)};
    size_t index = append(arena, symbols, &symbol, sizeof symbol) / sizeof symbol;
    if (large) append(arena, large, &(Elf64_Word){0}, sizeof(Elf64_Word));
    Elf64_Rela *pointer = elf_getdata(relocations, NULL)->d_buf;
    *pointer =
        (Elf64_Rela){pointer->r_offset, ELF64_R_INFO(index, ELF64_R_TYPE(pointer->r_info)), 0};
    return true;
}

static bool edit(struct job *job, Elf *elf, struct bytes fatbin) {
    if (!elf || !elf64_getehdr(elf)) return false;
    Elf_Scn *section = find_section(elf, HOST_SECTION_FATBIN);
    if (!section) section = find_section(elf, HOST_SECTION_RELOCATABLE);
    if (!section) return true;
    /* Sections move, so all must be read before any is written. */
    for (Elf_Scn *each = NULL; (each = elf_nextscn(elf, each));)
        if (!elf_getdata(each, NULL)) return false;
    if (fatbin.size)
        append(job->arena, section, fatbin.data, fatbin.size);
    else if (!refer_to_other_object(job->arena, elf))
        return false;
    elf_flagelf(elf, ELF_C_SET, ELF_F_DIRTY);
    return elf_update(elf, ELF_C_WRITE) >= 0;
}

bool embed_fatbin(struct job *job, struct bytes *object, struct bytes fatbin) {
    struct scratch file;
    if (!scratch_create(job, &file) || !scratch_fill(job, &file, *object)) return false;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file.descriptor, ELF_C_RDWR, NULL);
    bool done = edit(job, elf, fatbin);
    elf_end(elf);
    *object = scratch_take(job, &file);
    return done ||
           diag_error(job->diag, NOWHERE, "'%s' is not a host object of Carmine's", job->input);
}
