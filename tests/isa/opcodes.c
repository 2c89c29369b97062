/* Holds the opcode rows to LLVM's disassembler. For every number of every format on every emulated
 * GPU, both must agree on whether it is an instruction, its name, its length and its registers. */
#include "emulator/isa/decode.h"
#include "tests/harness/check.h"

#include <ctype.h>
#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>
#include <string.h>

struct encoding {
    uint32_t words[3];
};

struct candidates {
    struct encoding items[64];
    unsigned count;
};

/* Adds the encoding with each subset of its operand fields, fullest first: LLVM refuses an
 * instruction whose unused fields are not zero. */
static void add(struct candidates *list, uint64_t fixed, unsigned count, const uint64_t *fields) {
    for (int subset = (1 << count) - 1; subset >= 0; subset--) {
        uint64_t bits = fixed;
        for (unsigned i = 0; i < count; i++) bits |= subset >> i & 1 ? fields[i] : 0;
        CHECK(list->count < ARRAY_COUNT(list->items));
        list->items[list->count++] = (struct encoding){{(uint32_t)bits, bits >> 32}};
    }
}
#define ADD(fixed, ...)                                                                            \
    add(list, fixed, ARRAY_COUNT(((uint64_t[]){__VA_ARGS__})), (uint64_t[]){__VA_ARGS__})
#define HIGH(value, shift) ((uint64_t)(value) << (32 + (shift)))

static void add_scalar(struct candidates *list, enum format format, uint32_t n,
                       unsigned generation) {
    if (format == SOP2 && n < 96) ADD(0x80000000 | n << 23, 16 << 16, 32, 48 << 8);
    if (format == SOPK && n < 29) ADD(0xb0000000 | n << 23, 16 << 16);
    if (format == SOP1 && n < 256) ADD(0xbe800000 | n << 8, 16 << 16, 32);
    if (format == SOPC && n < 128) ADD(0xbf000000 | n << 16, 32, 4 << 8);
    if (format == SOPP && n < 128) ADD(0xbf800000 | n << 16, 0);
    if (format == SMEM && n < 256)
        ADD((generation == 9 ? 0xc0000000 : 0xf4000000) | n << 18, 16 << 6, 2,
            HIGH(48, generation == 9 ? 0 : 25));
}

static void add_vector(struct candidates *list, enum format format, uint32_t n,
                       unsigned generation) {
    const uint64_t a = HIGH(256 + 40, 0), b = HIGH(256 + 80, 9), c = HIGH(256 + 120, 18);
    uint32_t vop3 = generation == 9 ? 0xd0000000 : 0xd4000000;
    if (format == VOP2 && n < 62) ADD(n << 25 | 8 << 17 | 80 << 9, 256 + 40);
    if (format == VOP1 && n < 128) ADD(0x7e000000 | n << 9, 8 << 17, 256 + 40);
    if (format == VOPC && n < 256) ADD(0x7c000000 | n << 17 | 80 << 9, 256 + 40);
    if (format == VOP3 && n < (generation == 9 ? 896 : 1024)) {
        ADD(vop3 | n << 16, 8, a, b, HIGH(96, 18)); /* the third may be a lane mask */
        ADD(vop3 | n << 16 | 8 | a | b, c);
        ADD(vop3 | n << 16 | 126, a, b);
    }
    if (format == VOP3P && n < 128)
        ADD((generation == 9 ? 0xd3800000 : 0xcc000000) | n << 16 | 8, 1 << 14 | HIGH(3, 27), a, b,
            c);
    if (format == VOPD && n < 32 && generation == 11)
        ADD(0xc8000000 | 8 << 22 | n << 17 | (256 + 40) | HIGH(256 + 81, 0) | HIGH(4, 17) |
                HIGH(16, 24),
            HIGH(122, 9));
}

static void add_memory(struct candidates *list, enum format format, uint32_t n,
                       unsigned generation) {
    const uint64_t address = HIGH(40, 0), data = HIGH(80, 8), result = HIGH(8, 24);
    unsigned gds = generation == 9 ? 16 : 17, glc = generation == 11 ? 14 : 16;
    if (format == DS && n < 256)
        for (unsigned i = 0; i < 2; i++)
            ADD(0xd8000000 | n << (gds + 1) | i << gds, address, data, HIGH(120, 16), result);
    if (format >= FLAT && format <= GLOBAL && n < 128) {
        uint64_t none = HIGH(generation == 9 ? 0 : generation == 10 ? 0x7d : 0x7c, 16);
        ADD(0xdc000000 | n << 18 | (format - FLAT) << (30 - glc) |
                (format == FLAT ? none : HIGH(4, 16)),
            address, data, result | 1 << glc);
    }
    if (format == MUBUF && n < (generation == 9 ? 128 : 256))
        ADD(0xe0000000 | n << 18, data | HIGH(1, 16) | HIGH(48, 24), 1 << 14);
}

typedef struct {
    bool has[REGISTER_COUNT];
} register_set;

