/* The parts of PTX's memory instructions that take more than a few operations. */
#include "codegen/library/library.h"

typedef uint32_t four_words __attribute__((vector_size(16)));

/* Copies `used` bytes and fills the rest of `size`, which is 4, 8 or 16, with zeros. */
void __carmine_cp_async(SHARED void *target, const GLOBAL void *source, uint32_t size,
                        uint32_t used) {
    four_words data = {0};
    if (used >= size) {
        if (size == 16)
            data = *(const GLOBAL four_words *)source;
        else
            data[0] = *(const GLOBAL uint32_t *)source;
        if (size == 8) data[1] = ((const GLOBAL uint32_t *)source)[1];
    }
    if (size == 16)
        *(SHARED four_words *)target = data;
    else
        *(SHARED uint32_t *)target = data[0];
    if (size == 8) ((SHARED uint32_t *)target)[1] = data[1];
#pragma nounroll
    for (uint32_t i = 0; used < size && i < used; i++)
        ((SHARED char *)target)[i] = ((const GLOBAL char *)source)[i];
}

bool is_shared(const void *address) INTRINSIC("amdgcn.is.shared");

static uint32_t bits_of(float value) { return __builtin_bit_cast(uint32_t, value); }

static float flush(uint32_t bits) {
    return __builtin_bit_cast(float, bits & 0x7f800000 ? bits : bits & 0x80000000);
}

/* From 2^-101 up, an addend absorbs a subnormal whole, and no sum with it is subnormal. */
bool __carmine_atomic_add_must_flush(const float *address, float value) {
    return __builtin_expect(__builtin_fabsf(value) < 0x1p-101f, false) && !is_shared(address);
}

/* Adding zero, the usual way to get here, mostly changes nothing and then costs only the load. */
float __carmine_atomic_add_flushing(float *address, float value) {
    GLOBAL uint32_t *word = (GLOBAL uint32_t *)address;
    uint32_t old = __atomic_load_n(word, __ATOMIC_RELAXED), sum;
    do sum = bits_of(flush(bits_of(flush(old) + flush(bits_of(value)))));
    while (sum != old && !__atomic_compare_exchange_n(word, &old, sum, false, __ATOMIC_RELAXED,
                                                      __ATOMIC_RELAXED));
    return __builtin_bit_cast(float, old);
}

/* A kernel's parameters lie between the address in its dispatch packet and the hidden ones. */
bool __carmine_is_parameter(const void *address) {
    enum { KERNARG_ADDRESS = 5 }; /* in words of 64 bits */
    uint64_t first = ((const CONSTANT uint64_t *)__builtin_amdgcn_dispatch_ptr())[KERNARG_ADDRESS];
    return (uint64_t)address >= first && (uint64_t)address < (uint64_t)hidden_arguments();
}

/* PTX from NVIDIA's compiler finds the two words of its grid barrier at the address in these
 * registers, which is 0 outside a cooperative launch. It leaves them ready for the next kernel. */
static uint64_t grid_workspace(void) {
    uint64_t barrier = hidden_arguments()->grid_sync;
    return barrier ? barrier + offsetof(struct grid_barrier, reserved) : 0;
}

uint32_t __carmine_sreg_envreg1(void) { return grid_workspace() >> 32; }
uint32_t __carmine_sreg_envreg2(void) { return grid_workspace(); }
