/* Pools, who may touch what, locking and IPC. */
#include "tests/emulator/rig.h"

#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void pool_lists_vary(void) {
    bool has_extended = pool_of(cpu, ROCR_POOL_EXTENDED_FINE).handle;
    CHECK(has_extended == (strcmp(gpu_name, "gfx942") == 0 || strcmp(gpu_name, "gfx1100") == 0));
    hsa_amd_memory_pool_access_t access;
    OK(hsa_amd_agent_memory_pool_get_info(cpu, pool_of(gpu, COARSE),
                                          HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS, &access));
    CHECK(access == HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED);
}

static void new_memory_is_junk(void) {
    CHECK(word_at(device_words(1)) != 0);
    CHECK(word_at(device_words(1 << 24) + (1 << 24) - 1) != 0);
    CHECK(*(uint32_t *)allocate(cpu, FINE, 4) != 0);
    uint32_t *result = host_words(1);
    run(launch("read_shared", 1, 1, result, NULL, 3));
    CHECK(*result != 0);
}

static void new_memory_is_zero_on_request(void) {
    CHECK(word_at(device_words(1)) == 0);
    CHECK(word_at(device_words(1 << 24) + (1 << 24) - 1) == 0);
    CHECK(*(uint32_t *)allocate(cpu, FINE, 4) == 0);
}

static void memory_follows_what_is_touched(void) {
    struct rusage before, after;
    getrusage(RUSAGE_SELF, &before);
    uint32_t *huge = device_words(1 << 30), *last = huge + (1 << 30) - 64;
    run(launch("fill", 1, 64, last, NULL, 5));
    CHECK(word_at(last + 63) == 68 && word_at(huge + 63) != 68);
    getrusage(RUSAGE_SELF, &after);
    CHECK(after.ru_maxrss - before.ru_maxrss < 64 << 10);
}

static void vram_runs_out(void) {
    void *memory, *first = allocate(gpu, COARSE, 40 << 20);
    FAILS(hsa_amd_memory_pool_allocate(pool_of(gpu, COARSE), 40 << 20, 0, &memory),
          OUT_OF_RESOURCES);
    OK(hsa_amd_memory_pool_free(first));
    FAILS(hsa_amd_memory_pool_free(first), INVALID_ALLOCATION);
    for (int i = 0; i < 3000; i++)
        OK(hsa_amd_memory_pool_free(allocate(gpu, COARSE, i % 100 ? 4096 : 40 << 20)));
}

static void host_touches_vram(void) { *(volatile uint32_t *)(device_words(8) + 1) = 1; }

static void expect_unwritable(uint32_t *address) {
    expect_page_fault(launch("set", 1, 1, address, NULL, 1));
}

static void host_pool_is_not_visible_by_default(void) {
    expect_unwritable(allocate(cpu, KERNARG, 4));
}
static void pageable_memory_is_not_visible(void) { expect_unwritable(&(uint32_t){0}); }

static void access_list_replaces_the_last(void) {
    uint32_t *word = allocate(peer, COARSE, 4);
    OK(hsa_amd_agents_allow_access(1, &gpu, NULL, word));
    run(launch("set", 1, 1, word, NULL, 8));
    CHECK(word_at(word) == 8);
    OK(hsa_amd_agents_allow_access(1, &peer, NULL, word));
    expect_unwritable(word);
}

static void locked_memory_has_another_address(void) {
    static uint32_t words[64];
    uint32_t *alias;
    OK(hsa_amd_memory_lock(words, sizeof words, NULL, 0, (void **)&alias));
    run(launch("fill", 1, 64, alias, NULL, 1));
    CHECK(alias != words && words[63] == 64);
    hsa_amd_pointer_info_t info = {.size = sizeof info};
    OK(hsa_amd_pointer_info(words + 5, &info, NULL, NULL, NULL));
    CHECK(info.type == HSA_EXT_POINTER_TYPE_LOCKED && info.agentBaseAddress == alias &&
          info.hostBaseAddress == words);
    expect_unwritable(words);
    OK(hsa_amd_memory_unlock(words));
    CHECK(hsa_amd_memory_unlock(words) == HSA_STATUS_ERROR);
}

