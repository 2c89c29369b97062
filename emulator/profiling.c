/* The start and end times that profiled work leaves in its completion signal. */
#include "emulator/signals.h"

void signal_set_times(struct signal *signal, enum signal_times times, uint64_t start) {
    signal->times = times;
    signal->abi.start_ts = start / NANOSECONDS_PER_TICK;
    signal->abi.end_ts = clock_now() / NANOSECONDS_PER_TICK;
}

static hsa_status_t read_times(hsa_signal_t handle, enum signal_times times, uint64_t *start,
                               uint64_t *end) {
    const struct signal *signal = signal_find(handle);
    REQUIRE(signal, INVALID_SIGNAL);
    if (signal->times != times)
        refuse("signal %p holds no times: its %s was not profiled or has not finished, or the "
               "signal was reset",
               (void *)signal, times == TIMES_OF_COPY ? "copy" : "packet");
    *start = signal->abi.start_ts;
    *end = signal->abi.end_ts;
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_profiling_get_dispatch_time(hsa_agent_t handle, hsa_signal_t signal,
                                                 hsa_amd_profiling_dispatch_time_t *time) {
    ENTER();
    const struct agent *agent = agent_find(handle);
    REQUIRE(agent && agent->gpu, INVALID_AGENT);
    REQUIRE(time, INVALID_ARGUMENT);
    return read_times(signal, TIMES_OF_PACKET, &time->start, &time->end);
}

hsa_status_t hsa_amd_profiling_get_async_copy_time(hsa_signal_t signal,
                                                   hsa_amd_profiling_async_copy_time_t *time) {
    ENTER();
    REQUIRE(time, INVALID_ARGUMENT);
    return read_times(signal, TIMES_OF_COPY, &time->start, &time->end);
}

/* An emulated GPU's real-time counter is the system's clock. */
hsa_status_t hsa_amd_profiling_convert_tick_to_system_domain(hsa_agent_t handle,
                                                             uint64_t agent_tick,
                                                             uint64_t *system_tick) {
    ENTER();
    const struct agent *agent = agent_find(handle);
    REQUIRE(agent && agent->gpu, INVALID_AGENT);
    REQUIRE(system_tick, INVALID_ARGUMENT);
    *system_tick = agent_tick;
    return HSA_STATUS_SUCCESS;
}
