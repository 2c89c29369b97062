/* run_kernel CODE-OBJECT KERNEL...: runs one wave of each kernel, with a buffer of 256 bytes, and
 * prints how it stopped. */
#include "tests/harness/check.h"
#include "tests/isa/machine.h"

#include <inttypes.h>

static const char *const kinds[] = {
    [ISA_FAULT_INSTRUCTION] = "instruction",
    [ISA_FAULT_PC] = "pc",
    [ISA_FAULT_UNMAPPED] = "unmapped",
    [ISA_FAULT_MISALIGNED] = "misaligned",
    [ISA_FAULT_OVERRUN] = "overrun",
    [ISA_FAULT_REGISTER_COUNT] = "register count",
    [ISA_FAULT_UNSET_REGISTER] = "unset register",
    [ISA_FAULT_MISSING_WAIT] = "missing wait",
};

static void print_fault(const struct isa_fault *fault) {
    printf("%s at +%" PRIu64 " %s", kinds[fault->kind], fault->pc % 256, fault->mnemonic);
    if (fault->lane >= 0) printf(" lane %d", fault->lane);
    if (fault->size) printf(", %u bytes at 0x%" PRIx64, fault->size, fault->address);
    printf(": %s\n", fault->detail);
}

int main(int argc, char **argv) {
    CHECK(argc > 2);
    struct machine machine;
    machine_load(&machine, argv[1]);
    for (int i = 2; i < argc; i++) {
        _Alignas(16) uint32_t buffer[64] = {0};
        printf("%s: ", argv[i]);
        enum isa_stop stop =
            machine_run(&machine, argv[i], 1, machine.gpu->wave_size, buffer, sizeof buffer);
        if (stop == ISA_FAULT)
            print_fault(&machine.event.fault);
        else if (stop == ISA_TRAP)
            printf("trap %u\n", machine.event.code);
        else
            printf("ended with %08x\n", buffer[0]);
    }
}
