/* The instruction set of a family of GPUs: its properties, and its opcodes by number. */
#pragma once

#include "emulator/isa/instruction.h"

enum { OPCODE_LIMIT = 1024 };

struct set_entry {
    const struct opcode *opcode; /* NULL when the number means nothing */
    const char *mnemonic;        /* as this generation spells it */
};

struct set_traits {
    enum column column;
    unsigned generation;
    bool has_agprs;
    bool packs_work_item_ids;
    bool presets_flat_scratch;
    bool half_loads_clear; /* with ECC on registers, a D16 load writes all 32 bits */
};

struct isa_set {
    struct set_traits traits;
    struct set_entry entries[VMEM][OPCODE_LIMIT];
};

/* Built on first use, and kept. NULL when the GPU is not emulated or memory runs out. */
const struct isa_set *isa_set_find(const struct gpu *gpu);

enum host_kind { HOST_PORTABLE, HOST_AVX2, HOST_AVX512 };
/* Makes the sets built from now on use no more of the host's vector instructions than this. */
void isa_set_limit_host(enum host_kind kind);

/* The VOP3 number of a short form's opcode. */
unsigned isa_set_long_number(const struct isa_set *set, enum format format, unsigned number);

enum { MNEMONIC_LIMIT = 48 };
/* Rewrites a row's name as the generation spells it. */
void isa_respell(char name[MNEMONIC_LIMIT], unsigned generation);

extern const struct opcode_table isa_scalar_opcodes, isa_control_opcodes, isa_unexecuted_opcodes;
/* lanes/ is compiled once for each kind of host. These lists end with NULL. */
extern const struct opcode_table *const isa_lane_tables_portable[];
extern const struct opcode_table *const isa_lane_tables_avx2[];
extern const struct opcode_table *const isa_lane_tables_avx512[];
