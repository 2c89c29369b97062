// A grid too wide for one packet. No emulator runs 2^33 threads in a test's time, so each packet is
// cut to its first block.
// RUN: CARMINE_TARGETS=gfx1030 nvcc -w %s -Xlinker --export-dynamic-symbol=dlsym -o wide_grid
// RUN: CARMINE_EMULATE=gfx1030 timeout 100 ./wide_grid
#include "../conformance/runtime/parts/report.h"
#include "parts/doorbell.h"

constexpr unsigned blocks = 1 << 23, threads = 1024, blocks_per_packet = (1 << 22) - 1;
static unsigned long long threads_launched;

__global__ void locate(unsigned *count, uint2 *places) {
    if (threadIdx.x == 0) places[(*count)++] = {blockIdx.x, gridDim.x};
}

static void before_doorbell(hsa_kernel_dispatch_packet_t &packet) {
    if (packet.workgroup_size_x != threads) return;
    threads_launched += packet.grid_size_x;
    packet.grid_size_x = threads;
    static_cast<unsigned *>(packet.kernarg_address)[4] = 1; // the hidden block count
}

int main() {
    unsigned *count = device_zeros<unsigned>(1);
    uint2 *places = device_zeros<uint2>(3);
    locate<<<blocks, threads>>>(count, places);
    CHECK(fetch(count) == 3 && threads_launched == 1ull * blocks * threads);
    for (unsigned i = 0; i < 3; i++)
        CHECK(fetch(places + i).x == i * blocks_per_packet && fetch(places + i).y == blocks);
}
