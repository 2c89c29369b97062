/* The virtual memory API: mappings, their rights, and handles as files. */
#include "tests/emulator/rig.h"

#include <dlfcn.h>

/* Each of these takes only integers and pointers, which are passed alike. */
typedef hsa_status_t integer_function(uint64_t, uint64_t, uint64_t, uint64_t, uint64_t);

static hsa_status_t vmem(const char *name, const uint64_t a[5]) {
    return ((integer_function *)dlsym(RTLD_DEFAULT, name))(a[0], a[1], a[2], a[3], a[4]);
}

#define VMEM(name, ...) vmem("hsa_amd_vmem_" #name, (uint64_t[5]){__VA_ARGS__})
#define ADDRESS(pointer) ((uintptr_t)(pointer))

enum { PIECE = 1 << 16, PIECE_WORDS = PIECE / 4 };

static void copy_by_engine(void *to, const void *from, size_t size) {
    hsa_signal_t done = new_signal(1);
    OK(hsa_amd_memory_async_copy(to, gpu, from, gpu, size, 0, NULL, done));
    wait_for_zero(done);
}

static void virtual_memory_maps_and_protects(void) {
    uint32_t *range, *seen = host_words(3);
    uint64_t first, second;
    OK(VMEM(address_reserve, ADDRESS(&range), 3 * PIECE));
    OK(VMEM(handle_create, pool_of(gpu, COARSE).handle, PIECE, 1, 0, ADDRESS(&first)));
    OK(VMEM(handle_create, pool_of(gpu, COARSE).handle, PIECE, 1, 0, ADDRESS(&second)));
    for (int i = 0; i < 3; i++)
        OK(VMEM(map, ADDRESS(range) + i * PIECE, PIECE, 0, i == 1 ? second : first));
    OK(VMEM(handle_release, second));
    OK(VMEM(set_access, ADDRESS(range), 2 * PIECE, ADDRESS((&(struct access_request){3, gpu})), 1));
    OK(VMEM(set_access, ADDRESS(range) + 2 * PIECE, PIECE,
            ADDRESS((&(struct access_request){1, gpu})), 1));
    run(launch("fill", 1, 64, range + PIECE_WORDS - 32, NULL, 0));
    copy_by_engine(seen, range + PIECE_WORDS - 1, 8);
    copy_by_engine(seen + 2, range + 3 * PIECE_WORDS - 1, 4);
    CHECK(seen[0] == 31 && seen[1] == 32 && seen[2] == 31);
    FAILS(VMEM(address_free, ADDRESS(range), 3 * PIECE), RESOURCE_FREE);

    hook_page_faults();
    submit(launch("set", 1, 1, range + 2 * PIECE_WORDS + 8, NULL, 1));
    CHECK(wait_for_failure().fault.fault_reason_mask == HSA_AMD_MEMORY_FAULT_READ_ONLY);
    OK(VMEM(unmap, ADDRESS(range), 3 * PIECE));
    FAILS(VMEM(handle_release, second), INVALID_ALLOCATION);
    OK(VMEM(address_free, ADDRESS(range), 3 * PIECE));
}

static void virtual_memory_handles_travel_as_files(void) {
    uint32_t *range, *words = host_words(2);
    uint64_t original, imported;
    int file;
    OK(VMEM(address_reserve, ADDRESS(&range), 2 * PIECE));
    OK(VMEM(handle_create, pool_of(peer, COARSE).handle, PIECE, 1, 0, ADDRESS(&original)));
    OK(VMEM(export_shareable_handle, ADDRESS(&file), original));
    OK(VMEM(import_shareable_handle, file, ADDRESS(&imported)));
    OK(VMEM(map, ADDRESS(range), PIECE, 0, original));
    OK(VMEM(map, ADDRESS(range) + PIECE, PIECE, 0, imported));
    OK(VMEM(set_access, ADDRESS(range), 2 * PIECE, ADDRESS((&(struct access_request){3, gpu})), 1));
    words[0] = 6;
    copy_by_engine(range, words, 4);
    copy_by_engine(words + 1, range + PIECE_WORDS, 4);
    CHECK(words[1] == 6);
}

static void blocking_copy_of_virtual_memory(void) {
    uint32_t *range;
    uint64_t handle;
    OK(VMEM(address_reserve, ADDRESS(&range), PIECE));
    OK(VMEM(handle_create, pool_of(gpu, COARSE).handle, PIECE, 1, 0, ADDRESS(&handle)));
    OK(VMEM(map, ADDRESS(range), PIECE, 0, handle));
    word_at(range);
}

static const struct scenario scenarios[] = {
    SAYS(virtual_memory_maps_and_protects, "not been allowed to write"),
    WORKS(virtual_memory_handles_travel_as_files),
    ABORTS(blocking_copy_of_virtual_memory, "a copy reads*a virtual mapping"),
};

int main(void) { return run_scenarios(scenarios, ARRAY_COUNT(scenarios)); }
