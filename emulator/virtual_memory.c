/* ROCr's virtual memory API. Physical memory is a file in memory. A reservation has a twin range
 * of the same size where the bytes are mapped, so that neighbouring mappings stay contiguous. */
#include "emulator/allocation.h"
#include "emulator/backing.h"
#include "emulator/handle.h"
#include "emulator/settings.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Junk beyond this would make a large handle cost memory that the program never touches. */
enum { JUNK_LIMIT = 4 << 20 };
enum { MEMORY_PINNED = 1, MAY_READ = 1, MAY_WRITE = 2 };

struct physical {
    const struct pool *pool;
    uint64_t size;
    int file, type;
    unsigned handles, mappings;
};

struct reservation {
    uint64_t base, size;
    char *twin;
    struct reservation *next;
};

static struct reservation *reservations;

#define ENTER_VIRTUAL()                                                                            \
    ENTER();                                                                                       \
    if (settings.old_rocr) return HSA_STATUS_ERROR

static struct reservation **find_reservation(uint64_t address, uint64_t size) {
    for (struct reservation **link = &reservations; *link; link = &(*link)->next) {
        uint64_t offset = address - (*link)->base;
        if (offset < (*link)->size && size <= (*link)->size - offset) return link;
    }
    return NULL;
}

static char *reserve_aligned(uint64_t size, uint64_t wish, uint64_t alignment) {
    if (wish && wish % alignment == 0 && backing_reserve_at(as_pointer(wish), size))
        return as_pointer(wish);
    char *loose = size + alignment > size ? backing_reserve(size + alignment) : NULL;
    if (!loose) return NULL;
    char *base = as_pointer(round_up((uintptr_t)loose, alignment));
    if (base > loose) munmap(loose, base - loose);
    munmap(base + size, loose + alignment - base);
    return base;
}

NEWER_API(hsa_amd_vmem_address_reserve_align, void **va, size_t size, uint64_t address,
          uint64_t alignment, uint64_t flags) {
    ENTER_VIRTUAL();
    REQUIRE(va && size && size % PAGE == 0 && !flags, INVALID_ARGUMENT);
    REQUIRE((alignment & (alignment - 1)) == 0, INVALID_ARGUMENT);
    char *base = reserve_aligned(size, address, alignment > PAGE ? alignment : PAGE);
    char *twin = base ? backing_reserve(size) : NULL;
    if (base && !twin) munmap(base, size);
    REQUIRE(twin, OUT_OF_RESOURCES);
    struct reservation *reservation = must_allocate(sizeof *reservation);
    *reservation = (struct reservation){(uintptr_t)base, size, twin, reservations};
    reservations = reservation;
    *va = base;
    return HSA_STATUS_SUCCESS;
}

NEWER_API(hsa_amd_vmem_address_reserve, void **va, size_t size, uint64_t address, uint64_t flags) {
    return newer_hsa_amd_vmem_address_reserve_align(va, size, address, 0, flags);
}

static void release_reservation(struct reservation **link) {
    struct reservation *reservation = *link;
    *link = reservation->next;
    munmap(as_pointer(reservation->base), reservation->size);
    munmap(reservation->twin, reservation->size);
    free(reservation);
}

NEWER_API(hsa_amd_vmem_address_free, void *va, size_t size) {
    ENTER_VIRTUAL();
    struct reservation **link = find_reservation((uintptr_t)va, 0);
    REQUIRE(link && (*link)->base == (uintptr_t)va, INVALID_ALLOCATION);
    REQUIRE((*link)->size == size, INVALID_ARGUMENT);
    REQUIRE(!allocation_overlapping((uintptr_t)va, size), RESOURCE_FREE);
    release_reservation(link);
    return HSA_STATUS_SUCCESS;
}

/* Takes the file. */
static hsa_status_t create_physical(struct physical physical, uint64_t *handle) {
    REQUIRE(physical.file >= 0, OUT_OF_RESOURCES);
    if (!pool_take(physical.pool, physical.size)) {
        close(physical.file);
        return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
    }
    struct physical *copy = must_allocate(sizeof *copy);
    *copy = physical;
    copy->handles = 1;
    *handle = handle_add(HANDLE_PHYSICAL, copy);
    return HSA_STATUS_SUCCESS;
}

static void destroy_physical(struct physical *physical) {
    handle_remove(HANDLE_PHYSICAL, physical);
    pool_give_back(physical->pool, physical->size);
    close(physical->file);
    free(physical);
}

