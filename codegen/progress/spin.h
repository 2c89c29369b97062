/* Loops that wait for another thread: they go on until a value in memory changes. */
#pragma once

#include "codegen/edit.h"
#include "codegen/progress/cfg.h"

struct spin {
    const struct loop *loop;
    value_list polls;   /* the reads that it waits on */
    value_list signals; /* for a ring, the only writes that can end it; else empty */
};
typedef LIST(struct spin) spin_list;

/* A volatile or atomic read, or an atomic update. */
bool spin_is_shared_read(LLVMValueRef inst);
/* The pointer from which a load, store or atomic derives its address. */
LLVMValueRef spin_base_of(LLVMValueRef access);
/* The functions that hold a volatile or atomic read, or call one that does. */
value_list spin_polling_functions(struct ir *ir);
spin_list spin_find(const struct cfg *cfg, value_list polling_functions);
block_refs spin_headers(const struct cfg *cfg, value_list polling_functions);
