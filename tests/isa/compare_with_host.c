/* compare_with_host HOST.so CODE-OBJECT HOST-KIND: runs each case of cases/ as LLVM compiled it
 * for a GPU, and as it compiled it for this machine, and wants the same bits from both. */
#include "emulator/isa/set.h"
#include "support/arena.h"
#include "tests/harness/check.h"
#include "tests/isa/cases/case.h"
#include "tests/isa/machine.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <string.h>

static uint64_t next_random(void) {
    static uint64_t state = 1;
    uint64_t x = state += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

/* A float of `width` bits whose exponent and fraction are each often at an edge. As an integer it
 * is as often small, or next to a power of two. */
static uint64_t edgy_bits(unsigned width, unsigned fraction_bits) {
    uint64_t top = (1ull << (width - 1 - fraction_bits)) - 1, ones = (1ull << fraction_bits) - 1;
    uint64_t r = next_random(), choice = next_random();
    const uint64_t exponents[] = {
        0, 1, top, top - 1, top / 2, top / 2 + r % 8, top / 2 + r % 70 - 4, r};
    const uint64_t fractions[] = {
        0, ones, r >> 58, ones - r % 4, r >> 8 << fraction_bits / 2, r >> 8, r >> 9, r >> 10};
    return (choice >> 63) << (width - 1) | (exponents[choice % 8] & top) << fraction_bits |
           (fractions[choice / 8 % 8] & ones);
}

static uint64_t random_input(unsigned kind) {
    uint64_t value = 0;
    unsigned width = 16 << kind % 3;
    if (kind >= 3) return next_random() >> (kind == 3 ? 0 : next_random() % 64);
    for (unsigned shift = 0; shift < 64; shift += width)
        value |= edgy_bits(width, width == 16 ? 10 : width == 32 ? 23 : 52) << shift;
    return value;
}

static struct case_data data[CASE_INPUTS];

static bool check_kernel(struct machine *machine, const struct host_case *host, const char *form,
                         unsigned blocks, unsigned threads, unsigned count) {
    char kernel[96];
    snprintf(kernel, sizeof kernel, "%s_%s", form, host->name);
    for (unsigned i = 0; i < count; i++) data[i].result = 0x0123456789abcdef;
    if (machine_run(machine, kernel, blocks, threads, data, sizeof data) != ISA_ENDED) {
        printf("%s: %s: %s: %s\n", machine->gpu->name, kernel, machine->event.fault.mnemonic,
               machine->event.fault.detail);
        return false;
    }
    for (const struct case_data *d = data; d < data + count; d++) {
        uint64_t wanted = host->function(d->a, d->b, d->c);
        if (d->result == wanted) continue;
        printf("%s: %s(%016" PRIx64 ", %016" PRIx64 ", %016" PRIx64 ") gave %" PRIx64
               ", not %" PRIx64 "\n",
               machine->gpu->name, kernel, d->a, d->b, d->c, d->result, wanted);
        return false;
    }
    return true;
}

int main(int argc, char **argv) {
    CHECK(argc == 4);
    isa_set_limit_host(strtol(argv[3], NULL, 10));
    void *library = dlopen(argv[1], RTLD_NOW);
    CHECK(library);
    const struct host_case *const *cases = dlsym(library, "cases");
    CHECK(cases && *cases);
    struct machine machine;
    machine_load(&machine, argv[2]);
    for (unsigned i = 0; i < CASE_INPUTS; i++)
        data[i] =
            (struct case_data){random_input(i % 5), random_input(i % 5), random_input(i % 5), 0};
    unsigned failures = 0;
    for (const struct host_case *host = *cases; host; host = host->next) {
        failures += !check_kernel(&machine, host, "vector", CASE_INPUTS / CASE_BLOCK, CASE_BLOCK,
                                  CASE_INPUTS);
        if (host->has_uniform_kernel)
            failures += !check_kernel(&machine, host, "uniform", CASE_UNIFORM_INPUTS, 1,
                                      CASE_UNIFORM_INPUTS);
    }
    return failures != 0;
}
