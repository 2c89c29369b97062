/* What isa.h promises, on hand-made descriptors and code: refusals, the state of a new wave, the
 * observer, budgets, and that no sequence of words can crash the host. */
#include "emulator/isa/isa.h"
#include "support/arena.h"
#include "tests/harness/check.h"

#include <string.h>

enum { CODE = 0x10000, MEMORY_SIZE = 4096 };
enum { ENTRY = 4, RSRC3 = 11, RSRC1, RSRC2, PROPERTIES }; /* dwords of the descriptor */
enum { KERNARG_POINTER = 1 << 3, WAVE32 = 1 << 10 };

static _Alignas(16) uint32_t memory[MEMORY_SIZE / 4], lds[256];

static bool map(void *context, uint64_t address, unsigned rights, struct isa_region *region) {
    (void)context;
    *region = (struct isa_region){0, MEMORY_SIZE, memory, rights};
    return address < MEMORY_SIZE;
}

static void set_field(struct isa_dispatch *dispatch, unsigned dword, uint32_t value) {
    memcpy(dispatch->descriptor + 4 * dword, &value, sizeof value);
}

/* One block of 64, with 8 VGPRs or more, and the kernarg pointer, 0, in s[0:1]. */
static struct isa_dispatch dispatch_of(const char *gpu_name, const uint32_t *words, size_t size) {
    const struct gpu *gpu = gpu_find(gpu_name);
    struct isa_dispatch dispatch = {isa_code_create(gpu, CODE, words, size),
                                    .descriptor_address = CODE,
                                    .grid_size = {64, 1, 1},
                                    .block_size = {64, 1, 1},
                                    .lds_size = sizeof lds,
                                    .scratch_size = 64,
                                    .shared_aperture = 1ull << 48,
                                    .private_aperture = 2ull << 48,
                                    .map = map};
    CHECK(dispatch.code);
    set_field(&dispatch, RSRC1, 1);
    set_field(&dispatch, RSRC3, 1);
    set_field(&dispatch, RSRC2, 2 << 1);
    set_field(&dispatch, PROPERTIES, KERNARG_POINTER | (gpu->wave_size == 32 ? WAVE32 : 0));
    return dispatch;
}

static void test_refused_descriptors(void) {
    static const uint32_t code[128];
    static const struct {
        const char *gpu;
        unsigned dword, value;
        const char *reason;
    } cases[] = {
        {"gfx1030", ENTRY, sizeof code, "outside its code"},
        {"gfx1030", ENTRY, 128, "256-byte aligned"},
        {"gfx900", PROPERTIES, WAVE32, "no wave32"},
        {"gfx942", RSRC3, 4, "vector registers"},
        {"gfx1030", RSRC1, 32, "vector registers"},
        {"gfx1030", RSRC2, 1 << 1, "more user SGPRs"},
        {"gfx1100", PROPERTIES, 1 << 5, "scratch SGPRs"},
        {"gfx1030", PROPERTIES, 1 << 16, "does not preload"},
    };
    for (unsigned i = 0; i < ARRAY_COUNT(cases); i++) {
        struct isa_dispatch dispatch = dispatch_of(cases[i].gpu, code, sizeof code);
        CHECK(!isa_dispatch_check(&dispatch));
        set_field(&dispatch, cases[i].dword, cases[i].value);
        const char *reason = isa_dispatch_check(&dispatch);
        CHECK(reason && strstr(reason, cases[i].reason));
        isa_code_release(dispatch.code);
    }
}

static struct isa_wave *start(const struct isa_dispatch *dispatch, uint32_t block_x, void *owner) {
    CHECK(!isa_dispatch_check(dispatch));
    struct isa_wave *wave = isa_wave_create(dispatch);
    CHECK(wave);
    isa_wave_start(wave, (uint32_t[3]){block_x}, 0, lds, owner);
    return wave;
}

static void finish(struct isa_wave *wave, struct isa_dispatch *dispatch) {
    isa_wave_release(wave);
    isa_code_release(dispatch->code);
}

static void test_refused_encodings(void) {
    static const struct {
        const char *gpu;
        uint32_t words[3];
        const char *reason;
    } cases[] = {
        {"gfx900", {0xbe810100}, "misaligned"},                       /* s_mov_b64 s[1:2] */
        {"gfx900", {0x7ffe2100}, "past the last register"},           /* v_cvt_f64_f32 v[255:256] */
        {"gfx900", {0xd1010000, 0x000200ff}, "takes no literal"},     /* v_add_f32_e64 */
        {"gfx900", {0x7e0002e9}, "no DPP8"},                          /* v_mov_b32 */
        {"gfx1030", {0x7e0002fa, 0xff013800}, "no such DPP control"}, /* wave_shr */
        {"gfx1100", {0x7e0002f9, 0x00060600}, "no SDWA"},
        {"gfx1030", {0x7e0002f9, 0x00070600}, "selector is reserved"},
        {"gfx1030", {0xd5010000, 0x04020100}, "must be scalar"},   /* v_cndmask_b32 by v0 */
        {"gfx1030", {0xd51b8000, 0x00020100}, "does not clamp"},   /* v_and_b32 */
        {"gfx1030", {0xd8020000}, "no GDS"},                       /* ds_add_u32 */
        {"gfx900", {0xe0510000, 0x80000000}, "straight into LDS"}, /* buffer_load_dword */
    };
    for (unsigned i = 0; i < ARRAY_COUNT(cases); i++) {
        struct isa_dispatch dispatch =
            dispatch_of(cases[i].gpu, cases[i].words, sizeof cases[i].words);
        struct isa_wave *wave = start(&dispatch, 0, NULL);
        CHECK(isa_wave_run(wave, &(struct isa_core){0}, 1) == ISA_FAULT);
        const struct isa_fault *fault = &isa_wave_event(wave)->fault;
        CHECK(fault->pc == CODE && strstr(fault->detail, cases[i].reason));
        finish(wave, &dispatch);
    }
}