static void registers_in_text(const char *text, register_set *set) {
    for (const char *at = strchr(text, ' '); at; at = strchr(at + 1, ' ')) {
        const char *file = at[1] ? strchr("sva", at[1]) : NULL;
        if (!file || !(isdigit(at[2]) || at[2] == '[')) continue;
        char *end;
        unsigned first = strtoul(at + 2 + (at[2] == '['), &end, 10);
        unsigned last = *end == ':' ? strtoul(end + 1, NULL, 10) : first;
        for (unsigned i = first; i <= last; i++)
            set->has[(*file == 's' ? 0 : *file == 'v' ? VGPR : AGPR) + i] = true;
    }
}

static void add_operand(const struct operand *operand, register_set *set) {
    for (unsigned reg = operand->reg; reg < operand->reg + operand->count; reg++)
        if (reg < SGPR_LIMIT || reg >= VGPR) set->has[reg] = true;
}

static bool same_registers(const struct inst *inst, const char *text) {
    register_set ours = {0}, theirs = {0};
    registers_in_text(text, &theirs);
    for (const struct inst *part = inst; part; part = part->pair) {
        for (int i = 0; i < SOURCE_LIMIT; i++) add_operand(&part->src[i], &ours);
        add_operand(&part->dst, &ours);
        add_operand(&part->mask_dst, &ours);
    }
    /* It names two pairs, and reads one word of each. */
    if (strcmp(inst->mnemonic, "v_pk_mov_b32") == 0)
        ours.has[VGPR + 41] = ours.has[VGPR + 81] = true;
    return memcmp(&ours, &theirs, sizeof ours) == 0;
}

static bool same_name(const char *mnemonic, const char *text) {
    size_t length = strlen(mnemonic);
    if (strncmp(mnemonic, text, length) != 0) return false;
    const char *rest = text + length;
    return !*rest || *rest == ' ' || strncmp(rest, "_e32", 4) == 0 || strncmp(rest, "_e64", 4) == 0;
}

static const char *compare(const struct gpu *gpu, const struct encoding *encoding, size_t size,
                           const char *text) {
    struct isa_code *code = isa_code_create(gpu, 0, encoding, size);
    CHECK(code);
    const struct inst *inst = isa_decode_ahead(code, 0, gpu->wave_size);
    const char *second = strstr(text, ":: "), *problem = NULL;
    if (!same_name(second && inst->pair ? inst->pair->mnemonic : inst->mnemonic,
                   second ? second + 3 : text))
        problem = inst->mnemonic;
    else if (inst->opcode->run && inst->refusal)
        problem = inst->refusal;
    else if (inst->opcode->run && 4 * (size_t)inst->next != size)
        problem = "another length";
    else if (inst->opcode->run && inst->class != ISA_CLASS_CONTROL && !same_registers(inst, text))
        problem = "other registers";
    isa_code_release(code);
    return problem;
}

static bool has_short_form(const struct isa_set *set, unsigned number) {
    unsigned vop1 = isa_set_long_number(set, VOP1, 0);
    return number < 256 + 62 || (number >= vop1 && number < vop1 + 128);
}

static unsigned checked, failures;

static void check_number(const struct gpu *gpu, LLVMDisasmContextRef llvm, enum format format,
                         unsigned number) {
    const struct isa_set *set = isa_set_find(gpu);
    struct candidates list = {0};
    (format <= SMEM   ? add_scalar
     : format <= VOPD ? add_vector
                      : add_memory)(&list, format, number, set->traits.generation);
    for (struct encoding *encoding = list.items; encoding < list.items + list.count; encoding++) {
        char text[256];
        size_t size = LLVMDisasmInstruction(llvm, (uint8_t *)encoding, sizeof *encoding, 0, text,
                                            sizeof text);
        if (!size || strstr(text, "nvalid")) continue;
        const char *problem = compare(gpu, encoding, size, text + 1);
        if (problem) printf("%s: %u: LLVM has%s; we have %s\n", gpu->name, number, text, problem);
        failures += problem != NULL;
        checked++;
        return;
    }
    bool is_short = format >= VOP1 && format <= VOPC;
    if (is_short && !list.count) return;
    const struct set_entry *entry =
        is_short ? &set->entries[VOP3][isa_set_long_number(set, format, number)]
                 : &set->entries[format][number];
    if (!entry->opcode || (format == VOP3 && has_short_form(set, number))) return;
    printf("%s: %u: LLVM lacks %s\n", gpu->name, number, entry->mnemonic);
    failures++;
}

int main(void) {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUDisassembler();
    for (const struct gpu *gpu = gpu_table; gpu < gpu_table + gpu_count; gpu++) {
        if (!isa_supports(gpu)) continue;
        LLVMDisasmContextRef llvm =
            LLVMCreateDisasmCPU("amdgcn-amd-amdhsa", gpu->name, NULL, 0, NULL, NULL);
        CHECK(llvm);
        for (enum format format = 0; format < VMEM; format++)
            for (unsigned number = 0; number < OPCODE_LIMIT; number++)
                check_number(gpu, llvm, format, number);
        LLVMDisasmDispose(llvm);
    }
    printf("%u encodings checked, %u disagreements\n", checked, failures);
    CHECK(checked > 5000 && failures == 0);
}
