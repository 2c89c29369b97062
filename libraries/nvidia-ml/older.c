/* The symbols that the header's macros have replaced, which programs still ask dlsym for. */
#include <nvml.h>
#include <stddef.h>
#include <string.h>

#undef nvmlInit
#undef nvmlDeviceGetCount
#undef nvmlDeviceGetHandleByIndex
#undef nvmlDeviceGetHandleByPciBusId
#undef nvmlDeviceGetPciInfo

#pragma GCC visibility push(default)

#define OLDER(name, parameters, ...)                                                               \
    nvmlReturn_t name parameters;                                                                  \
    nvmlReturn_t name parameters { return __VA_ARGS__; }

/* The older structure lacks the long form of the bus's name, which comes last. */
static nvmlReturn_t get_short_pci_info(nvmlDevice_t device, void *pci) {
    nvmlPciInfo_t whole;
    nvmlReturn_t result = nvmlDeviceGetPciInfo_v3(device, pci ? &whole : NULL);
    if (!result && pci) memcpy(pci, &whole, offsetof(nvmlPciInfo_t, busId));
    return result;
}

OLDER(nvmlInit, (void), nvmlInit_v2())
OLDER(nvmlDeviceGetCount, (unsigned *count), nvmlDeviceGetCount_v2(count))
OLDER(nvmlDeviceGetHandleByIndex, (unsigned index, nvmlDevice_t *device),
      nvmlDeviceGetHandleByIndex_v2(index, device))
OLDER(nvmlDeviceGetHandleByPciBusId, (const char *id, nvmlDevice_t *device),
      nvmlDeviceGetHandleByPciBusId_v2(id, device))
OLDER(nvmlDeviceGetPciInfo, (nvmlDevice_t device, void *pci), get_short_pci_info(device, pci))
OLDER(nvmlDeviceGetPciInfo_v2, (nvmlDevice_t device, void *pci), get_short_pci_info(device, pci))

#pragma GCC visibility pop
