/* The least that runs a kernel on the instruction engine alone: no HSA, and one thread. */
#pragma once

#include "emulator/isa/isa.h"

struct machine {
    const struct gpu *gpu;
    struct Elf *elf;
    uint8_t *image;
    size_t image_size;
    struct isa_code *code;
    struct isa_core core;
    struct isa_event event; /* of the wave that stopped the last run */
};

/* The kernel's one argument is the GPU's address of the buffer, which is this. */
#define MACHINE_BUFFER 0x200000000ull

/* Takes a linked code object. Exits on any failure. */
void machine_load(struct machine *machine, const char *path);
/* Runs `blocks` blocks of `threads`, one after another. ISA_ENDED, ISA_TRAP or ISA_FAULT. */
enum isa_stop machine_run(struct machine *machine, const char *kernel, unsigned blocks,
                          unsigned threads, void *buffer, size_t size);
