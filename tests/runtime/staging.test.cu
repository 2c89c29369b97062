// Pageable memory passes through a bounded amount of pinned memory, however far the GPU lags.
// RUN: CARMINE_TARGETS=gfx1030 nvcc -w %s -Xlinker --export-dynamic-symbol=dlsym -o staging
// RUN: CARMINE_EMULATE=gfx1030 ./staging
#include "../conformance/runtime/parts/report.h"
#include "../harness/check.h"
#include "parts/real_dlsym.h"

#include <string.h>
#include <unistd.h>

static int (*allocate)(size_t pool, size_t size, unsigned flags, void **memory);
static size_t allocated;

static int count_bytes(size_t pool, size_t size, unsigned flags, void **memory) {
    allocated += size;
    return allocate(pool, size, flags, memory);
}

extern "C" void *dlsym(void *library, const char *name) noexcept {
    void *found = real_dlsym(library, name);
    if (strcmp(name, "hsa_amd_memory_pool_allocate") != 0) return found;
    return allocate = decltype(allocate)(found), reinterpret_cast<void *>(count_bytes);
}

int main() {
    constexpr size_t mib = 1 << 20, rows = 32, gap = 256;
    char *pageable = static_cast<char *>(calloc(rows, mib)), *device;
    MUST(cudaMalloc(&device, rows * (mib + gap)));
    CHECK(allocated >= rows * mib);
    allocated = 0;
    // A copy engine takes the first, and a kernel the second.
    for (size_t pitch : {mib, mib + gap}) {
        const char last = ++pageable[rows * mib - 1];
        MUST(cudaLaunchHostFunc(nullptr, [](void *) { usleep(200000); }, nullptr));
        MUST(cudaMemcpy2D(device, pitch, pageable, mib, mib, rows, cudaMemcpyHostToDevice));
        CHECK(fetch(device + (rows - 1) * pitch + mib - 1) == last && allocated < 21 * mib);
    }
}