static struct physical *find_physical(uint64_t handle) {
    struct physical *physical = handle_find(HANDLE_PHYSICAL, handle);
    return physical && physical->handles ? physical : NULL;
}

static int create_junk_file(uint64_t size) {
    int file = backing_create_file(NULL, size);
    if (settings.zeroes_memory) return file;
    size_t junk_size = lesser(size, JUNK_LIMIT);
    void *start = file < 0 ? MAP_FAILED : mmap(NULL, junk_size, PROT_WRITE, MAP_SHARED, file, 0);
    if (start != MAP_FAILED) {
        backing_fill_with_junk(start, junk_size);
        munmap(start, junk_size);
    }
    return file;
}

NEWER_API(hsa_amd_vmem_handle_create, hsa_amd_memory_pool_t memory_pool, size_t size, int type,
          uint64_t flags, uint64_t *handle) {
    ENTER_VIRTUAL();
    const struct pool *pool = pool_find(memory_pool.handle);
    REQUIRE(pool && pool->segment == HSA_AMD_SEGMENT_GLOBAL, INVALID_ARGUMENT);
    REQUIRE(handle && size && size % PAGE == 0 && !flags, INVALID_ARGUMENT);
    return create_physical(
        (struct physical){.pool = pool, .size = size, .file = create_junk_file(size), .type = type},
        handle);
}

NEWER_API(hsa_amd_vmem_handle_release, uint64_t handle) {
    ENTER_VIRTUAL();
    struct physical *physical = find_physical(handle);
    REQUIRE(physical, INVALID_ALLOCATION);
    if (--physical->handles == 0 && !physical->mappings) destroy_physical(physical);
    return HSA_STATUS_SUCCESS;
}

void allocations_forget_reservations(void) {
    while (reservations) release_reservation(&reservations);
    for (struct physical *each; (each = handle_any(HANDLE_PHYSICAL));) destroy_physical(each);
}

NEWER_API(hsa_amd_vmem_map, void *va, size_t size, size_t in_offset, uint64_t handle,
          uint64_t flags) {
    ENTER_VIRTUAL();
    const uint64_t base = (uintptr_t)va;
    struct physical *physical = find_physical(handle);
    struct reservation **link = find_reservation(base, size);
    REQUIRE(physical && link && size && !flags, INVALID_ARGUMENT);
    REQUIRE((base | size | in_offset) % PAGE == 0, INVALID_ARGUMENT);
    REQUIRE(in_offset <= physical->size && size <= physical->size - in_offset, INVALID_ARGUMENT);
    REQUIRE(!allocation_overlapping(base, size), INVALID_ARGUMENT);
    char *bytes = (*link)->twin + (base - (*link)->base);
    REQUIRE(backing_map_file(bytes, size, physical->file, in_offset, PROT_READ | PROT_WRITE) &&
                backing_map_file(va, size, physical->file, in_offset, PROT_NONE),
            OUT_OF_RESOURCES);
    allocation_at(base, physical->pool, bytes, size)->physical = physical;
    physical->mappings++;
    return HSA_STATUS_SUCCESS;
}

static struct allocation *mapping_at(uint64_t address) {
    return allocation_starting_at(as_pointer(address), ALLOCATION_VIRTUAL);
}

static bool is_whole_mappings(uint64_t base, uint64_t size) {
    uint64_t covered = 0;
    for (const struct allocation *each; covered < size && (each = mapping_at(base + covered));)
        covered += each->size;
    return size && covered == size;
}

NEWER_API(hsa_amd_vmem_unmap, void *va, size_t size) {
    ENTER_VIRTUAL();
    REQUIRE(mapping_at((uintptr_t)va), INVALID_ALLOCATION);
    REQUIRE(is_whole_mappings((uintptr_t)va, size), INVALID_ARGUMENT);
    for (uint64_t at = (uintptr_t)va; at < (uintptr_t)va + size;) {
        const struct allocation was = *mapping_at(at);
        if (allocation_destroy(mapping_at(at))) {
            backing_discard(was.host, was.size);
            backing_discard(as_pointer(at), was.size);
            if (--was.physical->mappings == 0 && !was.physical->handles)
                destroy_physical(was.physical);
        }
        at += was.size;
    }
    return HSA_STATUS_SUCCESS;
}

