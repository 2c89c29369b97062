/* The device's variables: each into its address space, and the built-in and managed ones into what
 * portable bitcode has for them (docs/formats.md). */
#include "frontend/ir/unit.h"
#include "support/portable.h"

#include <llvm-c/Comdat.h>
#include <string.h>

static const struct built_in {
    const char *name;
    const char *registers[3];
} built_in_table[] = {
    {"threadIdx", {"tid.x", "tid.y", "tid.z"}},
    {"blockIdx", {"ctaid.x", "ctaid.y", "ctaid.z"}},
    {"blockDim", {"ntid.x", "ntid.y", "ntid.z"}},
    {"gridDim", {"nctaid.x", "nctaid.y", "nctaid.z"}},
    {"warpSize", {"warpsize"}},
};

static const struct built_in *find_built_in(LLVMValueRef global) {
    for (size_t i = 0; LLVMIsDeclaration(global) && i < ARRAY_COUNT(built_in_table); i++)
        if (strcmp(ir_name(global), built_in_table[i].name) == 0) return &built_in_table[i];
    return NULL;
}

bool variables_is_built_in(LLVMValueRef global) { return find_built_in(global); }

static value_list all_variables(struct ir *ir) {
    value_list variables = {0};
    IR_EACH_GLOBAL (variable, ir->module) LIST_PUSH(ir->arena, variables, variable);
    return variables;
}

static LLVMValueRef move_to(struct unit *unit, LLVMValueRef old, enum address_space space) {
    LLVMValueRef new =
        LLVMAddGlobalInAddressSpace(unit->ir.module, LLVMGlobalGetValueType(old), "", space);
    LLVMSetInitializer(new, LLVMGetInitializer(old));
    LLVMSetLinkage(new, LLVMGetLinkage(old));
    LLVMSetAlignment(new, LLVMGetAlignment(old));
    LLVMSetExternallyInitialized(new, LLVMIsExternallyInitialized(old));
    unit_replace(unit, old, new);
    return new;
}

/* A static variable is constructed unless its guard is set; a __shared__ one never is. */
static void skip_construction(struct ir *ir, LLVMValueRef variable) {
    const char *name = ir_name(variable);
    if (strncmp(name, "_ZZ", 3) != 0) return;
    LLVMValueRef guard =
        LLVMGetNamedGlobal(ir->module, arena_format(ir->arena, "_ZGV%s", name + 2));
    if (!guard) return;
    value_list users = ir_users(ir, guard);
    LLVMValueRef function = NULL;
    LIST_EACH (user, users) {
        if (!LLVMIsALoadInst(*user)) continue;
        function = ir_function_of(*user);
        LLVMReplaceAllUsesWith(*user, LLVMConstInt(LLVMTypeOf(*user), 1, false));
        LLVMInstructionEraseFromParent(*user);
    }
    if (function) ir_run_function_passes(ir, function, "instsimplify,simplifycfg");
}

static void place_shared(struct unit *unit, LLVMValueRef variable, unsigned marks) {
    skip_construction(&unit->ir, variable);
    variable = move_to(unit, variable, SPACE_SHARED);
    LLVMTypeRef type = LLVMGlobalGetValueType(variable);
    bool is_extern = LLVMIsDeclaration(variable);
    bool is_dynamic =
        is_extern && LLVMGetTypeKind(type) == LLVMArrayTypeKind && LLVMGetArrayLength2(type) == 0;
    if (is_dynamic) {
        LLVMSetLinkage(variable, LLVMExternalLinkage);
        return;
    }
    if (!LLVMTypeIsSized(type)) return;
    LLVMSetInitializer(variable, LLVMGetUndef(type));
    if (is_extern)
        LLVMSetLinkage(variable, unit->job->rdc && !(marks & MARKED_STATIC) ? LLVMWeakODRLinkage
                                                                            : LLVMInternalLinkage);
}

/* Clang shows the runtime a static variable only if this side's text has host code that uses it.
 * One with no value of its own is surely the host's to set. A module's may all be. */
static void show_to_runtime(struct unit *unit, LLVMValueRef variable, unsigned marks) {
    if (LLVMIsDeclaration(variable)) return;
    bool is_local = ir_name_starts(variable, "_ZZ");
    LLVMValueRef value = LLVMGetInitializer(variable);
    LLVMTypeRef type = LLVMTypeOf(value);
    bool is_empty = LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->ir.module), type) == 1 &&
                    LLVMGetTypeKind(type) == LLVMStructTypeKind;
    bool is_settable = LLVMIsNull(value) || (unit->job->module && !(marks & MARKED_CONST));
    bool is_hosts = is_settable && !is_empty && !is_local;
    if (LLVMGetLinkage(variable) == LLVMInternalLinkage && (is_hosts || marks & MARKED_MANAGED)) {
        if (unit->job->rdc) ir_rename(variable, unit_make_unique(unit, ir_name(variable)));
        *table_at(unit->job->arena, &unit->marks, unit_key(variable)) = marks;
        LLVMSetLinkage(variable, LLVMExternalLinkage);
        LLVMSetExternallyInitialized(variable, true);
    }
    if (LLVMIsExternallyInitialized(variable) && LLVMGetLinkage(variable) == LLVMLinkOnceODRLinkage)
        LLVMSetLinkage(variable, LLVMWeakODRLinkage);
}

/* Numbers, unlike a class, have no mutable part. With no value, they are the host's to set. */
static bool is_table_of_numbers(LLVMValueRef variable) {
    if (LLVMIsDeclaration(variable)) return false;
    LLVMValueRef value = LLVMGetInitializer(variable);
    while (LLVMIsAConstantArray(value)) value = LLVMGetOperand(value, 0);
    return LLVMIsAConstantDataArray(value);
}

