#include "tests/isa/machine.h"

#include "tests/harness/check.h"

#include <fcntl.h>
#include <gelf.h>
#include <string.h>

#define IMAGE 0x100000000ull
#define KERNARG 0x300000000ull
enum { IMAGE_LIMIT = 16 << 20, MAX_WAVES = 32, STACK = 1024 };

void machine_load(struct machine *machine, const char *path) {
    elf_version(EV_CURRENT);
    *machine = (struct machine){.elf = elf_begin(open(path, O_RDONLY), ELF_C_READ, NULL),
                                .image = calloc(1, IMAGE_LIMIT)};
    GElf_Ehdr header;
    CHECK(machine->elf && machine->image && gelf_getehdr(machine->elf, &header));
    machine->gpu = gpu_find_by_elf_machine(header.e_flags & 0xff);
    CHECK(machine->gpu);
    const char *file = elf_rawfile(machine->elf, NULL);
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(machine->elf, i, &segment); i++) {
        if (segment.p_type != PT_LOAD) continue;
        machine->image_size = segment.p_vaddr + segment.p_memsz;
        CHECK(machine->image_size <= IMAGE_LIMIT);
        uint8_t *bytes =
            memcpy(machine->image + segment.p_vaddr, file + segment.p_offset, segment.p_filesz);
        if (segment.p_flags & PF_X)
            machine->code =
                isa_code_create(machine->gpu, IMAGE + segment.p_vaddr, bytes, segment.p_filesz);
    }
    CHECK(machine->code);
}

static uint64_t find_descriptor(struct machine *machine, const char *kernel) {
    char wanted[128];
    snprintf(wanted, sizeof wanted, "%s.kd", kernel);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(machine->elf, section));) {
        GElf_Shdr header;
        GElf_Sym symbol;
        if (gelf_getshdr(section, &header)->sh_type != SHT_SYMTAB) continue;
        for (int i = 0; gelf_getsym(elf_getdata(section, NULL), i, &symbol); i++)
            if (strcmp(elf_strptr(machine->elf, header.sh_link, symbol.st_name), wanted) == 0)
                return symbol.st_value;
    }
    fprintf(stderr, "no kernel %s\n", kernel);
    exit(1);
}

static bool map(void *context, uint64_t address, unsigned rights, struct isa_region *found) {
    for (const struct isa_region *region = context; region->size; region++)
        if (address - region->base < region->size && !(rights & ~region->rights)) {
            *found = *region;
            return true;
        }
    return false;
}

static enum isa_stop run_block(struct machine *machine, struct isa_wave **waves, unsigned count) {
    bool ended[MAX_WAVES] = {0};
    for (unsigned left = count; left;)
        for (unsigned i = 0; i < count; i++) {
            enum isa_stop stop = ISA_BUDGET;
            if (ended[i]) continue;
            while (stop == ISA_BUDGET || stop == ISA_SLEEP || stop == ISA_MESSAGE)
                stop = isa_wave_run(waves[i], &machine->core, 10000);
            if (stop == ISA_TRAP || stop == ISA_FAULT) {
                machine->event = *isa_wave_event(waves[i]);
                return stop;
            }
            left -= ended[i] = stop == ISA_ENDED;
        }
    return ISA_ENDED;
}

enum isa_stop machine_run(struct machine *machine, const char *kernel, unsigned blocks,
                          unsigned threads, void *buffer, size_t size) {
    static uint8_t lds[65536] __attribute__((aligned(16)));
    uint64_t kernarg[34] = {MACHINE_BUFFER}, descriptor = find_descriptor(machine, kernel);
    struct isa_region regions[] = {{IMAGE, machine->image_size, machine->image, ISA_READ},
                                   {MACHINE_BUFFER, size, buffer, ISA_READ | ISA_WRITE},
                                   {KERNARG, sizeof kernarg, kernarg, ISA_READ},
                                   {0}};
    struct isa_dispatch dispatch = {.code = machine->code,
                                    .descriptor_address = IMAGE + descriptor,
                                    .kernarg_address = KERNARG,
                                    .grid_size = {blocks * threads, 1, 1},
                                    .block_size = {threads, 1, 1},
                                    .shared_aperture = 1ull << 48,
                                    .private_aperture = 2ull << 48,
                                    .map = map,
                                    .context = regions};
    memcpy(dispatch.descriptor, machine->image + descriptor, ISA_DESCRIPTOR_SIZE);
    memcpy(&dispatch.lds_size, dispatch.descriptor, 4);
    memcpy(&dispatch.scratch_size, dispatch.descriptor + 4, 4);
    bool has_dynamic_stack = dispatch.descriptor[57] & 8;
    dispatch.scratch_size += has_dynamic_stack ? STACK : 0;
    const char *problem = isa_dispatch_check(&dispatch);
    if (problem) {
        puts(problem);
        exit(1);
    }
    memset(machine->core.regions, 0, sizeof machine->core.regions);

    struct isa_wave *waves[MAX_WAVES];
    uint32_t block[3] = {0}, shape[3];
    unsigned count = isa_block_shape(&dispatch, block, shape);
    enum isa_stop stop = ISA_ENDED;
    for (unsigned i = 0; i < count; i++) CHECK((waves[i] = isa_wave_create(&dispatch)));
    for (; block[0] < blocks && stop == ISA_ENDED; block[0]++) {
        for (unsigned i = 0; i < count; i++) isa_wave_start(waves[i], block, i, lds, NULL);
        stop = run_block(machine, waves, count);
    }
    for (unsigned i = 0; i < count; i++) isa_wave_release(waves[i]);
    return stop;
}
