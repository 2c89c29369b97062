/* NVML on the CUDA runtime, and on the files that the amdgpu driver keeps for each PCI device. */
#include <cuda_runtime_api.h>
#include <glob.h>
#include <limits.h>
#include <nvml.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef PCI_DEVICES
#define PCI_DEVICES "/sys/bus/pci/devices"
#endif
#define SENSOR(name) "hwmon/hwmon*/" name

enum { AMD_VENDOR = 0x1002, MAX_DEVICES = 64 };

/* A handle's place in this array is its device's number. */
static struct nvmlDevice_st {
    char unused;
} handles[MAX_DEVICES];
static atomic_int users;

#define READY(condition)                                                                           \
    if (users <= 0) return NVML_ERROR_UNINITIALIZED;                                               \
    if (!(condition)) return NVML_ERROR_INVALID_ARGUMENT

/* Declares `properties`, or returns. */
#define DEVICE(condition)                                                                          \
    struct cudaDeviceProp properties;                                                              \
    READY(number_of(device) < device_count() && (condition));                                      \
    if (cudaGetDeviceProperties(&properties, number_of(device))) return NVML_ERROR_GPU_IS_LOST

static uintptr_t number_of(nvmlDevice_t device) { return (uintptr_t)device - (uintptr_t)handles; }

static unsigned device_count(void) {
    int count;
    return cudaGetDeviceCount(&count) ? 0 : count < MAX_DEVICES ? count : MAX_DEVICES;
}

nvmlReturn_t nvmlInit(void) {
    if (!device_count()) return NVML_ERROR_DRIVER_NOT_LOADED;
    users++;
    return NVML_SUCCESS;
}

/* The flags only spare a system with no GPUs, or with bad ones, an error. */
nvmlReturn_t nvmlInitWithFlags(unsigned flags) {
    return flags > 3 ? NVML_ERROR_INVALID_ARGUMENT : nvmlInit();
}

nvmlReturn_t nvmlShutdown(void) {
    READY(true);
    users--;
    return NVML_SUCCESS;
}

const char *nvmlErrorString(nvmlReturn_t result) {
    switch (result) {
    case NVML_SUCCESS: return "Success";
    case NVML_ERROR_UNINITIALIZED: return "Uninitialized";
    case NVML_ERROR_INVALID_ARGUMENT: return "Invalid Argument";
    case NVML_ERROR_NOT_SUPPORTED: return "Not Supported";
    case NVML_ERROR_NOT_FOUND: return "Not Found";
    case NVML_ERROR_INSUFFICIENT_SIZE: return "Insufficient Size";
    case NVML_ERROR_DRIVER_NOT_LOADED: return "Driver Not Loaded";
    case NVML_ERROR_GPU_IS_LOST: return "GPU is lost";
    default: return "Unknown Error";
    }
}

nvmlReturn_t nvmlDeviceGetCount(unsigned *count) {
    READY(count);
    *count = device_count();
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t *device) {
    READY(device && index < device_count());
    *device = &handles[index];
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char *id, nvmlDevice_t *device) {
    READY(id && device);
    int index;
    return cudaDeviceGetByPCIBusId(&index, id) ? NVML_ERROR_NOT_FOUND
                                               : nvmlDeviceGetHandleByIndex(index, device);
}

nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned *index) {
    DEVICE(index);
    *index = number_of(device);
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned room) {
    DEVICE(name);
    if (strlen(properties.name) >= room) return NVML_ERROR_INSUFFICIENT_SIZE;
    snprintf(name, room, "%s", properties.name);
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int *major, int *minor) {
    DEVICE(major && minor);
    *major = properties.major;
    *minor = properties.minor;
    return NVML_SUCCESS;
}

/* The number in the first file that matches, or -1. */
static long long read_file(const struct cudaDeviceProp *properties, const char *pattern) {
    char path[PATH_MAX], text[32] = "";
    snprintf(path, sizeof path, PCI_DEVICES "/%04x:%02x:%02x.0/%s", properties->pciDomainID,
             properties->pciBusID, properties->pciDeviceID, pattern);
    glob_t found;
    FILE *file = glob(path, 0, NULL, &found) == 0 ? fopen(found.gl_pathv[0], "re") : NULL;
    globfree(&found);
    if (!file) return -1;
    char *end = fgets(text, sizeof text, file);
    fclose(file);
    long long value = end ? strtoll(text, &end, 0) : -1;
    return end == text ? -1 : value;
}

/* An emulated GPU's address may be another device's. */
static long long read_figure(const struct cudaDeviceProp *properties, const char *pattern) {
    return read_file(properties, "vendor") == AMD_VENDOR ? read_file(properties, pattern) : -1;
}

