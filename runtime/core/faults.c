/* Turns what HSA tells of page faults and resets into the devices' lasting errors. */
#include "runtime/core/device.h"
#include "runtime/core/log.h"

static void set_fault(struct device *device, cudaError_t fault) {
    atomic_compare_exchange_strong(&device->fault, &(cudaError_t){cudaSuccess}, fault);
}

static bool note_page_fault(hsa_agent_t agent) {
    for (int i = 0; i < platform.device_count; i++) {
        if (platform.agents[i].handle != agent.handle) continue;
        set_fault(&platform.devices[i], cudaErrorIllegalAddress);
        return true;
    }
    return false;
}

/* A reset can take other GPUs along, and HSA names only the first, so all count as lost. */
static void note_reset(const struct rocr_reset *reset) {
    bool is_ecc = reset->cause & ROCR_RESET_FOR_ECC;
    log_tell("the driver has reset a GPU after %s", is_ecc ? "a memory error" : "a hang");
    for (int i = 0; i < platform.device_count; i++)
        set_fault(&platform.devices[i],
                  is_ecc ? cudaErrorECCUncorrectable : cudaErrorLaunchTimeout);
}

/* Runs on HSA's thread, without the lock. HSA aborts the process over an event that no handler
 * takes, which is better than waiting for ever after one that is not understood. */
static hsa_status_t on_system_event(const hsa_amd_event_t *event, void *unused) {
    (void)unused;
    switch ((int)event->event_type) {
    case HSA_AMD_GPU_MEMORY_FAULT_EVENT:
        return note_page_fault(event->memory_fault.agent) ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR;
    case ROCR_RESET_EVENT:
        note_reset((const struct rocr_reset *)&event->memory_fault);
        return HSA_STATUS_SUCCESS;
    default: return HSA_STATUS_ERROR;
    }
}

cudaError_t platform_watch_faults(void) {
    return HSA(amd_register_system_event_handler, on_system_event, NULL);
}
