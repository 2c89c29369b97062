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

enum host_kind { HOST_PORTABLE, HOST_AVX2, HOST_AVX512 };

struct isa_set {
    struct set_traits traits;
    enum host_kind host;
    const struct lane_steps *steps;
    struct set_entry entries[VMEM][OPCODE_LIMIT];
};

/* Built on first use, and kept. NULL when the GPU is not emulated or memory runs out. */
const struct isa_set *isa_set_find(const struct gpu *gpu);

/* Makes the sets built from now on use no more of the host than this. */
void isa_set_limit_host(enum host_kind kind);

/* The VOP3 number of a short form's opcode. */
unsigned isa_set_long_number(const struct isa_set *set, enum format format, unsigned number);

enum { MNEMONIC_LIMIT = 48 };
/* Rewrites a row's name as the generation spells it. */
void isa_respell(char name[MNEMONIC_LIMIT], unsigned generation);

extern const struct opcode_table isa_scalar_opcodes, isa_control_opcodes, isa_unexecuted_opcodes;

/* lanes/ is compiled once for each kind of host. */
struct host_lanes {
    const struct lane_steps *steps;
    const struct opcode_table *tables[8]; /* up to a NULL */
};
extern const struct host_lanes isa_lanes_portable, isa_lanes_avx2, isa_lanes_avx512;