static void grant(struct allocation *mapping, const struct agent *agent, uint32_t permissions) {
    const agent_set bit = agent_bit(agent);
    mapping->readers = (mapping->readers & ~bit) | (permissions & MAY_READ ? bit : 0);
    mapping->writers = (mapping->writers & ~bit) | (permissions & MAY_WRITE ? bit : 0);
    if (agent == CPU_AGENT && !allocation_is_vram(mapping))
        mprotect(as_pointer(mapping->base), mapping->size,
                 (permissions & MAY_READ ? PROT_READ : 0) |
                     (permissions & MAY_WRITE ? PROT_WRITE : 0));
}

NEWER_API(hsa_amd_vmem_set_access, void *va, size_t size, const struct access_request *requests,
          size_t count) {
    ENTER_VIRTUAL();
    REQUIRE(requests && count, INVALID_ARGUMENT);
    REQUIRE(is_whole_mappings((uintptr_t)va, size), INVALID_ALLOCATION);
    for (size_t i = 0; i < count; i++) REQUIRE(agent_find(requests[i].agent), INVALID_AGENT);
    for (uint64_t at = (uintptr_t)va; at < (uintptr_t)va + size; at += mapping_at(at)->size)
        for (size_t i = 0; i < count; i++)
            grant(mapping_at(at), agent_find(requests[i].agent), requests[i].permissions);
    return HSA_STATUS_SUCCESS;
}

NEWER_API(hsa_amd_vmem_get_access, void *va, uint32_t *permissions, hsa_agent_t handle) {
    ENTER_VIRTUAL();
    const struct allocation *mapping = allocation_find((uintptr_t)va);
    const struct agent *agent = agent_find(handle);
    REQUIRE(permissions, INVALID_ARGUMENT);
    REQUIRE(mapping && mapping->physical, INVALID_ALLOCATION);
    REQUIRE(agent, INVALID_AGENT);
    *permissions = (mapping->readers & agent_bit(agent) ? MAY_READ : 0) |
                   (mapping->writers & agent_bit(agent) ? MAY_WRITE : 0);
    return HSA_STATUS_SUCCESS;
}

NEWER_API(hsa_amd_vmem_retain_alloc_handle, uint64_t *handle, void *address) {
    ENTER_VIRTUAL();
    const struct allocation *mapping = allocation_find((uintptr_t)address);
    REQUIRE(handle, INVALID_ARGUMENT);
    REQUIRE(mapping && mapping->physical, INVALID_ALLOCATION);
    mapping->physical->handles++;
    *handle = (uintptr_t)mapping->physical;
    return HSA_STATUS_SUCCESS;
}

NEWER_API(hsa_amd_vmem_get_alloc_properties_from_handle, uint64_t handle,
          hsa_amd_memory_pool_t *pool, int *type) {
    ENTER_VIRTUAL();
    const struct physical *physical = find_physical(handle);
    REQUIRE(pool && type, INVALID_ARGUMENT);
    REQUIRE(physical, INVALID_ALLOCATION);
    pool->handle = (uintptr_t)physical->pool;
    *type = physical->type;
    return HSA_STATUS_SUCCESS;
}

/* The file's position, which every copy of the descriptor shares, carries the owner's index. */
NEWER_API(hsa_amd_vmem_export_shareable_handle, int *file, uint64_t handle, uint64_t flags) {
    ENTER_VIRTUAL();
    const struct physical *physical = find_physical(handle);
    REQUIRE(file && !flags, INVALID_ARGUMENT);
    REQUIRE(physical, INVALID_ALLOCATION);
    lseek(physical->file, physical->pool->owner->index, SEEK_SET);
    *file = fcntl(physical->file, F_DUPFD_CLOEXEC, 0);
    REQUIRE(*file >= 0, OUT_OF_RESOURCES);
    return HSA_STATUS_SUCCESS;
}

NEWER_API(hsa_amd_vmem_import_shareable_handle, int file, uint64_t *handle) {
    ENTER_VIRTUAL();
    struct stat status;
    off_t owner = lseek(file, 0, SEEK_CUR);
    REQUIRE(handle && fcntl(file, F_GET_SEALS) >= 0 && fstat(file, &status) == 0, INVALID_ARGUMENT);
    REQUIRE(owner >= 0 && owner < agent_count && status.st_size, INVALID_ARGUMENT);
    return create_physical((struct physical){.pool = &agents[owner].pools[0],
                                             .size = status.st_size,
                                             .file = fcntl(file, F_DUPFD_CLOEXEC, 0),
                                             .type = MEMORY_PINNED},
                           handle);
}
