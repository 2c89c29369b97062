// NVML's symbols without their version, as a program finds them with dlsym.
// RUN: nvcc -x c++ -I"$SOURCE" %s -Xlinker --no-as-needed -lnvidia-ml -o program
// RUN: CARMINE_EMULATE=gfx1030,gfx942 ./program
#include "tests/harness/check.h"

#include <dlfcn.h>
#include <nvml.h>

#define PLAIN(name) ((decltype(&name))dlsym(RTLD_DEFAULT, #name))

int main() {
    unsigned count = 0;
    nvmlDevice_t device, again;
    nvmlPciInfo_t pci = {};
    CHECK(!PLAIN(nvmlInit)() && !PLAIN(nvmlDeviceGetCount)(&count) && count == 2);
    CHECK(!PLAIN(nvmlDeviceGetHandleByIndex)(1, &device));
    CHECK(!PLAIN(nvmlDeviceGetPciInfo)(device, &pci) && *pci.busIdLegacy && !*pci.busId);
    CHECK(!PLAIN(nvmlDeviceGetHandleByPciBusId)(pci.busIdLegacy, &again) && again == device);
}
