/* What the tests of the HSA layer share: a started HSA with two GPUs, and a way to run each
 * scenario in a process of its own and judge how that ends. */
#pragma once

#include "emulator/rocr.h"
#include "support/device_abi.h"
#include "support/file.h"
#include "tests/harness/check.h"

#include <signal.h>

#define OK(call) CHECK((call) == HSA_STATUS_SUCCESS)
#define FAILS(call, error) CHECK((int)(call) == HSA_STATUS_ERROR_##error)

struct scenario {
    const char *name;
    void (*run)(void);
    const char *says;     /* parts of standard error in order, split by '*'; NULL for silence */
    int signal;           /* that must end the process; 0 for a normal exit */
    const char *variable; /* NAME=VALUE for the environment */
    bool is_bare;         /* HSA is not started for it */
};

#define WORKS(function, ...) {#function, function, .signal = 0, __VA_ARGS__}
#define SAYS(function, text, ...) {#function, function, text, .signal = 0, __VA_ARGS__}
#define ABORTS(function, text, ...) {#function, function, text, .signal = SIGABRT, __VA_ARGS__}

/* Runs each on every GPU in $GPUS. Returns the exit status. */
int run_scenarios(const struct scenario *scenarios, size_t count);

enum { FINE = 2, KERNARG = 3, COARSE = 4 };

extern const char *gpu_name;
extern hsa_agent_t cpu, gpu, peer;
extern hsa_queue_t *queue;
extern hsa_executable_t kernels; /* loaded for `gpu` */

/* Finds the agents, and no more. */
void start_hsa(void);
hsa_amd_memory_pool_t pool_of(hsa_agent_t agent, uint32_t flags);
void *allocate(hsa_agent_t owner, uint32_t flags, size_t size);
uint32_t *device_words(size_t count);
/* Zeroed, fine-grained, and visible to both GPUs. */
uint32_t *host_words(size_t count);
uint32_t word_at(const uint32_t *device_address);

hsa_signal_t new_signal(hsa_signal_value_t value);
void wait_for_zero(hsa_signal_t signal);
/* Gives work 30 ms to do what it should not, and returns whether the signal is still not 0. */
bool stays_pending(hsa_signal_t signal);
void wait_for_word(const uint32_t *host_word, uint32_t value);

struct bytes code_object(const char *name);
hsa_status_t load(hsa_agent_t agent, struct bytes file, hsa_executable_t *executable);
/* Makes a new `kernels` from the file, and a new `queue`. */
void use_kernels(struct bytes file);
hsa_executable_symbol_t symbol_of(hsa_executable_t executable, hsa_agent_t agent, const char *name);
uint64_t kernel_object(hsa_executable_t executable, hsa_agent_t agent, const char *name);

struct kernargs {
    uint32_t *a, *b, n;
    struct hidden_arguments hidden;
};

typedef hsa_kernel_dispatch_packet_t packet;
#define KERNARGS(contents) ((struct kernargs *)(contents).kernarg_address)

uint16_t header(hsa_packet_type_t type, bool barrier, hsa_fence_scope_t acquire,
                hsa_fence_scope_t release);
/* Valid packets with the barrier bit, system fences and a new completion signal. */
packet launch(const char *kernel, unsigned blocks, unsigned threads, uint32_t *a, uint32_t *b,
              uint32_t n);
packet barrier(hsa_signal_t dependency);
hsa_queue_t *new_queue(hsa_agent_t agent, hsa_queue_type32_t type);
/* Writes the packet and returns its index, without ringing the doorbell. */
uint64_t publish(hsa_queue_t *to, packet contents);
hsa_signal_t submit_to(hsa_queue_t *to, packet contents);
hsa_signal_t submit(packet contents);
void run(packet contents);

/* Sleeps until a hook is called. The status is 0 for the system event handler. */
struct failure {
    int status;
    hsa_amd_gpu_memory_fault_info_t fault;
    bool on_other_thread;
};
struct failure wait_for_failure(void);
void hook_page_faults(void);
bool has_failed(void);
void expect_page_fault(packet faulty);
