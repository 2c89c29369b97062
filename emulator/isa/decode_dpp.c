/* Turns a DPP control word into the lane that each lane reads. */
#include "emulator/isa/decode.h"

enum { NO_LANE = -1, ILLEGAL = -2 };

static int shift_in_row(int lane, int distance) {
    int position = lane % 16 + distance;
    return position >= 0 && position < 16 ? lane + distance : NO_LANE;
}

/* The controls that cross rows, which gfx10 dropped. */
static int across_rows(unsigned control, int lane) {
    switch (control) {
    case 0x130: return lane < 63 ? lane + 1 : NO_LANE;          /* wave_shl */
    case 0x134: return (lane + 1) % 64;                         /* wave_rol */
    case 0x138: return lane - 1;                                /* wave_shr */
    case 0x13c: return (lane + 63) % 64;                        /* wave_ror */
    case 0x142: return lane >= 16 ? (lane & ~15) - 1 : NO_LANE; /* row_bcast:15 */
    case 0x143: return lane >= 32 ? 31 : NO_LANE;               /* row_bcast:31 */
    default: return ILLEGAL;
    }
}

static int dpp16_source(const struct set_traits *traits, unsigned control, int lane) {
    int row = lane & ~15, amount = control & 15;
    if (control < 0x100) return (lane & ~3) | bit_field(control, lane % 4 * 2, 2);
    if (control == 0x140) return lane ^ 15; /* row_mirror */
    if (control == 0x141) return lane ^ 7;  /* row_half_mirror */
    switch (control & ~15) {
    case 0x100: return amount ? shift_in_row(lane, amount) : ILLEGAL;
    case 0x110: return amount ? shift_in_row(lane, -amount) : ILLEGAL;
    case 0x120: return amount ? row | ((lane - amount) & 15) : ILLEGAL;
    case 0x150: return traits->generation > 9 || traits->has_agprs ? row | amount : ILLEGAL;
    case 0x160: return traits->generation > 9 ? lane ^ amount : ILLEGAL;
    default: return traits->generation == 9 ? across_rows(control, lane) : ILLEGAL;
    }
}

uint32_t isa_decode_dpp(struct decoder *decoder, struct inst *inst, unsigned field) {
    uint32_t word = decoder->words[decoder->length++];
    struct dpp *dpp = arena_alloc(decoder->arena, sizeof *dpp);
    inst->dpp = dpp;
    if (field != FIELD_DPP16) {
        if (decoder->generation == 9) isa_decode_refuse(decoder, "this GPU has no DPP8");
        *dpp = (struct dpp){.enabled = UINT64_MAX,
                            .has_source = UINT64_MAX,
                            .zero_invalid = true,
                            .fetch_inactive = field == FIELD_DPP8_INACTIVE};
        for (int lane = 0; lane < ISA_MAX_LANES; lane++)
            dpp->source[lane] = (lane & ~7) | bit_field(word, 8 + lane % 8 * 3, 3);
        return word;
    }
    dpp->fetch_inactive = decoder->generation > 9 && bit_field(word, 18, 1);
    dpp->zero_invalid = bit_field(word, 19, 1);
    for (int lane = 0; lane < ISA_MAX_LANES; lane++) {
        int source = dpp16_source(&decoder->set->traits, bit_field(word, 8, 9), lane);
        if (source == ILLEGAL) isa_decode_refuse(decoder, "this GPU has no such DPP control");
        dpp->source[lane] = source < 0 ? 0 : source;
        dpp->has_source |= (uint64_t)(source >= 0) << lane;
        uint64_t enabled =
            bit_field(word, 28 + lane / 16, 1) & bit_field(word, 24 + lane / 4 % 4, 1);
        dpp->enabled |= enabled << lane;
    }
    return word;
}
