/* Packets that are wrong in one chosen field, and what the queue's callback hears. */
#include "tests/emulator/rig.h"

#include <string.h>

static void expect_rejected(packet bad, int status) {
    submit(bad);
    CHECK(wait_for_failure().status == status);
    CHECK(hsa_signal_load_scacquire(bad.completion_signal) == 1);
}

/* Defines a scenario that damages a good packet, `bad`. */
#define REJECTED(name, kernel, damage, error)                                                      \
    static void name(void) {                                                                       \
        packet bad = launch(kernel, 1, 256, host_words(256), NULL, 0);                             \
        damage;                                                                                    \
        expect_rejected(bad, HSA_STATUS_ERROR_##error);                                            \
    }

/* clang-format off */
REJECTED(reserved_field, "fill", bad.reserved2 = 1, INVALID_PACKET_FORMAT)
REJECTED(reserved_header_bit, "fill", bad.header |= 1 << 15, INVALID_PACKET_FORMAT)
REJECTED(unknown_fence_scope, "fill", bad.header |= 3 << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE,
         INVALID_PACKET_FORMAT)
REJECTED(agent_dispatch, "fill", bad.header += 2, INVALID_PACKET_FORMAT)
REJECTED(no_dimensions, "fill", bad.setup = 0, INCOMPATIBLE_ARGUMENTS)
REJECTED(too_few_dimensions, "fill", bad.grid_size_y = 2, INCOMPATIBLE_ARGUMENTS)
REJECTED(empty_grid, "fill", bad.grid_size_x = 0, INVALID_ARGUMENT)
REJECTED(block_above_the_kernels_limit, "set", bad.workgroup_size_x = 512, INVALID_ARGUMENT)
REJECTED(wild_kernel_object, "fill", bad.kernel_object += 8, INVALID_CODE_OBJECT)
REJECTED(too_little_lds, "reverse", bad.group_segment_size -= 4, INVALID_ALLOCATION)
REJECTED(too_much_lds, "reverse", bad.group_segment_size = 65540, INVALID_ALLOCATION)
REJECTED(too_little_scratch, "write_local", bad.private_segment_size -= 4, INVALID_ALLOCATION)
REJECTED(too_much_scratch, "write_local", bad.private_segment_size = 1 << 19, OUT_OF_RESOURCES)
REJECTED(misaligned_kernargs, "fill", bad.kernarg_address = &KERNARGS(bad)->b,
         INVALID_PACKET_FORMAT)
REJECTED(invisible_kernargs, "fill", bad.kernarg_address = allocate(cpu, KERNARG, 512),
         INVALID_PACKET_FORMAT)
REJECTED(wrong_hidden_size, "fill", KERNARGS(bad)->hidden.block_size[0] = 128,
         INVALID_PACKET_FORMAT)
REJECTED(wrong_hidden_count, "fill", KERNARGS(bad)->hidden.block_count[1] = 0,
         INVALID_PACKET_FORMAT)
/* clang-format on */

static void too_many_blocks(void) {
    packet bad = launch("fill", 1, 1, NULL, NULL, 0);
    bad.setup = 3;
    bad.grid_size_x = bad.grid_size_y = bad.grid_size_z = UINT32_MAX;
    expect_rejected(bad, HSA_STATUS_ERROR_INVALID_ARGUMENT);
}

static void dead_completion_signal(void) {
    packet bad = launch("fill", 2, 64, host_words(128), NULL, 0);
    OK(hsa_signal_destroy(bad.completion_signal));
    submit(bad);
    FAILS(wait_for_failure().status, INVALID_PACKET_FORMAT);
}

static void barrier_with_a_reserved_field(void) {
    packet bad = barrier(new_signal(0));
    bad.setup = 1;
    expect_rejected(bad, HSA_STATUS_ERROR_INVALID_PACKET_FORMAT);
}

#define REJECTED_VALUE_BARRIER(name, ...)                                                          \
    static void name(void) {                                                                       \
        struct barrier_value_packet value = {.completion_signal = new_signal(1), __VA_ARGS__};     \
        packet bad;                                                                                \
        memcpy(&bad, &value, sizeof bad);                                                          \
        expect_rejected(bad, HSA_STATUS_ERROR_INVALID_PACKET_FORMAT);                              \
    }

REJECTED_VALUE_BARRIER(unknown_vendor_packet, .format = 9)
REJECTED_VALUE_BARRIER(unknown_condition, .format = ROCR_PACKET_BARRIER_VALUE, .condition = 4)
REJECTED_VALUE_BARRIER(reserved_vendor_field, .format = ROCR_PACKET_BARRIER_VALUE,
                       .reserved_b[19] = 1)

static void barrier_with_a_dead_signal(void) {
    hsa_signal_t dead = new_signal(0);
    packet bad = barrier(dead);
    OK(hsa_signal_destroy(dead));
    expect_rejected(bad, HSA_STATUS_ERROR_INVALID_PACKET_FORMAT);
}

static const struct scenario scenarios[] = {
    SAYS(reserved_field, "a reserved field is not zero*kernel       fill"),
    SAYS(reserved_header_bit, "its header has reserved bits"),
    SAYS(agent_dispatch, "does not take packets of its type"),
    SAYS(no_dimensions, "it has no dimensions"),
    SAYS(too_few_dimensions, "sizes beyond its 1 dimensions"),
    SAYS(empty_grid, "a size of zero"),
    SAYS(block_above_the_kernels_limit, "512 work-items, and at most 256"),
    SAYS(wild_kernel_object, "is not a kernel descriptor"),
    SAYS(too_little_lds, "group segment of 1020 bytes"),
    SAYS(too_much_lds, "group segment of 65540 bytes"),
    SAYS(too_little_scratch, "private segment*is below the kernel's"),
    SAYS(too_much_scratch, "no room for 524288 bytes of scratch"),
    SAYS(misaligned_kernargs, "are misaligned"),
    SAYS(invisible_kernargs, "are not visible to the GPU"),
    SAYS(wrong_hidden_size, "hidden_group_size_x is 128, but the packet implies 256"),
    SAYS(wrong_hidden_count, "hidden_block_count_y is 0"),
    SAYS(unknown_fence_scope, "an unknown fence scope"),
    SAYS(too_many_blocks, "more than 2^64 blocks"),
    SAYS(dead_completion_signal, "its completion signal does not exist"),
    SAYS(barrier_with_a_reserved_field, "a reserved field is not zero"),
    SAYS(unknown_vendor_packet, "the only vendor packet supported"),
    SAYS(unknown_condition, "its condition is unknown"),
    SAYS(reserved_vendor_field, "a reserved field is not zero"),
    SAYS(barrier_with_a_dead_signal, "a signal that does not exist"),
};

int main(void) { return run_scenarios(scenarios, ARRAY_COUNT(scenarios)); }
