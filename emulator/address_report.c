/* Puts a bad address into words: the allocation that it lies in or near. */
#include "emulator/allocation.h"
#include "emulator/backing.h"
#include "emulator/sanitizer/sanitizer.h"

#include <inttypes.h>
#include <signal.h>

enum { NEAR = 64 << 20 };

struct search {
    uint64_t address, distance;
    const struct allocation *nearest, *locked;
};

static void consider(void *item, void *data) {
    const struct allocation *allocation = item;
    struct search *search = data;
    uint64_t address = search->address, end = allocation->base + allocation->size;
    if (allocation->kind == ALLOCATION_LOCKED && !allocation->is_freed &&
        address - (uintptr_t)allocation->host < allocation->size)
        search->locked = allocation;
    uint64_t distance = address < allocation->base ? allocation->base - address
                        : address >= end           ? address - end + 1
                                                   : 0;
    if (distance >= search->distance) return;
    search->distance = distance;
    search->nearest = allocation;
}

void allocation_describe(FILE *stream, const struct allocation *allocation) {
    static const char *const nouns[] = {
        [ALLOCATION_POOL] = "allocation",
        [ALLOCATION_INTERNAL] = "block of signals or queues",
        [ALLOCATION_CODE] = "code object",
        [ALLOCATION_LOCKED] = "registered range",
        [ALLOCATION_IMPORTED] = "allocation of another process",
        [ALLOCATION_VIRTUAL] = "mapping",
    };
    fprintf(stream, "the %s%" PRIu64 "-byte %s %s [%#" PRIx64 ", %#" PRIx64 ")",
            allocation->is_freed ? "freed " : "", allocation->size,
            allocation_is_vram(allocation) ? "device" : "host", nouns[allocation->kind],
            allocation->base, allocation->base + allocation->size);
}

static void describe_nearest(FILE *stream, uint64_t address, const struct allocation *nearest) {
    uint64_t end = nearest->base + nearest->size;
    if (address < nearest->base)
        fprintf(stream, "%" PRIu64 " bytes before ", nearest->base - address);
    else if (address >= end)
        fprintf(stream, "%" PRIu64 " bytes after ", address - end);
    else
        fprintf(stream, "%" PRIu64 " bytes inside ", address - nearest->base);
    allocation_describe(stream, nearest);
    fputc('\n', stream);
    sanitizer_describe_origin(stream, nearest);
}

void allocation_describe_address(FILE *stream, uint64_t address) {
    struct search search = {.address = address, .distance = NEAR};
    allocations_visit(consider, &search);
    fprintf(stream, "0x%" PRIx64 " is ", address);
    if (search.locked)
        fprintf(stream, "the host's address of locked memory; the GPU's is %#" PRIx64 "\n",
                search.locked->base + (address - (uintptr_t)search.locked->host));
    else if (address < 1 << 20)
        fputs("a null pointer, or near one\n", stream);
    else if (search.distance > PAGE && backing_is_readable(as_pointer(address)))
        fputs("ordinary host memory, which a GPU cannot reach\n", stream);
    else if (search.nearest)
        describe_nearest(stream, address, search.nearest);
    else
        fputs("not near any allocation\n", stream);
}

static struct sigaction earlier_action;

/* The faulting thread holds no lock of the emulator's or of stdio's when the address is VRAM,
 * unless it passed one where an HSA function wants a host pointer. So the lock is only tried. */
static void explain_crash(int number, siginfo_t *info, void *context) {
    uint64_t address = (uintptr_t)info->si_addr;
    if (machine_try_lock()) {
        const struct allocation *allocation = allocation_overlapping(address, 1);
        if (allocation) {
            struct report report;
            report_begin(&report, "the host touched %s memory at %#" PRIx64,
                         allocation->is_freed ? "freed" : "device", address);
            allocation_describe_address(report.stream, address);
            report_end(&report);
        }
        machine_unlock();
    }
    if (earlier_action.sa_flags & SA_SIGINFO) {
        earlier_action.sa_sigaction(number, info, context);
    } else if (earlier_action.sa_handler != SIG_DFL && earlier_action.sa_handler != SIG_IGN) {
        earlier_action.sa_handler(number);
    } else {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void allocations_catch_host_access(void) {
    struct sigaction action = {.sa_sigaction = explain_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &action, &earlier_action);
}
