/* Strings steps together as x86-64 code that only loads arguments and calls. A loop over the steps
 * would make every call from one place, which the host mispredicts nearly every time. Elsewhere,
 * and where memory may not be both written and executed, that loop is what runs. */
#include "emulator/isa/step.h"
#include "emulator/isa/wave.h"

#ifdef __x86_64__

#include <stdalign.h>
#include <sys/mman.h>

enum { CHUNK_SIZE = 128 << 10, CHUNK_COUNT = 512 };
enum { LONGEST_STEP = 56, LONGEST_FRAME = 96, ENTRY_ALIGNMENT = 16 }; /* in bytes */

/* Being part of this library, the pool is within a direct call's reach of every function. */
static alignas(4096) uint8_t pool[CHUNK_COUNT][CHUNK_SIZE];
static _Atomic(const struct isa_code *) owners[CHUNK_COUNT];

static bool take_chunk(struct isa_code *code) {
    for (int i = 0; i < CHUNK_COUNT; i++) {
        const struct isa_code *nobody = NULL;
        if (!atomic_compare_exchange_strong(&owners[i], &nobody, code)) continue;
        if (mprotect(pool[i], CHUNK_SIZE, PROT_READ | PROT_WRITE | PROT_EXEC) != 0) {
            owners[i] = NULL;
            break;
        }
        code->native.at = pool[i];
        code->native.end = pool[i] + CHUNK_SIZE;
        return true;
    }
    code->native.is_refused = true;
    return false;
}

void isa_native_release(struct isa_code *code) {
    for (int i = 0; code->native.at && i < CHUNK_COUNT; i++)
        if (owners[i] == code) owners[i] = NULL;
}

enum host_register { RCX = 1, RDX, RBX, RSI = 6, RDI, R8 }; /* RBX holds the wave */

#define PUT(at, ...) put(at, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static void put(uint8_t **at, const void *bytes, size_t size) {
    memcpy(*at, bytes, size);
    *at += size;
}

static void put_distance(uint8_t **at, uintptr_t target) {
    int32_t distance = target - (uintptr_t)(*at + sizeof distance);
    put(at, &distance, sizeof distance);
}

static void put_argument(uint8_t **at, enum host_register reg, struct place place) {
    const uint8_t from_wave = (reg & 7) << 3 | RBX, wide = reg >= R8 ? 0x4c : 0x48;
    if (place.fixed) {
        PUT(at, 0x48, 0xb8 + reg); /* mov reg, fixed */
        put(at, (const void *)&place.fixed, sizeof place.fixed);
    } else if (place.offset > INT8_MAX) {
        PUT(at, wide, 0x8d, 0x80 | from_wave); /* lea reg, [rbx + offset] */
        put(at, &place.offset, sizeof place.offset);
    } else if (place.offset) {
        PUT(at, wide, 0x8d, 0x40 | from_wave, place.offset);
    }
}

/* lanes/ leaves the upper halves of the vector registers in use. Clearing them is slow on AMD's
 * older processors, and on Intel's it is slow not to. */
static void put_call(uint8_t **at, uintptr_t function) {
    PUT(at, 0xe8);
    put_distance(at, function);
    if (!__builtin_cpu_is("amd")) PUT(at, 0xc5, 0xf8, 0x77); /* vzeroupper */
}

static void put_wave_argument(uint8_t **at) { PUT(at, 0x48, 0x89, 0xdf); /* mov rdi, rbx */ }

static void put_step(uint8_t **at, const struct step *step, const uint8_t *stopped) {
    static const enum host_register registers[STEP_PLACES] = {RDI, RSI, RDX, RCX};
    if (step->compute) {
        for (int i = 0; i < STEP_PLACES; i++) put_argument(at, registers[i], step->places[i]);
        put_argument(at, R8, (struct place){.offset = offsetof(struct isa_wave, context)});
        put_call(at, (uintptr_t)step->compute);
        return;
    }
    put_wave_argument(at);
    put_argument(at, RSI, step->places[0]);
    put_call(at, (uintptr_t)step->run);
    PUT(at, 0x84, 0xc0, 0x0f, 0x84); /* test al, al; jz stopped */
    put_distance(at, (uintptr_t)stopped);
}

static void put_exit(uint8_t **at, routine *(*choose)(struct isa_wave *)) {
    put_wave_argument(at);
    put_call(at, (uintptr_t)choose);
    put_wave_argument(at);
    PUT(at, 0x5b, 0xff, 0xe0); /* pop rbx; jmp rax */
}

/* Each way out has a jump of its own, so that the host learns where it leads. */
static void put_exits(uint8_t **at, uint32_t next, routine *(*follow)(struct isa_wave *),
                      routine *(*jump)(struct isa_wave *)) {
    _Static_assert(offsetof(struct isa_wave, pc) <= INT8_MAX, "it is a short displacement");
    PUT(at, 0x81, 0x7b, offsetof(struct isa_wave, pc)); /* cmp dword [rbx + pc], next */
    put(at, &next, sizeof next);
    PUT(at, 0x75, 0); /* jne, over the first exit */
    uint8_t *first = *at;
    put_exit(at, follow);
    first[-1] = *at - first;
    put_exit(at, jump);
}

routine *isa_native_assemble(struct isa_code *code, const struct step *steps, size_t count,
                             uint32_t next, routine *(*follow)(struct isa_wave *),
                             routine *(*jump)(struct isa_wave *)) {
    const size_t most = count * LONGEST_STEP + LONGEST_FRAME;
    if (code->native.is_refused || most > CHUNK_SIZE ||
        (most > (size_t)(code->native.end - code->native.at) && !take_chunk(code)))
        return NULL;
    uint8_t *at = code->native.at;
    const uint8_t *stopped = at;
    PUT(&at, 0x5b, 0xc3); /* pop rbx; ret */
    uint8_t *entry = at += -(uintptr_t)at % ENTRY_ALIGNMENT;
    PUT(&at, 0xf3, 0x0f, 0x1e, 0xfa, 0x53, 0x48, 0x89, 0xfb); /* endbr64; push rbx; mov rbx, rdi */
    for (size_t i = 0; i < count; i++) put_step(&at, &steps[i], stopped);
    put_exits(&at, next, follow, jump);
    code->native.at = at;
    return (routine *)(uintptr_t)entry;
}

#else

routine *isa_native_assemble(struct isa_code *code, const struct step *steps, size_t count,
                             uint32_t next, routine *(*follow)(struct isa_wave *),
                             routine *(*jump)(struct isa_wave *)) {
    (void)code, (void)steps, (void)count, (void)next, (void)follow, (void)jump;
    return NULL;
}

void isa_native_release(struct isa_code *code) { (void)code; }

#endif
