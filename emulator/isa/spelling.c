/* Rows carry the oldest name of their opcode. Later generations renamed many, by these rules. */
#include "emulator/isa/set.h"

#include "support/arena.h"

#include <string.h>

/* Rules apply in order, each to the first place where it matches. `$` is the end of the name. */
static const struct rule {
    unsigned since;
    const char *old, *new;
} rules[] = {
    {10, "v_add_u", "v_add_nc_u"},
    {10, "v_sub_u", "v_sub_nc_u"},
    {10, "v_subrev_u", "v_subrev_nc_u"},
    {10, "v_add_i", "v_add_nc_i"},
    {10, "v_sub_i", "v_sub_nc_i"},
    {10, "v_addc_co", "v_add_co_ci"},
    {10, "v_subb_co", "v_sub_co_ci"},
    {10, "v_subbrev_co", "v_subrev_co_ci"},
    {11, "dual_add_u", "dual_add_nc_u"},
    {11, "andn1", "and_not0"},
    {11, "andn2", "and_not1"},
    {11, "orn1", "or_not0"},
    {11, "orn2", "or_not1"},
    {11, "s_ff1", "s_ctz"},
    {11, "flbit_i32_b", "clz_i32_u"},
    {11, "flbit", "cls"},
    {11, "ffbh_u32", "clz_i32_u32"},
    {11, "ffbl", "ctz_i32"},
    {11, "ffbh", "cls"},
    {11, "s_inst_prefetch", "s_set_inst_prefetch_distance"},
    {11, "legacy", "dx9_zero"},
    {11, "dot2c", "dot2acc"},
    {11, "pkrtz", "pk_rtz"},
    {11, "pknorm", "pk_norm"},
    {11, "cvt_rpi", "cvt_nearest"},
    {11, "cvt_flr", "cvt_floor"},
    {11, "_tru_", "_t_"},
    {11, "ds_read", "ds_load"},
    {11, "ds_write", "ds_store"},
    {11, "wrxchg", "storexchg"},
    {11, "2st64", "_2addr_stride64"},
    {11, "load2", "load_2addr"},
    {11, "store2", "store_2addr"},
    {11, "xchg2", "xchg_2addr"},
    {11, "format_d16_hi", "d16_hi_format"},
    {11, "format_d16", "d16_format"},
    {11, "ubyte_d16_hi", "d16_hi_u8"},
    {11, "sbyte_d16_hi", "d16_hi_i8"},
    {11, "byte_d16_hi", "d16_hi_b8"},
    {11, "short_d16_hi", "d16_hi_b16"},
    {11, "ubyte_d16", "d16_u8"},
    {11, "sbyte_d16", "d16_i8"},
    {11, "short_d16", "d16_b16"},
    {11, "load_ubyte", "load_u8"},
    {11, "load_sbyte", "load_i8"},
    {11, "store_byte", "store_b8"},
    {11, "ushort", "u16"},
    {11, "sshort", "i16"},
    {11, "short", "b16"},
    {11, "dword_addtid", "addtid_b32"},
    {11, "dwordx16", "b512"},
    {11, "dwordx8", "b256"},
    {11, "dwordx4", "b128"},
    {11, "dwordx3", "b96"},
    {11, "dwordx2", "b64"},
    {11, "dword", "b32"},
    {11, "fcmpswap$", "cmpswap_f32$"},
    {11, "fmin$", "min_f32$"},
    {11, "fmax$", "max_f32$"},
    /* An atomic on 64 bits is named as the one on 32, until the last two rules. */
    {11, "_x2$", "$x2"},
    {11, "swap$", "swap_b32$"},
    {11, "add$", "add_u32$"},
    {11, "sub$", "sub_u32$"},
    {11, "smin$", "min_i32$"},
    {11, "umin$", "min_u32$"},
    {11, "smax$", "max_i32$"},
    {11, "umax$", "max_u32$"},
    {11, "and$", "and_b32$"},
    {11, "or$", "or_b32$"},
    {11, "inc$", "inc_u32$"},
    {11, "dec$", "dec_u32$"},
    {11, "32$x2", "64$"},
};

void isa_respell(char name[MNEMONIC_LIMIT], unsigned generation) {
    memcpy(name + strlen(name), "$", sizeof "$");
    for (const struct rule *rule = rules; rule < rules + ARRAY_COUNT(rules); rule++) {
        if (rule->since > generation) break;
        char *match = strstr(name, rule->old);
        if (!match) continue;
        const char *rest = match + strlen(rule->old);
        size_t length = strlen(rule->new);
        memmove(match + length, rest, strlen(rest) + 1);
        for (size_t i = 0; i < length; i++) match[i] = rule->new[i];
    }
    name[strcspn(name, "$")] = 0;
}
