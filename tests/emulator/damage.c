/* Code objects that are wrong in one chosen place, and what the loader or a dispatch says. */
#include "tests/emulator/rig.h"

#include <elf.h>
#include <string.h>

static struct arena arena;
static char *file;
static size_t file_size;

#define HEADER ((Elf64_Ehdr *)file)
#define SEGMENTS ((Elf64_Phdr *)(file + HEADER->e_phoff))
#define SECTIONS ((Elf64_Shdr *)(file + HEADER->e_shoff))
#define RELOCATION ((Elf64_Rela *)(file + section(SHT_RELA)->sh_offset))

static void read_file(const char *name) {
    struct bytes original = code_object(name);
    file = arena_copy(&arena, original.data, file_size = original.size);
}

static Elf64_Phdr *first_load(void) {
    Elf64_Phdr *segment = SEGMENTS;
    while (segment->p_type != PT_LOAD) segment++;
    return segment;
}

static Elf64_Shdr *section(Elf64_Word type) {
    Elf64_Shdr *found = SECTIONS;
    while (found->sh_type != type) found++;
    return found;
}

static Elf64_Sym *symbol(const char *name) {
    const Elf64_Shdr *table = section(SHT_DYNSYM);
    const char *names = file + SECTIONS[table->sh_link].sh_offset;
    Elf64_Sym *found = (Elf64_Sym *)(file + table->sh_offset);
    while (strcmp(names + found->st_name, name) != 0) found++;
    return found;
}

static void drop_loads(void) {
    for (int i = 0; i < HEADER->e_phnum; i++)
        if (SEGMENTS[i].p_type == PT_LOAD) SEGMENTS[i].p_type = PT_NULL;
}

#define UNLOADABLE(name, damage)                                                                   \
    static void name(void) {                                                                       \
        read_file(gpu_name);                                                                       \
        damage;                                                                                    \
        FAILS(load(gpu, (struct bytes){file, file_size}, &(hsa_executable_t){0}),                  \
              INVALID_CODE_OBJECT);                                                                \
    }

UNLOADABLE(no_elf, file[1] = 'X')
UNLOADABLE(other_machine, HEADER->e_machine = EM_X86_64)
UNLOADABLE(old_version, HEADER->e_ident[EI_ABIVERSION] = 1)
UNLOADABLE(not_linked, HEADER->e_type = ET_REL)
UNLOADABLE(overfull_segment, first_load()->p_memsz = 1)
UNLOADABLE(no_segments, drop_loads())
UNLOADABLE(two_code_segments, first_load()->p_flags |= PF_X)
UNLOADABLE(short_descriptor, symbol("fill.kd")->st_size = 32)
UNLOADABLE(misaligned_descriptor, symbol("fill.kd")->st_value += 8)
UNLOADABLE(wild_symbol, symbol("table")->st_value = 1 << 30)
UNLOADABLE(wild_relocation, RELOCATION->r_offset = 1 << 30)
UNLOADABLE(unknown_relocation, RELOCATION->r_info = 99)

static int status_of_launch(const char *kernel, unsigned threads) {
    use_kernels((struct bytes){file, file_size});
    submit(launch(kernel, 1, threads, NULL, NULL, 0));
    return wait_for_failure().status;
}

static void misaligned_entry(void) {
    enum { ENTRY_OFFSET = 16 };
    read_file(gpu_name);
    /* Descriptors lie in the first segment, where an address is an offset in the file. */
    file[symbol("fill.kd")->st_value + ENTRY_OFFSET] += 4;
    FAILS(status_of_launch("fill", 1), INVALID_ISA);
}

/* No compiler promises a block that cannot fit, so this raises the limits in the metadata. */
static void start_with_block_limit(uint16_t limit) {
    static const char key[] = ".max_flat_workgroup_size\xcd";
    setenv("CARMINE_EMULATE", "gfx1030,gfx1030", 1);
    start_hsa();
    read_file("greedy");
    for (char *at = file; (at = memmem(at, file + file_size - at, key, strlen(key)));)
        memcpy(at += strlen(key), &(uint16_t){__builtin_bswap16(limit)}, sizeof limit);
}

static void too_many_registers(void) {
    start_with_block_limit(1024);
    CHECK(status_of_launch("greedy", 1024) == ROCR_ERROR_OUT_OF_REGISTERS);
}

static void block_above_the_gpus_limit(void) {
    start_with_block_limit(2048);
    FAILS(status_of_launch("fill", 1025), INVALID_ARGUMENT);
}

static const struct scenario scenarios[] = {
    SAYS(no_elf, "it is no ELF file"),
    SAYS(other_machine, "it holds no code for an AMD GPU"),
    SAYS(old_version, "its version is 3"),
    SAYS(not_linked, "it is not linked"),
    SAYS(overfull_segment, "a segment lies outside the file"),
    SAYS(no_segments, "it has nothing to load"),
    SAYS(two_code_segments, "it has two segments of code"),
    SAYS(short_descriptor, "fill.kd is not a well-formed kernel"),
    SAYS(misaligned_descriptor, "fill.kd is not a well-formed kernel"),
    SAYS(wild_symbol, "table lies outside its segments"),
    SAYS(wild_relocation, "a relocation lies outside its segments"),
    SAYS(unknown_relocation, "a relocation of type 99"),
    SAYS(misaligned_entry, "its kernel descriptor cannot run*not 256-byte aligned"),
    SAYS(too_many_registers, "needs more registers than a compute unit has", .is_bare = true),
    SAYS(block_above_the_gpus_limit, "1025 work-items, and at most 1024", .is_bare = true),
};

int main(void) { return run_scenarios(scenarios, ARRAY_COUNT(scenarios)); }
