/* Builds each family's index of opcodes from the rows, which are shared by all. */
#include "emulator/isa/set.h"

#include "emulator/isa/bits.h"
#include "support/arena.h"

#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A near relative takes a column, less the opcodes that it lacks, plus some of another column.
 * Both lists hold prefixes of names, and end with NULL. */
struct family {
    unsigned versions[8];
    struct set_traits traits;
    const char *lacks[20];
    enum column lender;
    const char *borrows[8];
    bool is_gfx90a;
};

static const struct family families[] = {
    {{9000, 9002, 9009, 9012}, .traits = {.column = GFX900, .generation = 9}},
    {{9004}, {.column = GFX900, .generation = 9}, {"v_mad_mix"}, GFX942, .borrows = {"v_fma_mix"}},
    {{9006},
     {.column = GFX900, .generation = 9, .half_loads_clear = true},
     {"v_mad_mix"},
     GFX942,
     .borrows = {"v_fma_mix", "v_fmac_f32", "v_xnor_b32", "v_dot2_", "v_dot4_", "v_dot8_"}},
    {{9010},
     {GFX942, 9, .has_agprs = true, .packs_work_item_ids = true, .half_loads_clear = true},
     {"buffer_inv", "v_mfma", "v_smfmac", "v_fmamk", "v_fmaak", "v_mov_b64", "v_lshl_add_u64",
      "v_cvt_f32_fp8", "v_cvt_f32_bf8", "v_cvt_pk_f32", "v_cvt_pk_fp8", "v_cvt_pk_bf8", "v_cvt_sr",
      "ds_pk_add", "atomic_pk_add_bf16", "global_load_lds", "scratch_load_lds"},
     GFX900,
     {"v_mac_f32", "v_madmk_f32", "v_madak_f32", "v_mad_f32", "v_mad_legacy_f32", "buffer_wbinvl1"},
     .is_gfx90a = true},
    {{9402},
     .traits = {GFX942, 9, .has_agprs = true, .packs_work_item_ids = true,
                .presets_flat_scratch = true, .half_loads_clear = true}},
    {{10300, 10301, 10302, 10303, 10304, 10305, 10306},
     .traits = {.column = GFX1030, .generation = 10}},
    {{11000, 11001, 11002, 11003},
     .traits = {GFX1100, 11, .packs_work_item_ids = true, .presets_flat_scratch = true}},
};

