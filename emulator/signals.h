/* Signals. A handle is the address of an amd_signal_t that every GPU can reach, since device code
 * writes signals itself. */
#pragma once

#include "emulator/allocation.h"

/* What still needs a signal. */
enum signal_use {
    SIGNAL_COMPLETES,  /* a packet or copy that will decrement it */
    SIGNAL_GATES,      /* a barrier packet that waits for it */
    SIGNAL_GATES_COPY, /* a copy that does */
    SIGNAL_WAITED,     /* a host thread or a handler that does */
    SIGNAL_USE_COUNT
};

enum signal_times { TIMES_NONE, TIMES_OF_PACKET, TIMES_OF_COPY };

struct signal {
    amd_signal_t abi;
    unsigned uses[SIGNAL_USE_COUNT];
    bool is_destroyed;
    bool is_polled;          /* it can change without the emulator's knowing */
    enum signal_times times; /* whose the timestamps in `abi` are */
    uint64_t mailbox;
    struct queue *doorbell_of;
    struct allocation *shared_pages; /* of a signal for other processes */
    struct device_write unreleased;  /* output in host memory that its completion did not publish */
    struct signal *next_free;
};

struct signal_condition {
    struct signal *signal;
    hsa_signal_condition_t relation;
    hsa_signal_value_t value, mask;
};

/* NULL when memory runs out. */
struct signal *signal_create(hsa_signal_value_t value);
/* One whose amd_signal_t ends the first page of `file`, which it takes. */
struct signal *signal_create_shared(int file);
void signal_destroy(struct signal *signal);
void signals_forget_all(void);
/* NULL for a bad handle. */
struct signal *signal_find(hsa_signal_t handle);

void signal_hold(struct signal *signal, enum signal_use use);
void signal_let_go(struct signal *signal, enum signal_use use);
/* For work that began at `start`, in nanoseconds, and ends now. */
void signal_set_times(struct signal *signal, enum signal_times times, uint64_t start);
/* Decrements it for the packet or copy that holds it, and lets it go. */
void signal_complete(struct signal *signal);

struct signal_condition signal_is_zero(struct signal *signal);
/* Otherwise brings *deadline forward to when it is worth looking again. */
bool signal_test(const struct signal_condition *condition, hsa_signal_value_t *value,
                 uint64_t *deadline);
/* Sleeps until a signal with a SIGNAL_WAITED use changes, or until signals_wake. */
void signals_sleep(uint64_t deadline);
void signals_wake(void);
/* Whether the host has lately been blocked on work of a GPU. */
bool signals_host_is_waiting(void);
