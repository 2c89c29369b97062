#include "tests/emulator/rig.h"

#include <pthread.h>
#include <semaphore.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

const char *gpu_name;
hsa_agent_t cpu, gpu, peer;
hsa_queue_t *queue;
hsa_executable_t kernels;

static struct arena arena;
static struct failure failure;
static sem_t failed;
static pthread_t main_thread;

static hsa_status_t note_agent(hsa_agent_t agent, void *count) {
    hsa_agent_t *const slots[] = {&cpu, &gpu, &peer};
    *slots[(*(int *)count)++] = agent;
    return HSA_STATUS_SUCCESS;
}

void start_hsa(void) {
    OK(hsa_init());
    OK(hsa_iterate_agents(note_agent, &(int){0}));
}

struct pool_search {
    uint32_t flags;
    hsa_amd_memory_pool_t found;
};

static hsa_status_t match_pool(hsa_amd_memory_pool_t pool, void *data) {
    struct pool_search *search = data;
    uint32_t flags;
    OK(hsa_amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, &flags));
    if (flags == search->flags) search->found = pool;
    return HSA_STATUS_SUCCESS;
}

hsa_amd_memory_pool_t pool_of(hsa_agent_t agent, uint32_t flags) {
    struct pool_search search = {.flags = flags};
    OK(hsa_amd_agent_iterate_memory_pools(agent, match_pool, &search));
    return search.found;
}

void *allocate(hsa_agent_t owner, uint32_t flags, size_t size) {
    void *memory;
    OK(hsa_amd_memory_pool_allocate(pool_of(owner, flags), size, 0, &memory));
    return memory;
}

static void *visible(uint32_t flags, size_t size) {
    void *memory = allocate(cpu, flags, size);
    OK(hsa_amd_agents_allow_access(2, (hsa_agent_t[]){gpu, peer}, NULL, memory));
    return memset(memory, 0, size);
}

uint32_t *device_words(size_t count) { return allocate(gpu, COARSE, count * 4); }

uint32_t *host_words(size_t count) { return visible(FINE, count * 4); }

uint32_t word_at(const uint32_t *device_address) {
    uint32_t word;
    OK(hsa_memory_copy(&word, device_address, sizeof word));
    return word;
}

hsa_signal_t new_signal(hsa_signal_value_t value) {
    hsa_signal_t signal;
    OK(hsa_signal_create(value, 0, NULL, &signal));
    return signal;
}

static hsa_signal_value_t wait_ticks(hsa_signal_t signal, uint64_t ticks) {
    return hsa_signal_wait_scacquire(signal, HSA_SIGNAL_CONDITION_EQ, 0, ticks,
                                     HSA_WAIT_STATE_BLOCKED);
}

void wait_for_zero(hsa_signal_t signal) { CHECK(wait_ticks(signal, UINT64_MAX) == 0); }

bool stays_pending(hsa_signal_t signal) {
    uint64_t frequency;
    OK(hsa_system_get_info(HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY, &frequency));
    return wait_ticks(signal, frequency * 30 / 1000) != 0;
}

void wait_for_word(const uint32_t *host_word, uint32_t value) {
    while (__atomic_load_n(host_word, __ATOMIC_ACQUIRE) != value) usleep(200);
}

struct bytes code_object(const char *name) {
    struct bytes file;
    CHECK(file_read(&arena, arena_format(&arena, CODE_OBJECTS "/%s.co", name), &file));
    return file;
}

hsa_status_t load(hsa_agent_t agent, struct bytes file, hsa_executable_t *executable) {
    hsa_code_object_reader_t reader;
    if (!executable->handle)
        OK(hsa_executable_create_alt(HSA_PROFILE_FULL, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT,
                                     NULL, executable));
    OK(hsa_code_object_reader_create_from_memory(file.data, file.size, &reader));
    hsa_status_t status =
        hsa_executable_load_agent_code_object(*executable, agent, reader, NULL, NULL);
    OK(hsa_code_object_reader_destroy(reader));
    return status;
}

hsa_executable_symbol_t symbol_of(hsa_executable_t executable, hsa_agent_t agent,
                                  const char *name) {
    hsa_executable_symbol_t symbol;
    OK(hsa_executable_get_symbol_by_name(executable, name, &agent, &symbol));
    return symbol;
}

uint64_t kernel_object(hsa_executable_t executable, hsa_agent_t agent, const char *name) {
    uint64_t object;
    OK(hsa_executable_symbol_get_info(
        symbol_of(executable, agent, arena_format(&arena, "%s.kd", name)),
        HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, &object));
    return object;
}

uint16_t header(hsa_packet_type_t type, bool barrier, hsa_fence_scope_t acquire,
                hsa_fence_scope_t release) {
    return type | barrier << HSA_PACKET_HEADER_BARRIER |
           acquire << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
           release << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE;
}

packet launch(const char *kernel, unsigned blocks, unsigned threads, uint32_t *a, uint32_t *b,
              uint32_t n) {
    struct kernargs *kernargs = visible(KERNARG, 2 * sizeof *kernargs);
    *kernargs = (struct kernargs){
        a, b, n, {.block_count = {blocks, 1, 1}, .block_size = {threads, 1, 1}, .dimensions = 1}};
    packet result = {.header = header(HSA_PACKET_TYPE_KERNEL_DISPATCH, true, HSA_FENCE_SCOPE_SYSTEM,
                                      HSA_FENCE_SCOPE_SYSTEM),
                     .setup = 1,
                     .workgroup_size_x = threads,
                     .workgroup_size_y = 1,
                     .workgroup_size_z = 1,
                     .grid_size_x = blocks * threads,
                     .grid_size_y = 1,
                     .grid_size_z = 1,
                     .kernel_object = kernel_object(kernels, gpu, kernel),
                     .kernarg_address = kernargs,
                     .completion_signal = new_signal(1)};
    hsa_executable_symbol_t symbol = symbol_of(kernels, gpu, arena_format(&arena, "%s.kd", kernel));
    OK(hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE,
                                      &result.group_segment_size));
    OK(hsa_executable_symbol_get_info(symbol,
                                      HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE,
                                      &result.private_segment_size));
    return result;
}

