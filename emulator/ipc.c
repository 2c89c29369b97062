/* Memory and signals shared between processes. The exporter moves the bytes into a file in
 * memory, and a handle tells the importer where under /proc that file is open. */
#include "emulator/backing.h"
#include "emulator/copy.h"
#include "emulator/scheduler.h"
#include "emulator/signals.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MEMORY_TAG = 0x6d43, SIGNAL_TAG = 0x7343 };

struct ipc_handle {
    uint16_t tag;
    uint8_t agent_index, pool_flags;
    uint32_t process, file, unused;
    uint64_t inode, size;
};
_Static_assert(sizeof(struct ipc_handle) == sizeof(hsa_amd_ipc_memory_t), "fixed by HSA");

static void write_handle(hsa_amd_ipc_memory_t *out, uint16_t tag, const struct allocation *shared) {
    struct stat status = {0};
    fstat(shared->file, &status);
    struct ipc_handle handle = {tag,
                                shared->pool->owner->index,
                                shared->pool->flags,
                                getpid(),
                                shared->file,
                                0,
                                status.st_ino,
                                shared->size};
    memcpy(out, &handle, sizeof handle);
}

/* The exporter's file, or -1. Only a file that the emulator made is ever opened. */
static int open_handle(const hsa_amd_ipc_memory_t *in, uint16_t tag, struct ipc_handle *handle) {
    char path[64], target[64] = "";
    struct stat status;
    memcpy(handle, in, sizeof *handle);
    snprintf(path, sizeof path, "/proc/%u/fd/%u", handle->process, handle->file);
    if (handle->tag != tag || readlink(path, target, sizeof target - 1) < 0 ||
        !strstr(target, "memfd:" BACKING_FILE_NAME) || stat(path, &status) != 0 ||
        status.st_ino != handle->inode)
        return -1;
    return open(path, O_RDWR | O_CLOEXEC);
}

static bool make_shareable(struct allocation *allocation) {
    scheduler_pause();
    copies_wait_until_idle();
    bool is_shareable = allocation->file >= 0 || allocation_move_into_file(allocation);
    scheduler_resume();
    return is_shareable;
}

hsa_status_t hsa_amd_ipc_memory_create(void *ptr, size_t len, hsa_amd_ipc_memory_t *handle) {
    ENTER();
    struct allocation *allocation = allocation_starting_at(ptr, ALLOCATION_POOL);
    REQUIRE(handle && allocation && allocation_is_vram(allocation), INVALID_ARGUMENT);
    REQUIRE(len == allocation_reported_size(allocation) || len == round_up(allocation->size, PAGE),
            INVALID_ARGUMENT);
    REQUIRE(make_shareable(allocation), OUT_OF_RESOURCES);
    write_handle(handle, MEMORY_TAG, allocation);
    return HSA_STATUS_SUCCESS;
}

static struct allocation *import(int file, const struct pool *pool, uint64_t size) {
    char *pages = backing_view_file(file, size);
    struct allocation *allocation =
        pages ? allocation_alias(ALLOCATION_IMPORTED, pool, pages, size) : NULL;
    if (pages && !allocation) munmap(pages, size);
    return allocation;
}

hsa_status_t hsa_amd_ipc_memory_attach(const hsa_amd_ipc_memory_t *in, size_t len,
                                       uint32_t num_agents, const hsa_agent_t *mapping_agents,
                                       void **mapped_ptr) {
    ENTER();
    agent_set allowed;
    struct ipc_handle handle;
    REQUIRE(in && len && mapped_ptr && (mapping_agents || !num_agents), INVALID_ARGUMENT);
    REQUIRE(agent_set_from(mapping_agents, num_agents, &allowed), INVALID_AGENT);
    int file = open_handle(in, MEMORY_TAG, &handle);
    REQUIRE(file >= 0, INVALID_ARGUMENT);
    bool has_gpu = handle.agent_index > 0 && handle.agent_index < agent_count;
    const struct pool *pool =
        has_gpu ? pool_with_flags(&agents[handle.agent_index], handle.pool_flags) : NULL;
    bool is_valid = pool && round_up(len, PAGE) == round_up(handle.size, PAGE);
    struct allocation *allocation = is_valid ? import(file, pool, handle.size) : NULL;
    close(file);
    REQUIRE(is_valid, INVALID_ARGUMENT);
    REQUIRE(allocation, OUT_OF_RESOURCES);
    allocation->readers = allocation->writers = num_agents ? allowed & all_gpus() : all_gpus();
    *mapped_ptr = as_pointer(allocation->base);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_ipc_memory_detach(void *mapped_ptr) {
    ENTER();
    struct allocation *allocation = allocation_starting_at(mapped_ptr, ALLOCATION_IMPORTED);
    REQUIRE(allocation, INVALID_ARGUMENT);
    allocation_destroy(allocation);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_ipc_signal_create(hsa_signal_t signal, hsa_amd_ipc_signal_t *handle) {
    ENTER();
    const struct signal *found = signal_find(signal);
    REQUIRE(found, INVALID_SIGNAL);
    REQUIRE(handle && found->shared_pages, INVALID_ARGUMENT);
    write_handle(handle, SIGNAL_TAG, found->shared_pages);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_ipc_signal_attach(const hsa_amd_ipc_signal_t *in, hsa_signal_t *signal) {
    ENTER();
    struct ipc_handle handle;
    REQUIRE(in && signal, INVALID_ARGUMENT);
    int file = open_handle(in, SIGNAL_TAG, &handle);
    REQUIRE(file >= 0, INVALID_ARGUMENT);
    signal->handle = (uintptr_t)signal_create_shared(file);
    REQUIRE(signal->handle, OUT_OF_RESOURCES);
    return HSA_STATUS_SUCCESS;
}