/* Gives the figure in units of `unit`. `pattern` is NULL for one that the driver does not have. */
static nvmlReturn_t sense(nvmlDevice_t device, const char *pattern, double unit, unsigned *result) {
    DEVICE(result);
    long long figure = pattern ? read_figure(&properties, pattern) : -1;
    if (figure < 0) return NVML_ERROR_NOT_SUPPORTED;
    *result = (2 * figure / unit + 1) / 2;
    return NVML_SUCCESS;
}

static unsigned id_pair(const struct cudaDeviceProp *properties, const char *high,
                        const char *low) {
    long long device = read_figure(properties, high);
    return device < 0 ? 0 : device << 16 | read_figure(properties, low);
}

nvmlReturn_t nvmlDeviceGetPciInfo(nvmlDevice_t device, nvmlPciInfo_t *pci) {
    DEVICE(pci);
    *pci = (nvmlPciInfo_t){
        .domain = properties.pciDomainID,
        .bus = properties.pciBusID,
        .device = properties.pciDeviceID,
        .pciDeviceId = id_pair(&properties, "device", "vendor"),
        .pciSubSystemId = id_pair(&properties, "subsystem_device", "subsystem_vendor"),
    };
    uint8_t bus = pci->bus, slot = pci->device;
    snprintf(pci->busId, sizeof pci->busId, "%08X:%02X:%02X.0", pci->domain, bus, slot);
    snprintf(pci->busIdLegacy, sizeof pci->busIdLegacy, "%04X:%02X:%02X.0", (uint16_t)pci->domain,
             bus, slot);
    return NVML_SUCCESS;
}

static bool ask_runtime_for_free_memory(int number, size_t *free_size) {
    int current;
    size_t total;
    if (cudaGetDevice(&current) || cudaSetDevice(number)) return false;
    bool is_known = cudaMemGetInfo(free_size, &total) == cudaSuccess;
    return cudaSetDevice(current) == cudaSuccess && is_known;
}

nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory) {
    DEVICE(memory);
    long long used = read_figure(&properties, "mem_info_vram_used");
    size_t total = properties.totalGlobalMem, free_size = (size_t)used < total ? total - used : 0;
    if (used < 0 && !ask_runtime_for_free_memory(number_of(device), &free_size))
        return NVML_ERROR_GPU_IS_LOST;
    *memory = (nvmlMemory_t){total, free_size, total - free_size};
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t sensor,
                                      unsigned *celsius) {
    READY(sensor == NVML_TEMPERATURE_GPU);
    /* The edge sensor where there is one, else the junction's. */
    return sense(device, SENSOR("temp[12]_input"), 1000, celsius);
}

nvmlReturn_t nvmlDeviceGetTemperatureThreshold(nvmlDevice_t device,
                                               nvmlTemperatureThresholds_t threshold,
                                               unsigned *celsius) {
    static const char *const files[] = {SENSOR("temp[12]_emergency"), SENSOR("temp[12]_crit"),
                                        SENSOR("temp3_crit"), NULL};
    READY((unsigned)threshold <= NVML_TEMPERATURE_THRESHOLD_GPU_MAX);
    return sense(device, files[threshold], 1000, celsius);
}

nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t clock,
                                    unsigned *megahertz) {
    static const char *const files[] = {SENSOR("freq1_input"), SENSOR("freq1_input"),
                                        SENSOR("freq2_input"), NULL};
    READY((unsigned)clock <= NVML_CLOCK_VIDEO);
    return sense(device, files[clock], 1e6, megahertz);
}

nvmlReturn_t nvmlDeviceGetFanSpeed(nvmlDevice_t device, unsigned *percent) {
    return sense(device, SENSOR("pwm1"), 255.0 / 100, percent);
}

/* power1_average, or on some GPUs power1_input. */
nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t device, unsigned *milliwatts) {
    return sense(device, SENSOR("power1_[ai]*"), 1000, milliwatts);
}

nvmlReturn_t nvmlDeviceGetPowerManagementLimit(nvmlDevice_t device, unsigned *milliwatts) {
    return sense(device, SENSOR("power1_cap"), 1000, milliwatts);
}

nvmlReturn_t nvmlDeviceGetCurrPcieLinkWidth(nvmlDevice_t device, unsigned *lanes) {
    return sense(device, "current_link_width", 1, lanes);
}

nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t *rates) {
    READY(rates);
    nvmlReturn_t result = sense(device, "gpu_busy_percent", 1, &rates->gpu);
    return result ? result : sense(device, "mem_busy_percent", 1, &rates->memory);
}
