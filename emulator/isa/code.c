#include "emulator/isa/code.h"

#include "emulator/isa/step.h"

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
    bool is_whole = code->set && size / 4 < UINT32_MAX;
    for (int i = 0; i < 2; i++) {
        code->decoded[i] = calloc(size / 4 + 1, sizeof(struct inst *));
        code->spans[i] = calloc(size / 4 + 1, sizeof(span_slot));
        is_whole = is_whole && code->decoded[i] && code->spans[i];
    }
    if (is_whole) return code;
    isa_code_release(code);
    return NULL;
}

void isa_code_release(struct isa_code *code) {
    if (!code) return;
    for (int i = 0; i < 2; i++) {
        free(code->decoded[i]);
        free(code->spans[i]);
    }
    isa_native_release(code);
    arena_release(&code->arena);
    pthread_mutex_destroy(&code->lock);
    free(code);
}

void *isa_code_allocate_lines(struct isa_code *code, size_t size) {
    char *room = arena_alloc(&code->arena, size + ROW_ALIGNMENT);
    return room + -(uintptr_t)room % ROW_ALIGNMENT;
}

struct constant {
    struct constant *next;
    lane_row *rows;
};

const uint32_t *isa_code_constant(struct isa_code *code, uint32_t low, uint32_t high) {
    struct constant **bucket =
        &code->constants[((low ^ high) * 0x9e3779b1 >> 16) % CONSTANT_BUCKETS];
    for (const struct constant *known = *bucket; known; known = known->next)
        if (known->rows[0][0] == low && known->rows[1][0] == high) return known->rows[0];
    struct constant *constant = arena_alloc(&code->arena, sizeof *constant);
    *constant = (struct constant){*bucket, isa_code_allocate_lines(code, 2 * sizeof(lane_row))};
    for (int lane = 0; lane < ROW; lane++) {
        constant->rows[0][lane] = low;
        constant->rows[1][lane] = high;
    }
    *bucket = constant;
    return constant->rows[0];
}
