/* Which side a function of the IR is for, by nvcc's rules, and where in the source things are. */
#pragma once

#include "frontend/ir/unit.h"

enum side {
    SIDE_HOST = 1,
    SIDE_DEVICE,
    SIDE_BOTH,
    SIDE_HOST_CONSTEXPR, /* the device may call it under --expt-relaxed-constexpr */
    SIDE_INFERRED,       /* a lambda, an implicit member, or what nvcc lets both sides call */
};

enum side sides_of(struct unit *unit, LLVMValueRef function);
/* A declaration of a function that the module defines; NULL for one that has none in the text. */
const struct function *sides_declaration(struct unit *unit, LLVMValueRef function);
/* Whether any function of that name says __device__. */
bool sides_declares_for_device(struct unit *unit, struct bytes name);
/* Whether `name` is the name of `function`, and of no member of a class. */
bool sides_names_free_function(struct unit *unit, struct bytes name, LLVMValueRef function);
/* The token of an instruction, or of the function around it. May be NULL. Slow. */
struct token *sides_token(struct unit *unit, LLVMValueRef inst);
struct location sides_location(struct unit *unit, LLVMValueRef inst);
/* For a message. */
const char *sides_name(struct unit *unit, LLVMValueRef global);
/* Whether the name is that of a replaceable operator new or delete. */
bool sides_is_allocator(const char *name);