static void note_access(void *context, void *owner, const struct isa_access *access) {
    (void)context;
    CHECK(access->space == ISA_GLOBAL && access->rights == ISA_WRITE && access->size == 4);
    CHECK(access->addresses[5] == 20 && strcmp(access->mnemonic, "global_store_dword") == 0);
    *(uint64_t *)owner = access->lanes;
}

/* The second block of a ragged grid is 3 by 2 by 2. */
static void test_work_items(void) {
    static const uint32_t code[] = {
        0xd28c0001, 0x000100c1, /* v_mbcnt_lo_u32_b32 v1, -1, 0 */
        0x24020282,             /* v_lshlrev_b32 v1, 2, v1 */
        0xdc708000, 0x00000001, /* global_store_dword v1, v0, s[0:1] */
        0xbf8a0000,             /* s_barrier */
        0xbf82ffff,             /* s_branch to itself */
    };
    struct isa_dispatch dispatch = dispatch_of("gfx942", code, sizeof code);
    memcpy(dispatch.grid_size, (uint32_t[]){8, 2, 2}, sizeof dispatch.grid_size);
    memcpy(dispatch.block_size, (uint32_t[]){5, 2, 2}, sizeof dispatch.block_size);
    set_field(&dispatch, RSRC2, 2 << 1 | 2 << 11);
    dispatch.observe = note_access;
    uint64_t observed = 0;
    struct isa_core core = {0};
    struct isa_wave *wave = start(&dispatch, 1, &observed);
    CHECK(isa_wave_run(wave, &core, 1) == ISA_BARRIER && isa_wave_pc(wave) == CODE + 24);
    CHECK(isa_wave_exec(wave) == 0xfff && observed == 0xfff && core.stores == 1);
    for (uint32_t i = 0; i < 12; i++) CHECK(memory[i] == (i % 3 | i / 3 % 2 << 10 | i / 6 << 20));
    uint64_t hash = isa_wave_hash(wave);
    CHECK(isa_wave_run(wave, &core, 10) == ISA_BUDGET && isa_wave_hash(wave) == hash);
    CHECK(core.executed[ISA_CLASS_VECTOR] == 2 && core.executed[ISA_CLASS_BRANCH] == 10);
    finish(wave, &dispatch);
}

/* Sparse bits name low registers, which pass the checks and so reach the handlers. */
static void test_random_code(const char *gpu, unsigned rounds) {
    static const uint32_t leads[] = {0x00, 0x7c, 0x7e, 0x80, 0xb0, 0xbe, 0xbf, 0xc0,
                                     0xc8, 0xcc, 0xd0, 0xd1, 0xd2, 0xd3, 0xd4, 0xd5,
                                     0xd6, 0xd7, 0xd8, 0xdc, 0xe0, 0xf4};
    unsigned seed = 1, survivors = 0;
    for (unsigned round = 0; round < rounds; round++) {
        uint32_t code[5] = {0x7e020280, 0x7e040280}; /* v1 and v2 become 0 */
        for (int i = 2; i < 5; i++) {
            uint32_t bits = rand_r(&seed) ^ (uint32_t)rand_r(&seed) << 16;
            code[i] = round % 2 ? bits : bits & (i == 2 ? 0xffffff03 : 0xfc030703);
        }
        code[2] = (code[2] & (round % 3 ? 0x00ffffff : 0x3fffffff)) |
                  leads[rand_r(&seed) % ARRAY_COUNT(leads)] << 24;
        struct isa_dispatch dispatch = dispatch_of(gpu, code, sizeof code);
        set_field(&dispatch, RSRC1, 31 | 12 << 6);
        set_field(&dispatch, RSRC3, 31);
        struct isa_wave *wave = start(&dispatch, 0, NULL);
        survivors += isa_wave_run(wave, &(struct isa_core){0}, 5) != ISA_FAULT ||
                     isa_wave_pc(wave) > CODE + 8;
        finish(wave, &dispatch);
    }
    CHECK(survivors > rounds / 20);
}

/* An argument sets the rounds of random code. */
int main(int argc, char **argv) {
    test_refused_descriptors();
    test_refused_encodings();
    test_work_items();
    static const char *const gpus[] = {"gfx900", "gfx942", "gfx1030", "gfx1100"};
    for (unsigned i = 0; i < ARRAY_COUNT(gpus); i++)
        test_random_code(gpus[i], argc > 1 ? strtoul(argv[1], NULL, 10) : 5000);
}
