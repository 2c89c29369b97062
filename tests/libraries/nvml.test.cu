// NVML on two emulated GPUs. Built with its source, it reads the second one's sensors from a folder
// that is laid out as amdgpu's; as a library, it finds none.
// RUN: nvcc -c -DPCI_DEVICES='"pci"' "$SOURCE/libraries/nvidia-ml/api.c" -o nvml.o
// RUN: nvcc -w -I"$SOURCE" %s nvml.o -DWITH_SENSORS -o sensors
// RUN: nvcc -w -I"$SOURCE" %s -lnvidia-ml -o plain
// RUN: export CARMINE_EMULATE=gfx1030,gfx942; ./sensors; ./plain
#include "tests/harness/verify.h"

#include <filesystem>
#include <fstream>
#include <nvml.h>

template <class Function, class... Arguments>
unsigned figure(Function function, Arguments... arguments) {
    unsigned result;
    REQUIRE(function(arguments..., &result) == NVML_SUCCESS);
    return result;
}

static void check_sensors(nvmlDevice_t device) {
    char id[32];
    REQUIRE(!cudaDeviceGetPCIBusId(id, sizeof id, 1));
    for (char *c = id; *c; c++) *c = tolower(*c);
    std::filesystem::path folder = std::string("pci/") + id, sensors = folder / "hwmon/hwmon3";
    std::filesystem::create_directories(sensors);
    const char *own[][2] = {{"vendor", "0x1002"},         {"device", "0x74a1"},
                            {"current_link_width", "16"}, {"gpu_busy_percent", "93"},
                            {"mem_busy_percent", "41"},   {"mem_info_vram_used", "4096"}};
    const char *sensed[][2] = {{"temp2_input", "61000"},      {"temp2_crit", "100000"},
                               {"temp2_emergency", "110000"}, {"freq1_input", "2100000000"},
                               {"freq2_input", "1300000000"}, {"pwm1", "51"},
                               {"power1_input", "310000000"}, {"power1_cap", "750000000"}};
    for (auto file : own) std::ofstream(folder / file[0]) << file[1] << '\n';
    for (auto file : sensed) std::ofstream(sensors / file[0]) << file[1] << '\n';

    REQUIRE(figure(nvmlDeviceGetTemperature, device, NVML_TEMPERATURE_GPU) == 61);
    REQUIRE(figure(nvmlDeviceGetTemperatureThreshold, device,
                   NVML_TEMPERATURE_THRESHOLD_SLOWDOWN) == 100);
    REQUIRE(figure(nvmlDeviceGetTemperatureThreshold, device,
                   NVML_TEMPERATURE_THRESHOLD_SHUTDOWN) == 110);
    REQUIRE(figure(nvmlDeviceGetClockInfo, device, NVML_CLOCK_SM) == 2100);
    REQUIRE(figure(nvmlDeviceGetClockInfo, device, NVML_CLOCK_MEM) == 1300);
    REQUIRE(figure(nvmlDeviceGetFanSpeed, device) == 20);
    REQUIRE(figure(nvmlDeviceGetPowerUsage, device) == 310000);
    REQUIRE(figure(nvmlDeviceGetPowerManagementLimit, device) == 750000);
    REQUIRE(figure(nvmlDeviceGetCurrPcieLinkWidth, device) == 16);
    nvmlUtilization_t rates;
    nvmlMemory_t memory;
    nvmlPciInfo_t pci;
    REQUIRE(!nvmlDeviceGetUtilizationRates(device, &rates) && rates.gpu == 93 &&
            rates.memory == 41);
    REQUIRE(!nvmlDeviceGetMemoryInfo(device, &memory) && memory.used == 4096);
    REQUIRE(!nvmlDeviceGetPciInfo(device, &pci) && pci.pciDeviceId == 0x74a11002);
}

int main() {
    unsigned value;
    nvmlDevice_t device, same;
    REQUIRE(nvmlDeviceGetCount(&value) == NVML_ERROR_UNINITIALIZED);
    REQUIRE(!nvmlInit() && !nvmlInitWithFlags(0) && !nvmlShutdown());
    REQUIRE(figure(nvmlDeviceGetCount) == 2 && !nvmlDeviceGetHandleByIndex(1, &device));
    REQUIRE(nvmlDeviceGetHandleByIndex(2, &same) == NVML_ERROR_INVALID_ARGUMENT);
    REQUIRE(nvmlDeviceGetIndex(nullptr, &value) == NVML_ERROR_INVALID_ARGUMENT);
    REQUIRE(figure(nvmlDeviceGetIndex, device) == 1);

    char name[NVML_DEVICE_NAME_BUFFER_SIZE];
    int major, minor;
    nvmlPciInfo_t pci;
    REQUIRE(!nvmlDeviceGetName(device, name, sizeof name) && strstr(name, "gfx942"));
    REQUIRE(nvmlDeviceGetName(device, name, 2) == NVML_ERROR_INSUFFICIENT_SIZE);
    REQUIRE(!nvmlDeviceGetCudaComputeCapability(device, &major, &minor) && major == 8 &&
            minor == 6);
    REQUIRE(!nvmlDeviceGetPciInfo(device, &pci));
    REQUIRE(!nvmlDeviceGetHandleByPciBusId(pci.busId, &same) && same == device);

    nvmlMemory_t before, after;
    void *block;
    REQUIRE(!nvmlDeviceGetMemoryInfo(device, &before) && !cudaGetDevice(&major) && major == 0);
    REQUIRE(!cudaSetDevice(1) && !cudaMalloc(&block, 1 << 24));
    REQUIRE(!nvmlDeviceGetMemoryInfo(device, &after) && after.used >= before.used + (1 << 24));
    REQUIRE(!strcmp(nvmlErrorString(nvmlDeviceGetFanSpeed(device, &value)), "Not Supported"));
#ifdef WITH_SENSORS
    check_sensors(device);
#endif
    REQUIRE(!nvmlShutdown() && nvmlShutdown() == NVML_ERROR_UNINITIALIZED);
}
