/* The cache of decoded instructions. A slot is written once, under the lock, and read without. */
#include "emulator/isa/code.h"

#include "emulator/isa/decode.h"

#include <stdlib.h>

struct isa_code *isa_code_create(const struct gpu *gpu, uint64_t address, const void *bytes,
                                 size_t size) {
    struct isa_code *code = calloc(1, sizeof *code);
    if (!code) return NULL;
    pthread_mutex_init(&code->lock, NULL);
    code->set = isa_set_find(gpu);
    code->address = address;
    code->bytes = bytes;
    code->dwords = size / 4;
    for (int i = 0; i < 2; i++) code->decoded[i] = calloc(size / 4 + 1, sizeof(inst_slot));
    if (code->set && code->decoded[0] && code->decoded[1] && size / 4 < UINT32_MAX) return code;
    isa_code_release(code);
    return NULL;
}

void isa_code_release(struct isa_code *code) {
    if (!code) return;
    for (int i = 0; i < 2; i++) free(code->decoded[i]);
    arena_release(&code->arena);
    pthread_mutex_destroy(&code->lock);
    free(code);
}

const struct inst *isa_code_decode(struct isa_code *code, uint32_t index, unsigned wave_size) {
    inst_slot *slot = &code->decoded[wave_size == 64][index];
    pthread_mutex_lock(&code->lock);
    const struct inst *inst = atomic_load_explicit(slot, memory_order_relaxed);
    if (!inst) {
        inst = isa_decode(code, index, wave_size);
        atomic_store_explicit(slot, inst, memory_order_release);
    }
    pthread_mutex_unlock(&code->lock);
    return inst;
}
