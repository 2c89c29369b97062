/* PTX's special registers, which are also CUDA's built-in variables. */
#include "codegen/library/lanes.h"

#define REGISTER(type, name, value)                                                                \
    type __carmine_sreg_##name(void) { return value; }

static uint32_t between(uint32_t low, uint32_t value, uint32_t high) {
    __builtin_assume(value - low <= high - low);
    return value;
}

#define BLOCK_SIZE(axis) between(1, hidden_arguments()->block_size[axis], 1024)

REGISTER(uint32_t, tid_x, __builtin_amdgcn_workitem_id_x())
REGISTER(uint32_t, tid_y, __builtin_amdgcn_workitem_id_y())
REGISTER(uint32_t, tid_z, __builtin_amdgcn_workitem_id_z())
REGISTER(uint32_t, ntid_x, BLOCK_SIZE(0))
REGISTER(uint32_t, ntid_y, BLOCK_SIZE(1))
REGISTER(uint32_t, ntid_z, BLOCK_SIZE(2))

extern const CONSTANT uint32_t __carmine_overflows;

static uint32_t overflowing_block(int axis) {
    const CONSTANT struct overflow_arguments *row = &hidden_arguments()->overflow;
    uint32_t carry = __builtin_amdgcn_workgroup_id_x();
    for (int i = 0; i < axis; i++) carry = (row->first_block[i] + carry) / row->grid_size[i];
    return (row->first_block[axis] + carry) % row->grid_size[axis];
}

#define BLOCK(axis, usual, most)                                                                   \
    between(0, __carmine_overflows ? overflowing_block(axis) : (usual), most)
#define HIDDEN(usual, overflowing)                                                                 \
    (__carmine_overflows ? hidden_arguments()->overflow.overflowing : hidden_arguments()->usual)

REGISTER(uint32_t, ctaid_x,
         BLOCK(0, __builtin_amdgcn_workgroup_id_x() + hidden_arguments()->first_block_x, INT32_MAX))
REGISTER(uint32_t, ctaid_y, BLOCK(1, __builtin_amdgcn_workgroup_id_y(), UINT16_MAX))
REGISTER(uint32_t, ctaid_z, BLOCK(2, __builtin_amdgcn_workgroup_id_z(), UINT16_MAX))
REGISTER(uint32_t, nctaid_x, between(1, HIDDEN(grid_size_x, grid_size[0]), INT32_MAX))
REGISTER(uint32_t, nctaid_y, between(1, HIDDEN(block_count[1], grid_size[1]), UINT16_MAX))
REGISTER(uint32_t, nctaid_z, between(1, HIDDEN(block_count[2], grid_size[2]), UINT16_MAX))

static uint32_t thread_in_block(void) {
    return (__carmine_sreg_tid_z() * BLOCK_SIZE(1) + __carmine_sreg_tid_y()) * BLOCK_SIZE(0) +
           __carmine_sreg_tid_x();
}

REGISTER(uint32_t, warpsize, __carmine_warp_size)
REGISTER(uint32_t, laneid, warp_lane())
REGISTER(uint32_t, warpid, thread_in_block() / __carmine_warp_size)
REGISTER(uint32_t, nwarpid, 1024 / __carmine_warp_size)

static lane_mask from_own_lane(lane_mask pattern) {
    return __carmine_warp_size == 32 ? (uint32_t)pattern << warp_lane() : pattern << warp_lane();
}

REGISTER(lane_mask, lanemask_eq, from_own_lane(1))
REGISTER(lane_mask, lanemask_ge, from_own_lane(all_lanes))
REGISTER(lane_mask, lanemask_gt, from_own_lane(all_lanes << 1))
REGISTER(lane_mask, lanemask_lt, within_warp(~from_own_lane(all_lanes)))
REGISTER(lane_mask, lanemask_le, within_warp(~from_own_lane(all_lanes << 1)))

REGISTER(uint32_t, dynamic_smem_size, HIDDEN(dynamic_shared_size, dynamic_shared_size))
REGISTER(uint32_t, total_smem_size,
         __builtin_amdgcn_groupstaticsize() + __carmine_sreg_dynamic_smem_size())

uint64_t amdgcn_dispatch_id(void) INTRINSIC("amdgcn.dispatch.id");
REGISTER(uint64_t, gridid, amdgcn_dispatch_id())

#define HARDWARE_FIELD(id, offset, width)                                                          \
    __builtin_amdgcn_s_getreg((id) | (offset) << 6 | ((width) - 1) << 11)

enum { HW_ID = 4, XCC_ID = 20, HW_ID1 = 23 };

static bool has_several_dies(void) {
    return __carmine_isa_version >= 9400 && __carmine_isa_version < 10000;
}

/* As on NVIDIA, the numbers may have gaps. */
uint32_t __carmine_sreg_smid(void) {
    if (__carmine_isa_version >= 10000) /* shader engine, array, workgroup processor */
        return HARDWARE_FIELD(HW_ID1, 18, 3) << 5 | HARDWARE_FIELD(HW_ID1, 16, 1) << 4 |
               HARDWARE_FIELD(HW_ID1, 10, 4);
    uint32_t unit = HARDWARE_FIELD(HW_ID, 8, 8); /* shader engine, array, compute unit */
    return has_several_dies() ? HARDWARE_FIELD(XCC_ID, 0, 3) << 8 | unit : unit;
}

REGISTER(uint32_t, nsmid, has_several_dies() ? 2048 : 256)

/* The constant clock ticks at 25 MHz before gfx942, and at 100 MHz since. */
static uint64_t nanoseconds(void) {
    return __builtin_readsteadycounter() * (__carmine_isa_version < 9400 ? 40 : 10);
}

/* gfx11's cycle counter has 20 bits, so there a nanosecond stands for a cycle. */
static uint64_t cycles(void) {
    return __carmine_isa_version / 1000 == 11 ? nanoseconds() : __builtin_readcyclecounter();
}

REGISTER(uint64_t, clock64, cycles())
REGISTER(uint32_t, clock, cycles())
REGISTER(uint32_t, clock_hi, cycles() >> 32)
REGISTER(uint64_t, globaltimer, nanoseconds())
REGISTER(uint32_t, globaltimer_lo, nanoseconds())
REGISTER(uint32_t, globaltimer_hi, nanoseconds() >> 32)

void __carmine_nanosleep(uint32_t duration) {
    /* PTX caps a sleep at a millisecond. */
    uint64_t end = nanoseconds() + (duration < 1000000 ? duration : 1000000);
    do __builtin_amdgcn_s_sleep(1);
    while (nanoseconds() < end);
}
