/* Sends the math that AMDGPU lacks, or only approximates, to the device library, and applies the
 * options that trade accuracy for speed. */
#include "codegen/passes.h"
#include "support/ir_build.h"
#include "support/portable.h"

#include <string.h>

/* llvm.NAME is libm's NAME. The back end is right on all the others. */
static const char *const library_intrinsics[] = {
    "acos", "asin", "atan", "atan2", "cos", "cosh", "exp",    "exp10",   "exp2",  "log",    "log10",
    "log2", "pow",  "sin",  "sinh",  "tan", "tanh", "llrint", "llround", "lrint", "lround",
};

/* What --use_fast_math replaces. */
static const char *const fast_functions[] = {
    "cosf", "exp10f", "expf", "log10f", "log2f", "logf", "powf", "sinf", "sincosf", "tanf", "tanhf",
};

static bool has_flag(struct ir *ir, const char *name) { return ir_module_flag(ir->module, name); }

static LLVMValueRef call_on_operands(struct ir *ir, const char *name, LLVMValueRef inst) {
    size_t count = LLVMIsACallInst(inst) ? LLVMGetNumArgOperands(inst) : 2;
    LLVMValueRef *operands = arena_alloc(ir->arena, count * sizeof(LLVMValueRef));
    for (size_t i = 0; i < count; i++) operands[i] = LLVMGetOperand(inst, i);
    return ir_call(ir, name, LLVMTypeOf(inst), operands, count);
}

/* libm's name for the type of the first operand; NULL for a type that it has none for. */
static const char *libm_name(struct ir *ir, const char *name, LLVMValueRef inst) {
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(inst, 0));
    return type == ir->f64 ? name : type == ir->f32 ? arena_format(ir->arena, "%sf", name) : NULL;
}

static LLVMValueRef call_libm(struct ir *ir, const char *name, LLVMValueRef inst) {
    name = libm_name(ir, name, inst);
    return name ? call_on_operands(ir, name, inst) : NULL;
}

/* These two intrinsics return a pair, where libm writes through pointers. */
static LLVMValueRef bind_pair(struct ir *ir, bool is_modf, LLVMValueRef inst) {
    const char *name = libm_name(ir, is_modf ? "modf" : "sincos", inst);
    if (!name) return NULL;
    LLVMValueRef x = LLVMGetOperand(inst, 0), outputs[2], results[2];
    for (int i = 0; i < 2; i++)
        outputs[i] = LLVMBuildAddrSpaceCast(ir->builder, ir_alloca(ir, LLVMTypeOf(x)), ir->ptr, "");
    if (is_modf)
        LLVMBuildStore(ir->builder, ir_call(ir, name, LLVMTypeOf(x), IR_VALUES(x, outputs[1])),
                       outputs[0]);
    else
        ir_call(ir, name, ir->void_type, IR_VALUES(x, outputs[0], outputs[1]));
    for (int i = 0; i < 2; i++)
        results[i] = LLVMBuildLoad2(ir->builder, LLVMTypeOf(x), outputs[i], "");
    return ir_struct(ir, results, 2);
}

static bool is_intrinsic(LLVMValueRef callee, const char *name) {
    const char *own = ir_name(callee) + strlen("llvm.");
    return strncmp(own, name, strlen(name)) == 0 && own[strlen(name)] == '.';
}

static LLVMValueRef bind(struct ir *ir, LLVMValueRef inst) {
    if (LLVMGetInstructionOpcode(inst) == LLVMFRem) return call_libm(ir, "fmod", inst);
    LLVMValueRef callee = ir_callee(inst);
    if (!callee || !LLVMGetIntrinsicID(callee)) return NULL;
    if (is_intrinsic(callee, "modf") || is_intrinsic(callee, "sincos"))
        return bind_pair(ir, is_intrinsic(callee, "modf"), inst);
    for (size_t i = 0; i < ARRAY_COUNT(library_intrinsics); i++)
        if (is_intrinsic(callee, library_intrinsics[i]))
            return call_libm(ir, library_intrinsics[i], inst);
    return NULL;
}

static LLVMValueRef use_fast_function(struct ir *ir, LLVMValueRef inst) {
    LLVMValueRef callee = ir_callee(inst);
    if (!callee || !LLVMIsDeclaration(callee)) return NULL;
    for (size_t i = 0; i < ARRAY_COUNT(fast_functions); i++)
        if (strcmp(ir_name(callee), fast_functions[i]) == 0)
            return call_on_operands(
                ir, arena_format(ir->arena, "__carmine_fast_%s", fast_functions[i]), inst);
    return NULL;
}

static LLVMValueRef approximate_divide(struct ir *ir, LLVMValueRef inst) {
    if (LLVMGetInstructionOpcode(inst) != LLVMFDiv || LLVMTypeOf(inst) != ir->f32) return NULL;
    return call_on_operands(ir, "__carmine_approximate_divide", inst);
}

static LLVMValueRef approximate_root(struct ir *ir, LLVMValueRef inst) {
    if (!ir_is_call_to(inst, "llvm.sqrt.f32") && !ir_is_call_to(inst, "sqrtf")) return NULL;
    return call_on_operands(ir, "__carmine_approximate_sqrt", inst);
}

void codegen_bind_math(struct ir *ir) {
    ir_rewrite(ir, bind);
    if (has_flag(ir, PORTABLE_FLAG_FAST_MATH)) ir_rewrite(ir, use_fast_function);
    if (has_flag(ir, PORTABLE_FLAG_APPROXIMATE_DIVIDE)) ir_rewrite(ir, approximate_divide);
    if (has_flag(ir, PORTABLE_FLAG_APPROXIMATE_ROOT)) ir_rewrite(ir, approximate_root);
}