/* The opcodes that can be issued in pairs, by their number in VOPD. */
static const char *const dual_names[] = {
    "v_fmac_f32",    "v_fmaak_f32",  "v_fmamk_f32",      "v_mul_f32",        "v_add_f32",
    "v_sub_f32",     "v_subrev_f32", "v_mul_legacy_f32", "v_mov_b32",        "v_cndmask_b32",
    "v_max_f32",     "v_min_f32",    "v_dot2c_f32_f16",  "v_dot2c_f32_bf16", [16] = "v_add_u32",
    "v_lshlrev_b32", "v_and_b32",
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct isa_set *sets[ARRAY_COUNT(families)];
static struct arena names;
static enum host_kind host_limit = HOST_AVX512;

static const struct family *find_family(const struct gpu *gpu) {
    for (const struct family *family = families; family < families + ARRAY_COUNT(families);
         family++)
        for (const unsigned *version = family->versions; *version; version++)
            if (*version == gpu->isa_version) return family;
    return NULL;
}

bool isa_supports(const struct gpu *gpu) { return find_family(gpu) != NULL; }

unsigned isa_set_long_number(const struct isa_set *set, enum format format, unsigned number) {
    if (format == VOP1) return number + (set->traits.generation == 9 ? 320 : 384);
    return format == VOP2 ? number + 256 : number;
}

static bool is_listed(const char *const *prefixes, const char *name) {
    for (; *prefixes; prefixes++)
        if (strncmp(name, *prefixes, strlen(*prefixes)) == 0) return true;
    return false;
}

static int number_in_family(const struct family *family, const struct opcode *row) {
    if (row->flags & ONLY_GFX90A) return family->is_gfx90a ? row->number[GFX942] : NO;
    if (is_listed(family->lacks, row->name)) return NO;
    return row
        ->number[is_listed(family->borrows, row->name) ? family->lender : family->traits.column];
}

static void enter(struct isa_set *set, enum format format, unsigned number,
                  const struct opcode *row, const char *prefix, const char *stem) {
    char name[MNEMONIC_LIMIT];
    snprintf(name, sizeof name, "%s%s", prefix, stem);
    isa_respell(name, set->traits.generation);
    struct set_entry *entry = &set->entries[format][number];
    assert(!entry->opcode);
    *entry = (struct set_entry){row, arena_copy(&names, name, strlen(name))};
}

static void enter_memory_row(struct isa_set *set, unsigned number, const struct opcode *row) {
    enter(set, GLOBAL, number, row, "global_", row->name);
    /* gfx90a's flat instructions do not add floats, except doubles. */
    bool flat_lacks = set->traits.has_agprs && !set->traits.presets_flat_scratch &&
                      (strstr(row->name, "add_f32") || strstr(row->name, "add_f16"));
    if (!(row->flags & NOT_FLAT) && !flat_lacks) enter(set, FLAT, number, row, "flat_", row->name);
    if (!(row->flags & NOT_BUFFER)) enter(set, MUBUF, number, row, "buffer_", row->name);
    if (!row->atomic) enter(set, SCRATCH, number, row, "scratch_", row->name);
}

static void enter_dual(struct isa_set *set, const struct opcode *row) {
    for (unsigned number = 0; number < ARRAY_COUNT(dual_names); number++)
        if (dual_names[number] && strcmp(dual_names[number], row->name) == 0)
            enter(set, VOPD, number, row, "v_dual", row->name + 1);
}

static void enter_table(struct isa_set *set, const struct family *family,
                        const struct opcode_table *table) {
    for (const struct opcode *row = table->rows; row < table->rows + table->count; row++) {
        if (set->traits.generation == 11 && row->lanes) enter_dual(set, row);
        int number = number_in_family(family, row);
        if (number == NO) continue;
        if (row->format == VMEM)
            enter_memory_row(set, number, row);
        else if (row->format >= VOP1 && row->format <= VOP3)
            enter(set, VOP3, isa_set_long_number(set, row->format, number), row, "", row->name);
        else
            enter(set, row->format, number, row, "", row->name);
    }
}

static const struct host_lanes *choose_host(enum host_kind *kind) {
#ifdef __x86_64__
    /* No processor has these without the rest of their level of x86-64. */
    bool level3 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                  __builtin_cpu_supports("bmi2");
    bool level4 = level3 && __builtin_cpu_supports("avx512vl") &&
                  __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
    *kind = LESSER(level4 ? HOST_AVX512 : level3 ? HOST_AVX2 : HOST_PORTABLE, host_limit);
    if (*kind != HOST_PORTABLE) return *kind == HOST_AVX512 ? &isa_lanes_avx512 : &isa_lanes_avx2;
#endif
    *kind = HOST_PORTABLE;
    return &isa_lanes_portable;
}

static struct isa_set *build(const struct family *family) {
    struct isa_set *set = calloc(1, sizeof *set);
    if (!set) return NULL;
    set->traits = family->traits;
    enter_table(set, family, &isa_scalar_opcodes);
    enter_table(set, family, &isa_control_opcodes);
    enter_table(set, family, &isa_unexecuted_opcodes);
    const struct host_lanes *lanes = choose_host(&set->host);
    set->steps = lanes->steps;
    for (const struct opcode_table *const *table = lanes->tables; *table; table++)
        enter_table(set, family, *table);
    return set;
}

const struct isa_set *isa_set_find(const struct gpu *gpu) {
    const struct family *family = find_family(gpu);
    if (!family) return NULL;
    pthread_mutex_lock(&lock);
    struct isa_set **slot = &sets[family - families];
    if (!*slot) *slot = build(family);
    const struct isa_set *set = *slot;
    pthread_mutex_unlock(&lock);
    return set;
}

void isa_set_limit_host(enum host_kind kind) { host_limit = kind; }
