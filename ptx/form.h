/* What a family of instructions codes against. A family is a table of forms, each a row with its
 * syntax and its lowering; ptx/families.c lists the tables. Shared code matches a statement against
 * every row of its mnemonic, takes the first that fits, handles the guard, reads the sources and
 * writes the results.
 *
 * The syntax reads like the PTX manual's: "setp(.eq|.ne){.ftz}.T p|q, a, b".
 *
 *   .word           a required modifier, which may be a type: .f32
 *   {.a|.b}         at most one of these
 *   (.a|.b)         exactly one of these
 *   .T .U .V .W     the first to fourth type written, one of the row's set `t`, `u`, `v` or `w`
 *
 * Modifiers may be written in any order, except that types keep theirs, as do .row and .col.
 * An operand is a letter. `d`, `p` and `q` are results, and may be the sink `_`; others are
 * sources.
 *
 *   a               of the first type written; `p` and `q` are predicates
 *   a:U  a:u32      of that type. A source of type pred may be written `!a`, and arrives negated
 *   a:2T            of twice the width
 *   a:T+            the register may be wider: a source is cut, a result extended by its sign
 *   a:f32*4         {a0, a1, a2, a3}, as one flat LLVM vector: f16x2*4 is <8 x half>
 *   a:b32*n         as many as the modifier .v2, .x1 and so on says; a scalar without one
 *   a:imm           an integer constant, as an i32. With a:imm<4 it must be below 4
 *   a:mask          a mask of lanes, as the i64 of codegen/library/warp.h
 *   c:policy        a cache policy, written exactly when .L2::cache_hint is, else NULL
 *   a:label         a label, as the value of its basic block
 *   a:u32.sel       may carry a selector, as in a.b0 or d.h10
 *   -a              may be written with a minus sign, which the lowering applies
 *   [a]             a pointer into the state space that the modifiers name, else a generic one
 *   [a:shared]      a pointer into that space
 *   [h:b64, c:f32*2] two sources in one pair of brackets, as textures have them
 *   d|p             a second result, which a statement may leave out
 *   a{, b}          a source that a statement may leave out, and that is then NULL
 *   ...             any operands, which the lowering takes from `function->statement` */
#pragma once

#include "ptx/type.h"
#include "support/ir_build.h"

enum { PTX_MAX_MODIFIERS = 16, PTX_MAX_OPERANDS = 8 };

/* A statement that matched its form. */
struct ptx_inst {
    const struct ptx_form *form;
    const char *modifiers[PTX_MAX_MODIFIERS + 1];   /* as written, with their dots; then NULL */
    const struct ptx_type *type[PTX_MAX_MODIFIERS]; /* the modifiers that are types, in order */
    enum address_space space;                       /* the first state space written */

    /* The sources, in the form's order, as ptx_llvm_type has them. */
    LLVMValueRef src[PTX_MAX_OPERANDS];
    const char *selector[PTX_MAX_OPERANDS]; /* ".b0", or NULL */
    bool negated[PTX_MAX_OPERANDS];

    LLVMTypeRef result_type; /* of the first result; void without one */
    const char *result_selector;
    struct ptx_function *function; /* for the families that branch, call or carry */
};

/* Emits at the builder's position, and may add blocks. Returns the result, in any type of its
 * size; ptx_pair of both where the form has two; anything where it has none. */
typedef LLVMValueRef ptx_lowering(struct ir *ir, const struct ptx_inst *inst);

struct ptx_form {
    const char *syntax;
    ptx_types t, u, v, w;

    /* One of these three. */
    ptx_lowering *lower;
    const char *library; /* __carmine_NAME takes the sources and returns `result_type`;
                          * a T or U in NAME stands for that type's name */
    const char *refusal; /* why Carmine lacks it. The syntax is then just its leading words */

    unsigned variant; /* the row's own, for a lowering that serves several */
    unsigned min_sm;  /* where NVIDIA needs more than sm_86. Carmine takes it for any target */
    /* A rule that the syntax cannot state: returns what is wrong, or NULL. Sees all but `src`. */
    const char *(*check)(const struct ptx_inst *inst);
};

struct ptx_family {
    const char *title; /* its heading in the manual */
    const struct ptx_form *forms;
    size_t count;
};

#define PTX_FAMILY(name, title, forms)                                                             \
    const struct ptx_family ptx_##name##_family = {title, forms, ARRAY_COUNT(forms)}

/* Ends with NULL. */
extern const struct ptx_family *const ptx_families[];

/* Whether the statement has the modifier, or any of several: ".ftz", ".min|.max". */
bool ptx_has(const struct ptx_inst *inst, const char *choices);
/* The position among `choices`, such as ".rn|.rz|.rm|.rp", of the one written; -1 for none. */
int ptx_choice(const struct ptx_inst *inst, const char *choices);
/* The same for the nth one written, from 0: of ".row|.col", say. */
int ptx_nth_choice(const struct ptx_inst *inst, const char *choices, unsigned nth);
/* The two results of `d|p`. */
LLVMValueRef ptx_pair(struct ir *ir, LLVMValueRef first, LLVMValueRef second);
/* For an instruction that changes no result on AMD: emits nothing, and gives zero. */
ptx_lowering ptx_lower_hint;
