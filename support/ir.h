/* Building and walking LLVM IR through the C API. Helpers infer types from their operands. */
#pragma once

#include "support/arena.h"
#include "support/diag.h"
#include "support/gpu.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <stdint.h>

/* The same numbers on NVPTX and AMDGPU. */
enum address_space {
    SPACE_GENERIC = 0,
    SPACE_GLOBAL = 1,
    SPACE_SHARED = 3,
    SPACE_CONSTANT = 4,
    SPACE_LOCAL = 5,
};

typedef LIST(LLVMValueRef) value_list;

struct ir {
    struct arena *arena;
    struct diag *diag;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    const struct gpu *gpu;        /* NULL in the front end */
    LLVMTargetMachineRef machine; /* may be NULL */
    LLVMTypeRef void_type, i1, i8, i16, i32, i64, f16, bf16, f32, f64, ptr;
};

/* Makes a context and a builder. The caller sets `module`, which ir_release then disposes. */
void ir_init(struct ir *ir, struct arena *arena, struct diag *diag);
void ir_release(struct ir *ir);

#define IR_EACH_FUNCTION(f, module)                                                                \
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
#define IR_EACH_GLOBAL(g, module)                                                                  \
    for (LLVMValueRef g = LLVMGetFirstGlobal(module); g; g = LLVMGetNextGlobal(g))
#define IR_EACH_BLOCK(b, function)                                                                 \
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b))
#define IR_EACH_INSTRUCTION(i, block)                                                              \
    for (LLVMValueRef i = LLVMGetFirstInstruction(block); i; i = LLVMGetNextInstruction(i))
#define IR_EACH_USE(u, value) for (LLVMUseRef u = LLVMGetFirstUse(value); u; u = LLVMGetNextUse(u))

/* Snapshots, which stay valid while the IR changes. */
value_list ir_instructions(struct ir *ir, LLVMValueRef function);
value_list ir_users(struct ir *ir, LLVMValueRef value);

/* Called with the builder before `inst`, at its debug location. Returns the value that replaces
 * it (any instruction, for one without a result), or NULL to leave it alone. */
typedef LLVMValueRef ir_rewriter(struct ir *ir, LLVMValueRef inst);
void ir_rewrite(struct ir *ir, ir_rewriter *rewriter);
/* Returns whether it replaced anything. */
bool ir_rewrite_function(struct ir *ir, LLVMValueRef function, ir_rewriter *rewriter);
/* Runs LLVM passes, written as for `opt -passes=`. */
void ir_run_passes(struct ir *ir, const char *passes);
void ir_run_function_passes(struct ir *ir, LLVMValueRef function, const char *passes);

const char *ir_name(LLVMValueRef value);
bool ir_name_starts(LLVMValueRef value, const char *prefix);
void ir_rename(LLVMValueRef value, const char *name);
/* The function that holds `inst`. */
LLVMValueRef ir_function_of(LLVMValueRef inst);
/* The function that `inst` calls directly, or NULL. */
LLVMValueRef ir_callee(LLVMValueRef inst);
bool ir_is_call_to(LLVMValueRef inst, const char *name);
/* To any function whose name starts so. */
bool ir_is_call_to_any(LLVMValueRef inst, const char *prefix);
bool ir_is_kernel(LLVMValueRef function);
/* From debug information; NOWHERE without it. */
struct location ir_location(struct ir *ir, LLVMValueRef inst);
/* An i32 module flag, 0 when absent. */
unsigned ir_module_flag(LLVMModuleRef module, const char *name);
/* The first adds a flag that is absent, and the second changes one that is there. */
void ir_set_module_flag(struct ir *ir, const char *name, unsigned value);
void ir_change_module_flag(struct ir *ir, LLVMModuleRef module, const char *name, unsigned value);

LLVMAttributeRef ir_attribute(struct ir *ir, const char *name, uint64_t value);
unsigned ir_attribute_kind(const char *name);
unsigned ir_metadata_kind(struct ir *ir, const char *name);
unsigned ir_sync_scope(struct ir *ir, const char *name);
void ir_add_function_attribute(struct ir *ir, LLVMValueRef function, const char *name);
bool ir_has_function_attribute(LLVMValueRef function, const char *name);
void ir_remove_function_attribute(LLVMValueRef function, const char *name);
void ir_set_string_attribute(struct ir *ir, LLVMValueRef function, const char *key,
                             const char *value);
/* NULL when absent. */
const char *ir_string_attribute(struct ir *ir, LLVMValueRef function, const char *key);

void ir_position_before(struct ir *ir, LLVMValueRef inst);
/* Before the first instruction of the function that is no alloca. */
void ir_position_after_allocas(struct ir *ir, LLVMValueRef function);
LLVMValueRef ir_u32(struct ir *ir, uint32_t value);
LLVMValueRef ir_u64(struct ir *ir, uint64_t value);
LLVMTypeRef ir_pointer_type(struct ir *ir, enum address_space space);
/* A variable in the entry block of the builder's function, in the data layout's alloca space. */
LLVMValueRef ir_alloca(struct ir *ir, LLVMTypeRef type);

/* Expands to the `values, count` pair that the calls below take. */
#define IR_VALUES(...)                                                                             \
    (LLVMValueRef[]){__VA_ARGS__}, sizeof((LLVMValueRef[]){__VA_ARGS__}) / sizeof(LLVMValueRef)

/* Calls `name`, such as a function of the device library, declaring it from the arguments' types.
 */
LLVMValueRef ir_call(struct ir *ir, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                     size_t count);
/* Calls an intrinsic that is overloaded on the one type `overload`, or on none when that is NULL.
 */
LLVMValueRef ir_intrinsic(struct ir *ir, const char *name, LLVMTypeRef overload,
                          LLVMValueRef *arguments, size_t count);

/* A statement of the GPU's own assembly, in LLVM's notation. */
struct assembly {
    const char *text, *constraints;
    bool is_volatile;
};
LLVMValueRef ir_assembly(struct ir *ir, struct assembly assembly, LLVMTypeRef result,
                         LLVMValueRef *arguments, size_t count);

/* Plants an error, rendered by diag_render, at the builder's position. It is reported only if a
 * kernel still reaches it after optimisation: dead code may hold what Carmine cannot compile. */
void ir_refuse(struct ir *ir, const char *rendered_error);
bool ir_is_refusal(struct ir *ir, LLVMValueRef function);
/* Reports each planted error that is left, once. Returns true when there is none. */
bool ir_report_refusals(struct ir *ir);