packet barrier(hsa_signal_t dependency) {
    hsa_barrier_and_packet_t contents = {.header =
                                             header(HSA_PACKET_TYPE_BARRIER_AND, true,
                                                    HSA_FENCE_SCOPE_SYSTEM, HSA_FENCE_SCOPE_SYSTEM),
                                         .dep_signal[3] = dependency,
                                         .completion_signal = new_signal(1)};
    packet result;
    memcpy(&result, &contents, sizeof result);
    return result;
}

static void note_failure(struct failure what) {
    failure = what;
    failure.on_other_thread = !pthread_equal(pthread_self(), main_thread);
    sem_post(&failed);
}

static void on_queue_error(hsa_status_t status, hsa_queue_t *source, void *data) {
    (void)source, (void)data;
    note_failure((struct failure){.status = status});
}

static hsa_status_t on_page_fault(const hsa_amd_event_t *event, void *data) {
    (void)data;
    note_failure((struct failure){.fault = event->memory_fault});
    return HSA_STATUS_SUCCESS;
}

void hook_page_faults(void) { OK(hsa_amd_register_system_event_handler(on_page_fault, NULL)); }

bool has_failed(void) {
    int count = 0;
    sem_getvalue(&failed, &count);
    return count > 0;
}

struct failure wait_for_failure(void) {
    CHECK(sem_wait(&failed) == 0);
    return failure;
}

void expect_page_fault(packet faulty) {
    hook_page_faults();
    submit(faulty);
    CHECK(wait_for_failure().status == 0);
}

hsa_queue_t *new_queue(hsa_agent_t agent, hsa_queue_type32_t type) {
    hsa_queue_t *result;
    OK(hsa_queue_create(agent, 64, type, on_queue_error, NULL, UINT32_MAX, UINT32_MAX, &result));
    return result;
}

void use_kernels(struct bytes file) {
    kernels.handle = 0;
    OK(load(gpu, file, &kernels));
    OK(hsa_executable_freeze(kernels, NULL));
    queue = new_queue(gpu, HSA_QUEUE_TYPE_MULTI);
}

uint64_t publish(hsa_queue_t *to, packet contents) {
    uint64_t index = hsa_queue_add_write_index_relaxed(to, 1);
    uint32_t *slot = (uint32_t *)((packet *)to->base_address + (index & (to->size - 1)));
    memcpy(slot + 1, (char *)&contents + 4, sizeof contents - 4);
    __atomic_store_n(slot, contents.header | (uint32_t)contents.setup << 16, __ATOMIC_RELEASE);
    return index;
}

hsa_signal_t submit_to(hsa_queue_t *to, packet contents) {
    hsa_signal_store_screlease(to->doorbell_signal, publish(to, contents));
    return contents.completion_signal;
}

hsa_signal_t submit(packet contents) { return submit_to(queue, contents); }

void run(packet contents) { wait_for_zero(submit(contents)); }

static void play(const struct scenario *scenario, int errors) {
    dup2(errors, STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    alarm(60);
    setenv("CARMINE_EMULATE", arena_format(&arena, "%s,%s", gpu_name, gpu_name), 1);
    if (scenario->variable) putenv((char *)scenario->variable);
    main_thread = pthread_self();
    sem_init(&failed, 0, 0);
    if (!scenario->is_bare) {
        start_hsa();
        use_kernels(code_object(gpu_name));
    }
    scenario->run();
    exit(0);
}

static bool says(const char *text, const char *pattern) {
    if (!pattern) return !*text;
    char *parts = arena_copy(&arena, pattern, strlen(pattern));
    for (const char *part; text && (part = strsep(&parts, "*"));) text = strstr(text, part);
    return text;
}

static bool passes(const struct scenario *scenario) {
    int errors = memfd_create("errors", 0), status;
    pid_t child = fork();
    CHECK(errors >= 0 && child >= 0);
    if (child == 0) play(scenario, errors);
    struct bytes text;
    CHECK(waitpid(child, &status, 0) == child);
    CHECK(file_read(&arena, arena_format(&arena, "/proc/self/fd/%d", errors), &text));
    close(errors);
    bool ended_right = scenario->signal
                           ? WIFSIGNALED(status) && WTERMSIG(status) == scenario->signal
                           : status == 0;
    if (ended_right && says(text.data, scenario->says)) return true;
    fprintf(stderr, "FAILED on %s: %s, with wait status %#x. It said:\n%s\n", gpu_name,
            scenario->name, status, text.data);
    return false;
}

int run_scenarios(const struct scenario *scenarios, size_t count) {
    const char *gpus = getenv("GPUS");
    CHECK(gpus && *gpus);
    char *names = arena_copy(&arena, gpus, strlen(gpus));
    unsigned failures = 0;
    while ((gpu_name = strsep(&names, " ")))
        for (size_t i = 0; i < count; i++) failures += !passes(&scenarios[i]);
    printf("%zu scenarios on each of %s: %u failed\n", count, gpus, failures);
    return failures != 0;
}
