#include "emulator/loader.h"

#include "emulator/isa/isa.h"
#include "emulator/settings.h"

#include <stdlib.h>
#include <string.h>

/* From LLVM's AMDGPUUsage. */
enum { ABS32_LO = 1, ABS32_HI = 2, ABS64 = 3, ABS32 = 6, RELATIVE64 = 13 };

#define REJECT(error, ...)                                                                         \
    (report_note("cannot load a code object: " __VA_ARGS__), HSA_STATUS_ERROR_##error)

static bool can_run(const struct agent *agent, unsigned elf_flags) {
    struct gpu_target wanted, actual;
    gpu_target_parse(strstr(agent->isa_name, agent->gpu->name), &actual);
    return gpu_target_from_elf_flags(elf_flags, &wanted) && wanted.gpu == actual.gpu &&
           !(wanted.on & ~actual.on) && !(wanted.off & ~actual.off);
}

static hsa_status_t check_target(struct program *program) {
    const struct code_object *object = &program->object;
    const char *problem = code_object_read(&program->arena, program->file, &program->object);
    if (problem) return REJECT(INVALID_CODE_OBJECT, "%s", problem);
    if (object->version < 4 || object->version > (settings.old_rocr ? 5 : 6))
        return REJECT(INVALID_CODE_OBJECT, "its version is %u", object->version);
    const struct agent *gpu = program->gpu;
    if (!can_run(gpu, object->elf_flags))
        return REJECT(INCOMPATIBLE_ARGUMENTS, "it is for %s, and the GPU is %s%s", object->target,
                      gpu->model->name, gpu->model->modes);
    return HSA_STATUS_SUCCESS;
}

static bool fits(uint64_t offset, uint64_t size, uint64_t limit) {
    return offset <= limit && size <= limit - offset;
}

static bool next_segment(const struct program *program, int *index, GElf_Phdr *segment) {
    while (gelf_getphdr(program->elf, (*index)++, segment))
        if (segment->p_type == PT_LOAD) return true;
    return false;
}

static hsa_status_t load_segments(struct program *program) {
    GElf_Ehdr header;
    GElf_Phdr segment;
    uint64_t size = 0;
    if (!gelf_getehdr(program->elf, &header) || header.e_type != ET_DYN)
        return REJECT(INVALID_CODE_OBJECT, "it is not linked");
    for (int i = 0; next_segment(program, &i, &segment);) {
        if (!fits(segment.p_offset, segment.p_filesz, program->file.size) ||
            !fits(segment.p_vaddr, segment.p_memsz, INT64_MAX) ||
            segment.p_filesz > segment.p_memsz)
            return REJECT(INVALID_CODE_OBJECT, "a segment lies outside the file");
        if (segment.p_vaddr + segment.p_memsz > size) size = segment.p_vaddr + segment.p_memsz;
    }
    if (!size) return REJECT(INVALID_CODE_OBJECT, "it has nothing to load");
    struct allocation *image = allocation_create(ALLOCATION_CODE, &program->gpu->pools[0], size);
    REQUIRE(image, OUT_OF_RESOURCES);
    program->image = image;
    image->program = program;
    image->readers = image->writers = 0;
    for (int i = 0; next_segment(program, &i, &segment);) {
        memcpy(image->host + segment.p_vaddr, program->file.data + segment.p_offset,
               segment.p_filesz);
        if (!(segment.p_flags & PF_X)) continue;
        if (program->text_size) return REJECT(INVALID_CODE_OBJECT, "it has two segments of code");
        program->text_address = image->base + segment.p_vaddr;
        program->text_size = segment.p_memsz;
    }
    return HSA_STATUS_SUCCESS;
}

/* A section of symbols or relocations. */
struct table {
    Elf_Scn *section;
    Elf_Data *data;
    GElf_Shdr header;
};

static bool next_table(Elf *elf, GElf_Word type, struct table *table) {
    while ((table->section = elf_nextscn(elf, table->section)))
        if (gelf_getshdr(table->section, &table->header) && table->header.sh_type == type &&
            (table->data = elf_getdata(table->section, NULL)))
            return true;
    return false;
}

/* NULL past the table's end. */
static const char *read_symbol(Elf *elf, const struct table *table, size_t index,
                               GElf_Sym *symbol) {
    if (!table->data || !gelf_getsym(table->data, index, symbol)) return NULL;
    const char *name = elf_strptr(elf, table->header.sh_link, symbol->st_name);
    return name ? name : "";
}

static hsa_status_t add_symbol(struct program *program, const char *name, const GElf_Sym *entry) {
    GElf_Shdr section;
    if (!gelf_getshdr(elf_getscn(program->elf, entry->st_shndx), &section))
        return HSA_STATUS_SUCCESS;
    struct symbol symbol = {name,           program->image->base + entry->st_value,
                            entry->st_size, !(section.sh_flags & SHF_WRITE),
                            NULL,           program};
    size_t length = strlen(name);
    if (length > 3 && strcmp(name + length - 3, ".kd") == 0) {
        symbol.kernel =
            code_object_kernel(&program->object, arena_copy(&program->arena, name, length - 3));
        if (!symbol.kernel || symbol.size != ISA_DESCRIPTOR_SIZE ||
            symbol.address % ISA_DESCRIPTOR_SIZE)
            return REJECT(INVALID_CODE_OBJECT, "%s is not a well-formed kernel", name);
    }
    if (!fits(entry->st_value, entry->st_size, program->image->size))
        return REJECT(INVALID_CODE_OBJECT, "%s lies outside its segments", name);
    LIST_PUSH(&program->arena, program->symbols, symbol);
    return HSA_STATUS_SUCCESS;
}

static int compare_addresses(const void *left, const void *right) {
    const struct symbol *a = left, *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

static int compare_names(const void *left, const void *right) {
    return strcmp((*(struct symbol *const *)left)->name, (*(struct symbol *const *)right)->name);
}

static hsa_status_t load_symbols(struct program *program, const struct table *table,
                                 symbol_resolver *resolve) {
    GElf_Sym entry;
    const char *name;
    for (size_t i = 1; (name = read_symbol(program->elf, table, i, &entry)); i++) {
        hsa_status_t status = HSA_STATUS_SUCCESS;
        if (entry.st_shndx == SHN_UNDEF && !resolve(program, name))
            status = REJECT(VARIABLE_UNDEFINED, "%s is undefined", name);
        else if (entry.st_shndx != SHN_UNDEF && GELF_ST_TYPE(entry.st_info) == STT_OBJECT)
            status = add_symbol(program, name, &entry);
        if (status != HSA_STATUS_SUCCESS) return status;
    }
    size_t count = program->symbols.count;
    if (!count) return HSA_STATUS_SUCCESS;
    qsort(program->symbols.items, count, sizeof(struct symbol), compare_addresses);
    program->by_name =
        (struct symbol **)arena_alloc(&program->arena, count * sizeof(struct symbol *));
    for (size_t i = 0; i < count; i++) program->by_name[i] = &program->symbols.items[i];
    qsort((void *)program->by_name, count, sizeof(struct symbol *), compare_names);
    return HSA_STATUS_SUCCESS;
}

static hsa_status_t relocate(struct program *program, const struct table *symbols,
                             const GElf_Rela *relocation, symbol_resolver *resolve) {
    const struct allocation *image = program->image;
    const unsigned type = GELF_R_TYPE(relocation->r_info);
    uint64_t value = image->base;
    if (type != RELATIVE64) {
        GElf_Sym entry;
        const char *name =
            read_symbol(program->elf, symbols, GELF_R_SYM(relocation->r_info), &entry);
        if (!name || (type != ABS32_LO && type != ABS32_HI && type != ABS32 && type != ABS64))
            return REJECT(INVALID_CODE_OBJECT, "it has a relocation of type %u", type);
        value = entry.st_shndx == SHN_UNDEF ? resolve(program, name) : value + entry.st_value;
    }
    value = (value + relocation->r_addend) >> (type == ABS32_HI ? 32 : 0);
    size_t size = type == ABS64 || type == RELATIVE64 ? 8 : 4;
    if (!fits(relocation->r_offset, size, image->size))
        return REJECT(INVALID_CODE_OBJECT, "a relocation lies outside its segments");
    memcpy(image->host + relocation->r_offset, &value, size);
    return HSA_STATUS_SUCCESS;
}

static hsa_status_t link_program(struct program *program, symbol_resolver *resolve) {
    struct table symbols = {0}, relocations = {0};
    next_table(program->elf, SHT_DYNSYM, &symbols);
    hsa_status_t status = load_symbols(program, &symbols, resolve);
    while (next_table(program->elf, SHT_RELA, &relocations)) {
        GElf_Rela relocation;
        if (!(relocations.header.sh_flags & SHF_ALLOC)) continue;
        for (int i = 0;
             status == HSA_STATUS_SUCCESS && gelf_getrela(relocations.data, i, &relocation); i++)
            status = relocate(program, &symbols, &relocation, resolve);
    }
    return status;
}

hsa_status_t program_load(struct executable *executable, struct agent *gpu, struct bytes file,
                          symbol_resolver *resolve, struct program **loaded) {
    struct program *program = must_allocate(sizeof *program);
    char *copy = arena_copy(&program->arena, file.data, file.size);
    program->gpu = gpu;
    program->executable = executable;
    program->file = (struct bytes){copy, file.size};
    elf_version(EV_CURRENT);
    program->elf = elf_memory(copy, file.size);
    hsa_status_t status = check_target(program);
    if (status == HSA_STATUS_SUCCESS) status = load_segments(program);
    if (status == HSA_STATUS_SUCCESS) status = link_program(program, resolve);
    if (status == HSA_STATUS_SUCCESS)
        *loaded = program;
    else
        program_release(program);
    return status;
}

bool program_freeze(struct program *program) {
    struct allocation *image = program->image;
    if (program->text_size && !program->code) {
        program->code =
            isa_code_create(program->gpu->gpu, program->text_address,
                            allocation_bytes(image, program->text_address), program->text_size);
        if (!program->code) return false;
    }
    image->readers = image->writers = agent_bit(program->gpu);
    return true;
}

void program_release(struct program *program) {
    if (program->image && !allocation_destroy(program->image)) return;
    if (program->code) isa_code_release(program->code);
    elf_end(program->elf);
    arena_release(&program->arena);
    free(program);
}

struct symbol *program_symbol_named(const struct program *program, const char *name) {
    if (!program->symbols.count) return NULL;
    const struct symbol *key = &(struct symbol){.name = name};
    struct symbol **found =
        (struct symbol **)bsearch((const void *)&key, (void *)program->by_name,
                                  program->symbols.count, sizeof(struct symbol *), compare_names);
    return found ? *found : NULL;
}

const struct symbol *program_kernel_at(const struct program *program, uint64_t address) {
    if (!program->symbols.count) return NULL;
    const struct symbol *found =
        bsearch(&(struct symbol){.address = address}, program->symbols.items,
                program->symbols.count, sizeof *found, compare_addresses);
    /* An empty variable may share the address. */
    while (found && found > program->symbols.items && found[-1].address == address) found--;
    const struct symbol *end = program->symbols.items + program->symbols.count;
    for (; found && found < end && found->address == address; found++)
        if (found->kernel) return found;
    return NULL;
}

const char *program_function_at(const struct program *program, uint64_t address, uint64_t *offset) {
    struct table table = {0};
    if (!next_table(program->elf, SHT_SYMTAB, &table)) next_table(program->elf, SHT_DYNSYM, &table);
    GElf_Sym entry;
    const char *name;
    for (size_t i = 1; (name = read_symbol(program->elf, &table, i, &entry)); i++) {
        *offset = address - program->image->base - entry.st_value;
        if (GELF_ST_TYPE(entry.st_info) == STT_FUNC && *offset < entry.st_size) return name;
    }
    return NULL;
}
