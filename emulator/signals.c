#include "emulator/signals.h"

#include "emulator/backing.h"
#include "emulator/coherence.h"
#include "emulator/event.h"
#include "emulator/handle.h"
#include "emulator/queue.h"
#include "emulator/scheduler.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SIGNALS_PER_SLAB = 256 };

static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static uint64_t host_waited_at;

/* The oldest is reused first, so that a stale handle stays bad for long. */
static struct signal *first_free, *last_free;

static void put_on_free_list(struct signal *signal) {
    *signal = (struct signal){0};
    *(first_free ? &last_free->next_free : &first_free) = signal;
    last_free = signal;
}

struct signal *signal_create(hsa_signal_value_t value) {
    if (!first_free) {
        struct allocation *slab =
            allocation_create_internal(SIGNALS_PER_SLAB * sizeof(struct signal));
        if (!slab) return NULL;
        for (size_t i = 0; i < SIGNALS_PER_SLAB; i++)
            put_on_free_list((struct signal *)slab->host + i);
    }
    struct signal *signal = first_free;
    first_free = signal->next_free;
    signal->abi.kind = AMD_SIGNAL_KIND_USER;
    signal->abi.value = value;
    signal->abi.event_mailbox_ptr = (uintptr_t)&signal->mailbox;
    signal->abi.event_id = 1;
    handle_add(HANDLE_SIGNAL, signal);
    return signal;
}

struct signal *signal_create_shared(int file) {
    struct allocation *pages = file >= 0 ? allocation_create_internal(2 * PAGE) : NULL;
    if (!pages) {
        if (file >= 0) close(file);
        return NULL;
    }
    pages->file = file;
    if (!backing_map_file(pages->host, PAGE, file, 0, PROT_READ | PROT_WRITE)) {
        allocation_destroy(pages);
        return NULL;
    }
    struct signal *signal = (struct signal *)(pages->host + PAGE - sizeof(amd_signal_t));
    signal->abi.kind = AMD_SIGNAL_KIND_USER;
    signal->is_polled = true;
    signal->shared_pages = pages;
    handle_add(HANDLE_SIGNAL, signal);
    return signal;
}

static bool is_named_by_work(const struct signal *signal) {
    return signal->uses[SIGNAL_COMPLETES] || signal->uses[SIGNAL_GATES] ||
           signal->uses[SIGNAL_GATES_COPY];
}

static void recycle_if_unused(struct signal *signal) {
    if (!signal->is_destroyed || is_named_by_work(signal) || signal->uses[SIGNAL_WAITED]) return;
    if (!signal->shared_pages)
        put_on_free_list(signal);
    else if (!signal->shared_pages->users)
        allocation_destroy(signal->shared_pages);
}

void signal_destroy(struct signal *signal) {
    handle_remove(HANDLE_SIGNAL, signal);
    signal->is_destroyed = true;
    recycle_if_unused(signal);
}

void signals_forget_all(void) {
    for (struct signal *signal; (signal = handle_any(HANDLE_SIGNAL));)
        handle_remove(HANDLE_SIGNAL, signal);
    first_free = NULL;
}

struct signal *signal_find(hsa_signal_t handle) {
    return handle_find(HANDLE_SIGNAL, handle.handle);
}

void signal_hold(struct signal *signal, enum signal_use use) {
    if (use == SIGNAL_COMPLETES) signal->times = TIMES_NONE;
    /* A copy runs late, or as soon as something waits for it. */
    if (use == SIGNAL_WAITED && signal->uses[SIGNAL_COMPLETES]) scheduler_wake_for_copies();
    signal->uses[use]++;
}

void signal_let_go(struct signal *signal, enum signal_use use) {
    signal->uses[use]--;
    recycle_if_unused(signal);
}

void signals_sleep(uint64_t deadline) { machine_sleep(&changed, deadline); }

void signals_wake(void) { pthread_cond_broadcast(&changed); }

bool signals_host_is_waiting(void) { return clock_now() - host_waited_at < SECOND / 2; }

void signal_complete(struct signal *signal) {
    __atomic_fetch_sub(&signal->abi.value, 1, __ATOMIC_SEQ_CST);
    if (signal->uses[SIGNAL_WAITED]) signals_wake();
    signal_let_go(signal, SIGNAL_COMPLETES);
}

static hsa_signal_value_t value_of(const struct signal *signal) {
    return __atomic_load_n(&signal->abi.value, __ATOMIC_SEQ_CST);
}

struct signal_condition signal_is_zero(struct signal *signal) {
    return (struct signal_condition){signal, HSA_SIGNAL_CONDITION_EQ, 0, -1};
}

