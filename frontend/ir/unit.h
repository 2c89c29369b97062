/* The IR step: gives the marks of the token pass their meaning in Clang's bitcode. */
#pragma once

#include "frontend/job.h"
#include "frontend/tokens/rewrite.h"
#include "support/ir.h"

enum mark {
    MARKED_HOST = 1 << 0,
    MARKED_DEVICE = 1 << 1,
    MARKED_CONSTANT = 1 << 2,
    MARKED_MANAGED = 1 << 3,
    MARKED_SHARED = 1 << 4,
    MARKED_STATIC = 1 << 5, /* a __shared__ variable that the token pass had to call extern */
    MARKED_CONST = 1 << 6,
};

struct unit {
    struct job *job;
    struct rewrite *rewrite;
    struct ir ir;
    struct table marks, sides;                 /* by symbol name */
    struct table last_with_name, last_on_line; /* where the outline's chains start */
};

/* A function that returns false has reported why. */
bool unit_read(struct unit *unit, struct bytes bitcode);
bool unit_write(struct unit *unit, struct bytes *bitcode);
/* Moves the annotations and marking sections out of the IR and into `marks`. */
void unit_take_marks(struct unit *unit);
unsigned unit_marks(const struct unit *unit, LLVMValueRef global);
struct bytes unit_key(LLVMValueRef global);
/* Gives `new` the name and the uses of `old`, and deletes that. */
void unit_replace(struct unit *unit, LLVMValueRef old, LLVMValueRef new);
void unit_delete_global(struct unit *unit, const char *name);
/* A private constant that holds `text` and a zero byte. */
LLVMValueRef unit_string(struct unit *unit, const char *text);
/* Under --rdc, what static kernels and variables are called on both sides. Returns NULL if `name`
 * is not one that Clang has made unique; otherwise sets *plain to it without that part. */
const char *unit_unique_name(struct unit *unit, const char *name, const char **plain);
const char *unit_make_unique(struct unit *unit, const char *plain);

/* Emits, at the builder's position, what stands in for the address of `global`. */
typedef LLVMValueRef address_builder(struct ir *ir, LLVMValueRef global);
/* Replaces each instruction's use of the address, in constant expressions too. Reports an error if
 * an initializer holds it. */
bool addresses_replace(struct unit *unit, LLVMValueRef global, address_builder *build);

/* Fills the chains that the functions of sides.h search. */
void sides_index(struct unit *unit);

bool device_finish(struct unit *unit);
/* The steps of device_finish, in their order. */
void variables_place(struct unit *unit);
void launches_lower(struct unit *unit);
bool names_write(struct unit *unit);
bool reach_check(struct unit *unit);
bool variables_lower(struct unit *unit);
void asm_text_paste(struct unit *unit);
void long_double_narrow(struct ir *ir);

bool host_finish(struct unit *unit);
void argument_order_follow_gcc(struct unit *unit);
bool openmp_link(struct unit *unit);
bool registration_finish(struct unit *unit);
/* True for threadIdx and its like. */
bool variables_is_built_in(LLVMValueRef global);