static void pointer_info_describes(void) {
    uint32_t *words = device_words(100), count;
    hsa_agent_t *visitors;
    hsa_amd_pointer_info_t info = {.size = sizeof info};
    OK(hsa_amd_pointer_info_set_userdata(words, &count));
    OK(hsa_amd_pointer_info(words + 99, &info, malloc, &count, &visitors));
    CHECK(info.type == HSA_EXT_POINTER_TYPE_HSA && info.agentBaseAddress == words &&
          info.sizeInBytes == 400);
    CHECK(info.userData == &count && info.agentOwner.handle == gpu.handle &&
          info.global_flags == COARSE);
    CHECK(count == 1 && visitors[0].handle == gpu.handle);
    free(visitors);
    OK(hsa_amd_pointer_info(words + 100, &info, NULL, NULL, NULL));
    CHECK(info.type == HSA_EXT_POINTER_TYPE_UNKNOWN);
}

static void memory_freed_in_use(void) {
    uint32_t *flag = host_words(1), *state = host_words(1);
    submit(launch("wait_for", 1, 1, flag, state, 1));
    wait_for_word(state, 1);
    hsa_amd_memory_pool_free(state);
}

struct shared_handles {
    hsa_amd_ipc_memory_t memory;
    hsa_amd_ipc_signal_t signal;
};

static void import_and_answer(int channel) {
    struct shared_handles handles;
    uint32_t *words;
    hsa_signal_t done;
    CHECK(read(channel, &handles, sizeof handles) == sizeof handles);
    start_hsa();
    OK(hsa_amd_ipc_memory_attach(&handles.memory, 8, 1, &gpu, (void **)&words));
    OK(hsa_amd_ipc_signal_attach(&handles.signal, &done));
    OK(hsa_memory_copy(words + 1, &(uint32_t){word_at(words) + 1}, 4));
    OK(hsa_amd_ipc_memory_detach(words));
    handles.memory.handle[4]++;
    FAILS(hsa_amd_ipc_memory_attach(&handles.memory, 8, 1, &gpu, (void **)&words),
          INVALID_ARGUMENT);
    hsa_signal_store_screlease(done, 0);
    exit(0);
}

static void processes_share_memory_and_signals(void) {
    int channel[2], status;
    CHECK(pipe(channel) == 0);
    if (fork() == 0) import_and_answer(channel[0]);
    start_hsa();
    struct shared_handles handles;
    hsa_signal_t done;
    uint32_t *words = device_words(2);
    OK(hsa_memory_copy(words, &(uint32_t){41}, 4));
    OK(hsa_amd_signal_create(1, 0, NULL, HSA_AMD_SIGNAL_IPC, &done));
    OK(hsa_amd_ipc_memory_create(words, 8, &handles.memory));
    OK(hsa_amd_ipc_signal_create(done, &handles.signal));
    CHECK(write(channel[1], &handles, sizeof handles) == sizeof handles);
    wait_for_zero(submit_to(new_queue(gpu, HSA_QUEUE_TYPE_MULTI), barrier(done)));
    CHECK(word_at(words + 1) == 42 && wait(&status) > 0 && status == 0);
    OK(hsa_amd_memory_pool_free(words));
    OK(hsa_signal_destroy(done));
}

static const struct scenario scenarios[] = {
    WORKS(pool_lists_vary),
    WORKS(new_memory_is_junk),
    WORKS(new_memory_is_zero_on_request, .variable = "CARMINE_EMULATE_FILL=zero"),
    WORKS(memory_follows_what_is_touched),
    WORKS(vram_runs_out, .variable = "CARMINE_EMULATE_MEMORY=64"),
    {"host_touches_vram", host_touches_vram,
     "the host touched device memory*4 bytes inside the 32-byte device allocation",
     .signal = SIGSEGV},
    SAYS(host_pool_is_not_visible_by_default, "forbidden global write*not been allowed to access"),
    SAYS(pageable_memory_is_not_visible, "ordinary host memory"),
    SAYS(access_list_replaces_the_last, "forbidden global write*device allocation"),
    SAYS(locked_memory_has_another_address, "the host's address of locked memory"),
    WORKS(pointer_info_describes),
    ABORTS(memory_freed_in_use, "freed while a kernel or copy uses them"),
    WORKS(processes_share_memory_and_signals, .is_bare = true),
};

int main(void) { return run_scenarios(scenarios, ARRAY_COUNT(scenarios)); }