bool signal_test(const struct signal_condition *condition, hsa_signal_value_t *value,
                 uint64_t *deadline) {
    hsa_signal_value_t now = value_of(condition->signal) & condition->mask;
    const bool holds[] = {[HSA_SIGNAL_CONDITION_EQ] = now == condition->value,
                          [HSA_SIGNAL_CONDITION_NE] = now != condition->value,
                          [HSA_SIGNAL_CONDITION_LT] = now < condition->value,
                          [HSA_SIGNAL_CONDITION_GTE] = now >= condition->value};
    if (value) *value = now;
    if (holds[condition->relation]) return true;
    /* A kernel may write any signal without raising an interrupt. */
    uint64_t pause = (condition->signal->is_polled ? 1 : 100) * MILLISECOND;
    *deadline = lesser(*deadline, clock_now() + pause);
    return false;
}

hsa_status_t hsa_amd_signal_create(hsa_signal_value_t initial_value, uint32_t num_consumers,
                                   const hsa_agent_t *consumers, uint64_t attributes,
                                   hsa_signal_t *handle) {
    ENTER();
    REQUIRE(handle && (consumers || !num_consumers), INVALID_ARGUMENT);
    struct signal *signal = attributes & HSA_AMD_SIGNAL_IPC
                                ? signal_create_shared(backing_create_file(NULL, PAGE))
                                : signal_create(initial_value);
    REQUIRE(signal, OUT_OF_RESOURCES);
    signal->abi.value = initial_value;
    handle->handle = (uintptr_t)signal;
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_signal_create(hsa_signal_value_t initial_value, uint32_t num_consumers,
                               const hsa_agent_t *consumers, hsa_signal_t *signal) {
    return hsa_amd_signal_create(initial_value, num_consumers, consumers, 0, signal);
}

hsa_status_t hsa_signal_destroy(hsa_signal_t handle) {
    ENTER();
    REQUIRE(handle.handle, INVALID_ARGUMENT);
    struct signal *signal = signal_find(handle);
    REQUIRE(signal && !signal->doorbell_of, INVALID_SIGNAL);
    if (is_named_by_work(signal) && !events_saw_fault())
        refuse("signal %p was destroyed while a pending packet or copy names it", (void *)signal);
    signal_destroy(signal);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_signal_value_pointer(hsa_signal_t handle,
                                          volatile hsa_signal_value_t **value_ptr) {
    ENTER();
    struct signal *signal = signal_find(handle);
    REQUIRE(signal, INVALID_SIGNAL);
    REQUIRE(value_ptr, INVALID_ARGUMENT);
    signal->is_polled = true;
    *value_ptr = &signal->abi.value;
    return HSA_STATUS_SUCCESS;
}

/* For the functions that have no status to return. */
static struct signal *must_find(hsa_signal_t handle) {
    struct signal *signal = signal_find(handle);
    if (!signal) refuse("%#" PRIx64 " is not a live signal", handle.handle);
    return signal;
}

static hsa_signal_value_t load(hsa_signal_t handle) {
    LOCKED;
    return value_of(must_find(handle));
}

static void announce_change(const struct signal *signal) {
    if (signal->uses[SIGNAL_WAITED]) signals_wake();
    if (signal->uses[SIGNAL_GATES] || signal->uses[SIGNAL_GATES_COPY]) scheduler_wake();
}

static void store(hsa_signal_t handle, hsa_signal_value_t value) {
    LOCKED;
    struct signal *signal = must_find(handle);
    if (signal->doorbell_of) {
        queue_ring(signal->doorbell_of, value);
        return;
    }
    bool closes_again = value != 0 && value_of(signal) == 0 && !signal->is_polled;
    if ((signal->uses[SIGNAL_COMPLETES] || (closes_again && is_named_by_work(signal))) &&
        !events_saw_fault())
        refuse("signal %p was reset while a pending packet or copy names it", (void *)signal);
    signal->times = TIMES_NONE;
    signal->unreleased.gpu = NULL;
    __atomic_store_n(&signal->abi.value, value, __ATOMIC_SEQ_CST);
    announce_change(signal);
}

static hsa_signal_value_t compare_and_swap(hsa_signal_t handle, hsa_signal_value_t expected,
                                           hsa_signal_value_t value) {
    LOCKED;
    struct signal *signal = must_find(handle);
    __atomic_compare_exchange_n(&signal->abi.value, &expected, value, false, __ATOMIC_SEQ_CST,
                                __ATOMIC_SEQ_CST);
    announce_change(signal);
    return expected;
}

/* Returns the index of a condition that holds, or UINT32_MAX after `timeout` ticks. */
static uint32_t wait_for_any(const struct signal_condition *conditions, uint32_t count,
                             uint64_t timeout, hsa_signal_value_t *value) {
    uint64_t start = clock_now();
    uint64_t end =
        start + lesser(timeout, (NEVER - start) / NANOSECONDS_PER_TICK) * NANOSECONDS_PER_TICK;
    uint32_t found = UINT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        if (conditions[i].relation > HSA_SIGNAL_CONDITION_GTE)
            refuse("a wait for the unknown condition %d", conditions[i].relation);
        signal_hold(conditions[i].signal, SIGNAL_WAITED);
    }
    for (uint64_t now = start;; now = clock_now()) {
        uint64_t deadline = end;
        for (uint32_t i = 0; i < count && found == UINT32_MAX; i++) {
            if (signal_test(&conditions[i], value, &deadline)) found = i;
            if (conditions[i].signal->uses[SIGNAL_COMPLETES]) host_waited_at = now;
        }
        if (found != UINT32_MAX || now >= end) break;
        signals_sleep(deadline);
    }
    if (found != UINT32_MAX) coherence_check_host_use(&conditions[found].signal->unreleased);
    for (uint32_t i = 0; i < count; i++) signal_let_go(conditions[i].signal, SIGNAL_WAITED);
    return found;
}

static hsa_signal_value_t wait_for_one(hsa_signal_t handle, hsa_signal_condition_t relation,
                                       hsa_signal_value_t value, uint64_t timeout) {
    LOCKED;
    wait_for_any(&(struct signal_condition){must_find(handle), relation, value, -1}, 1, timeout,
                 &value);
    return value;
}

uint32_t hsa_amd_signal_wait_any(uint32_t signal_count, hsa_signal_t *signals,
                                 hsa_signal_condition_t *conds, hsa_signal_value_t *values,
                                 uint64_t timeout_hint, hsa_wait_state_t wait_hint,
                                 hsa_signal_value_t *satisfying_value) {
    (void)wait_hint;
    LOCKED;
    struct signal_condition *conditions = must_allocate(signal_count * sizeof *conditions);
    for (uint32_t i = 0; i < signal_count; i++)
        conditions[i] = (struct signal_condition){must_find(signals[i]), conds[i], values[i], -1};
    uint32_t found = wait_for_any(conditions, signal_count, timeout_hint, satisfying_value);
    free(conditions);
    return found;
}

#define DEFINE_LOAD(name)                                                                          \
    hsa_signal_value_t name(hsa_signal_t signal) { return load(signal); }
#define DEFINE_STORE(name)                                                                         \
    void name(hsa_signal_t signal, hsa_signal_value_t value) { store(signal, value); }
#define DEFINE_WAIT(name)                                                                          \
    hsa_signal_value_t name(hsa_signal_t signal, hsa_signal_condition_t condition,                 \
                            hsa_signal_value_t compare_value, uint64_t timeout_hint,               \
                            hsa_wait_state_t wait_state_hint) {                                    \
        (void)wait_state_hint;                                                                     \
        return wait_for_one(signal, condition, compare_value, timeout_hint);                       \
    }
#define DEFINE_CAS(name)                                                                           \
    hsa_signal_value_t name(hsa_signal_t signal, hsa_signal_value_t expected,                      \
                            hsa_signal_value_t value) {                                            \
        return compare_and_swap(signal, expected, value);                                          \
    }
#define DEFINE_EXCHANGE(name)                                                                      \
    hsa_signal_value_t name(hsa_signal_t signal, hsa_signal_value_t value) {                       \
        LOCKED;                                                                                    \
        struct signal *found = must_find(signal);                                                  \
        announce_change(found);                                                                    \
        return __atomic_exchange_n(&found->abi.value, value, __ATOMIC_SEQ_CST);                    \
    }
#define DEFINE_UPDATE(name, operation)                                                             \
    void name(hsa_signal_t signal, hsa_signal_value_t value) {                                     \
        LOCKED;                                                                                    \
        struct signal *found = must_find(signal);                                                  \
        __atomic_fetch_##operation(&found->abi.value, value, __ATOMIC_SEQ_CST);                    \
        announce_change(found);                                                                    \
    }

/* clang-format off */
EACH_LOAD_ORDER(DEFINE_LOAD, hsa_signal_load)
EACH_LOAD_ORDER(DEFINE_WAIT, hsa_signal_wait)
EACH_STORE_ORDER(DEFINE_STORE, hsa_signal_store)
DEFINE_STORE(hsa_signal_silent_store_relaxed)
DEFINE_STORE(hsa_signal_silent_store_screlease)
EACH_ORDER(DEFINE_CAS, hsa_signal_cas)
EACH_ORDER(DEFINE_EXCHANGE, hsa_signal_exchange)
EACH_ORDER(DEFINE_UPDATE, hsa_signal_add, add)
EACH_ORDER(DEFINE_UPDATE, hsa_signal_subtract, sub)
EACH_ORDER(DEFINE_UPDATE, hsa_signal_and, and)
EACH_ORDER(DEFINE_UPDATE, hsa_signal_or, or)
EACH_ORDER(DEFINE_UPDATE, hsa_signal_xor, xor)
/* clang-format on */
