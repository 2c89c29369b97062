#include "emulator/event.h"

#include "emulator/scheduler.h"
#include "emulator/signals.h"
#include "support/thread.h"

#include <stdlib.h>
#include <sys/queue.h>

struct callback {
    enum { CALL_FUNCTION, CALL_SIGNAL_HANDLER, CALL_QUEUE_HOOK, CALL_FAULT_HOOK } kind;
    union {
        void (*function)(void *data);
        hsa_amd_signal_handler handler;
        queue_callback *queue_hook;
    };
    void *data;
    struct signal_condition condition; /* of a signal handler */
    hsa_queue_t *queue;
    hsa_status_t status;
    hsa_amd_event_t fault;
    TAILQ_ENTRY(callback) link;
};

struct fault_hook {
    hsa_amd_system_event_callback_t function;
    void *data;
    struct fault_hook *next;
};

static TAILQ_HEAD(, callback) callbacks = TAILQ_HEAD_INITIALIZER(callbacks);
static struct fault_hook *fault_hooks;
static bool has_thread, is_calling, saw_fault, saw_page_fault;
static _Thread_local bool is_event_thread;
static pthread_cond_t returned = PTHREAD_COND_INITIALIZER;

static void deliver_page_fault(const struct fault_hook *hooks, const hsa_amd_event_t *fault) {
    bool is_handled = false;
    for (const struct fault_hook *hook = hooks; hook; hook = hook->next)
        is_handled |= hook->function(fault, hook->data) == HSA_STATUS_SUCCESS;
    if (is_handled) return;
    report_note("aborting, as ROCr does when no system event handler takes a memory fault");
    abort();
}

/* Returns whether to keep the callback. */
static bool call(const struct callback *callback, hsa_signal_value_t value) {
    bool keep = false;
    if (callback->kind == CALL_QUEUE_HOOK || callback->kind == CALL_FAULT_HOOK) scheduler_drain();
    const struct fault_hook *hooks = fault_hooks;
    machine_unlock();
    switch (callback->kind) {
    case CALL_FUNCTION: callback->function(callback->data); break;
    case CALL_SIGNAL_HANDLER: keep = callback->handler(value, callback->data); break;
    case CALL_FAULT_HOOK: deliver_page_fault(hooks, &callback->fault); break;
    case CALL_QUEUE_HOOK:
        callback->queue_hook(callback->status, callback->queue, callback->data);
        break;
    }
    machine_lock();
    return keep;
}

static struct callback *find_due(hsa_signal_value_t *value, uint64_t *deadline) {
    for (struct callback *each = TAILQ_FIRST(&callbacks); each; each = TAILQ_NEXT(each, link))
        if (each->kind != CALL_SIGNAL_HANDLER || signal_test(&each->condition, value, deadline))
            return each;
    return NULL;
}

static void discard(struct callback *callback) {
    TAILQ_REMOVE(&callbacks, callback, link);
    if (callback->kind == CALL_SIGNAL_HANDLER)
        signal_let_go(callback->condition.signal, SIGNAL_WAITED);
    free(callback);
}

static void *serve(void *unused) {
    is_event_thread = true;
    machine_lock();
    for (;;) {
        hsa_signal_value_t value = 0;
        uint64_t deadline = NEVER;
        struct callback *due = find_due(&value, &deadline);
        if (!due) {
            signals_sleep(deadline);
            continue;
        }
        is_calling = true;
        if (call(due, value)) {
            TAILQ_REMOVE(&callbacks, due, link);
            TAILQ_INSERT_TAIL(&callbacks, due, link);
        } else {
            discard(due);
        }
        is_calling = false;
        pthread_cond_broadcast(&returned);
    }
    return unused;
}

static void post(struct callback callback) {
    struct callback *copy = must_allocate(sizeof *copy);
    *copy = callback;
    TAILQ_INSERT_TAIL(&callbacks, copy, link);
    if (!has_thread && !thread_start("hsa events", serve, NULL)) report_exhaustion();
    has_thread = true;
    signals_wake();
}

void events_post_queue_error(queue_callback *callback, hsa_status_t status, hsa_queue_t *queue,
                             void *data) {
    saw_fault = true;
    if (!callback) {
        report_note("aborting, as ROCr does when a queue that has no callback fails");
        abort();
    }
    post((struct callback){CALL_QUEUE_HOOK, .queue_hook = callback, .data = data, .queue = queue,
                           .status = status});
}

void events_post_page_fault(const struct agent *gpu, uint64_t address, uint32_t reason) {
    if (saw_page_fault) {
        report_note("aborting, since ROCr tells a process of only its first memory fault");
        abort();
    }
    saw_fault = saw_page_fault = true;
    hsa_amd_event_t fault = {HSA_AMD_GPU_MEMORY_FAULT_EVENT,
                             .memory_fault = {agent_handle(gpu), address / PAGE * PAGE, reason}};
    post((struct callback){CALL_FAULT_HOOK, .fault = fault});
}

bool events_saw_fault(void) { return saw_fault; }

static bool has_one_time_callback(void) {
    for (struct callback *each = TAILQ_FIRST(&callbacks); each; each = TAILQ_NEXT(each, link))
        if (each->kind != CALL_SIGNAL_HANDLER) return true;
    return false;
}

void events_flush(const char *caller) {
    if (is_event_thread) refuse("%s was called from a callback, where ROCr would hang", caller);
    while (is_calling || has_one_time_callback()) machine_sleep(&returned, NEVER);
}

void events_reset(void) {
    events_flush("hsa_shut_down");
    while (!TAILQ_EMPTY(&callbacks)) discard(TAILQ_FIRST(&callbacks));
    while (fault_hooks) {
        struct fault_hook *hook = fault_hooks;
        fault_hooks = hook->next;
        free(hook);
    }
    saw_fault = saw_page_fault = false;
}

hsa_status_t hsa_amd_register_system_event_handler(hsa_amd_system_event_callback_t callback,
                                                   void *data) {
    ENTER();
    REQUIRE(callback, INVALID_ARGUMENT);
    struct fault_hook *hook = must_allocate(sizeof *hook);
    *hook = (struct fault_hook){callback, data, fault_hooks};
    fault_hooks = hook;
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_signal_async_handler(hsa_signal_t handle, hsa_signal_condition_t cond,
                                          hsa_signal_value_t value, hsa_amd_signal_handler handler,
                                          void *arg) {
    ENTER();
    struct signal *signal = signal_find(handle);
    REQUIRE(signal, INVALID_SIGNAL);
    REQUIRE(handler && cond <= HSA_SIGNAL_CONDITION_GTE, INVALID_ARGUMENT);
    signal_hold(signal, SIGNAL_WAITED);
    post((struct callback){CALL_SIGNAL_HANDLER, .handler = handler, .data = arg,
                           .condition = {signal, cond, value, -1}});
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_async_function(void (*callback)(void *arg), void *arg) {
    ENTER();
    REQUIRE(callback, INVALID_ARGUMENT);
    post((struct callback){CALL_FUNCTION, .function = callback, .data = arg});
    return HSA_STATUS_SUCCESS;
}