void variables_place(struct unit *unit) {
    value_list variables = all_variables(&unit->ir);
    LIST_EACH (each, variables) {
        LLVMValueRef variable = *each;
        unsigned marks = unit_marks(unit, variable);
        /* Only definitions are annotated. Linking mends the space of an extern __constant__. */
        bool is_device_declaration =
            LLVMIsDeclaration(variable) &&
            LLVMGetPointerAddressSpace(LLVMTypeOf(variable)) == SPACE_CONSTANT;
        if (!marks && is_device_declaration)
            marks = *table_at(unit->job->arena, &unit->marks, unit_key(variable)) = MARKED_DEVICE;
        if (marks & MARKED_SHARED) {
            place_shared(unit, variable, marks);
        } else if (marks) {
            if (!(marks & MARKED_CONSTANT)) variable = move_to(unit, variable, SPACE_GLOBAL);
            show_to_runtime(unit, variable, marks);
            if (marks & MARKED_CONST && is_table_of_numbers(variable))
                LLVMSetGlobalConstant(variable, true);
        }
    }
}

/* A copy, which the optimiser takes apart again. */
static LLVMValueRef copy_built_in(struct ir *ir, LLVMValueRef global) {
    const struct built_in *built_in = find_built_in(global);
    LLVMValueRef copy = ir_alloca(ir, LLVMGlobalGetValueType(global));
    for (unsigned i = 0; i < 3 && built_in->registers[i]; i++) {
        const char *name =
            arena_format(ir->arena, "llvm.nvvm.read.ptx.sreg.%s", built_in->registers[i]);
        LLVMValueRef value = ir_intrinsic(ir, name, NULL, NULL, 0);
        LLVMValueRef field =
            LLVMBuildGEP2(ir->builder, ir->i32, copy, IR_VALUES(ir_u32(ir, i)), "");
        LLVMBuildStore(ir->builder, value, field);
    }
    return copy;
}

/* Nearly every use is a load of one field, which needs no copy. */
static void read_fields(struct ir *ir, LLVMValueRef address, const struct built_in *built_in,
                        size_t offset) {
    value_list users = ir_users(ir, address);
    LIST_EACH (user, users) {
        if (LLVMIsALoadInst(*user) && LLVMTypeOf(*user) == ir->i32 && offset % 4 == 0 &&
            offset < 12 && built_in->registers[offset / 4]) {
            ir_position_before(ir, *user);
            const char *name = arena_format(ir->arena, "llvm.nvvm.read.ptx.sreg.%s",
                                            built_in->registers[offset / 4]);
            LLVMReplaceAllUsesWith(*user, ir_intrinsic(ir, name, NULL, NULL, 0));
            LLVMInstructionEraseFromParent(*user);
        } else if (LLVMIsAConstantExpr(*user) && LLVMGetConstOpcode(*user) == LLVMAddrSpaceCast) {
            read_fields(ir, *user, built_in, offset);
        } else if (LLVMIsAConstantExpr(*user) && LLVMGetConstOpcode(*user) == LLVMGetElementPtr) {
            LLVMTypeRef type = LLVMGetGEPSourceElementType(*user);
            LLVMValueRef index = LLVMGetOperand(*user, LLVMGetNumOperands(*user) - 1);
            size_t stride = type == ir->i8 ? 1 : 4;
            if (type == ir->i8 || LLVMGetNumOperands(*user) == 3)
                read_fields(ir, *user, built_in, offset + stride * LLVMConstIntGetZExtValue(index));
        }
    }
}

static LLVMValueRef load_managed_pointer(struct ir *ir, LLVMValueRef twin) {
    const char *name = ir_name(twin);
    name = arena_copy(ir->arena, name, strlen(name) - strlen(PORTABLE_MANAGED_SUFFIX));
    return LLVMBuildLoad2(ir->builder, LLVMTypeOf(twin), LLVMGetNamedGlobal(ir->module, name), "");
}

static bool lower_managed(struct unit *unit, LLVMValueRef twin) {
    struct ir *ir = &unit->ir;
    const char *name = arena_format(ir->arena, "%s", ir_name(twin));
    ir_rename(twin, arena_format(ir->arena, "%s" PORTABLE_MANAGED_SUFFIX, name));
    LLVMValueRef pointer =
        LLVMAddGlobalInAddressSpace(ir->module, LLVMTypeOf(twin), name, SPACE_GLOBAL);
    LLVMSetAlignment(pointer, 8);
    LLVMSetLinkage(pointer, LLVMGetLinkage(twin));
    LLVMSetExternallyInitialized(pointer, true);
    if (!LLVMIsDeclaration(twin)) LLVMSetInitializer(pointer, LLVMConstNull(LLVMTypeOf(twin)));
    return addresses_replace(unit, twin, load_managed_pointer);
}

bool variables_lower(struct unit *unit) {
    value_list variables = all_variables(&unit->ir);
    LIST_EACH (variable, variables) {
        const struct built_in *built_in = find_built_in(*variable);
        if (built_in) {
            read_fields(&unit->ir, *variable, built_in, 0);
            if (!addresses_replace(unit, *variable, copy_built_in)) return false;
            LLVMDeleteGlobal(*variable);
        } else if (unit_marks(unit, *variable) & MARKED_MANAGED &&
                   !lower_managed(unit, *variable)) {
            return false;
        }
    }
    return true;
}
