/* How a host object tells the runtime about its device code (docs/formats.md). Clang emits most of
 * it, around an empty fat binary. */
#include "frontend/ir/unit.h"
#include "support/host_file.h"
#include "support/toolkit.h"

#include <llvm-c/Comdat.h>
#include <string.h>

#define HANDLE "__carmine_handle"
#define ACCESSOR_SUFFIX ".address"

/* Operands of __cudaRegisterFunction and __cudaRegisterVar. */
enum { OPERAND_HANDLE, OPERAND_ADDRESS, OPERAND_NAME, OPERAND_NAME_AGAIN, OPERAND_SIZE = 5 };

static value_list calls_to(struct ir *ir, const char *name) {
    LLVMValueRef function = LLVMGetNamedFunction(ir->module, name);
    return function ? ir_users(ir, function) : (value_list){0};
}

static void name_statics(struct unit *unit, const char *registrar) {
    value_list calls = calls_to(&unit->ir, registrar);
    LIST_EACH (call, calls) {
        size_t size;
        const char *name =
            LLVMGetAsString(LLVMGetInitializer(LLVMGetOperand(*call, OPERAND_NAME)), &size);
        const char *plain, *unique = unit_unique_name(unit, name, &plain);
        if (!unique) continue;
        LLVMValueRef string = unit_string(unit, unique);
        LLVMSetOperand(*call, OPERAND_NAME, string);
        LLVMSetOperand(*call, OPERAND_NAME_AGAIN, string);
    }
}

/* Two files may instantiate one kernel template under different macros, and each must launch its
 * own. The shared name stays for a file that has only the declaration. */
static void localize_stubs(struct ir *ir) {
    value_list calls = calls_to(ir, "__cudaRegisterFunction");
    LIST_EACH (call, calls) {
        LLVMValueRef stub = LLVMGetOperand(*call, OPERAND_ADDRESS);
        LLVMLinkage linkage = LLVMGetLinkage(stub);
        if (linkage != LLVMLinkOnceODRLinkage && linkage != LLVMWeakODRLinkage) continue;
        const char *name = arena_format(ir->arena, "%s", ir_name(stub));
        ir_rename(stub, arena_format(ir->arena, "%s.local", name));
        LLVMValueRef alias = LLVMAddAlias2(ir->module, LLVMGlobalGetValueType(stub), 0, stub, name);
        LLVMSetLinkage(alias, LLVMWeakAnyLinkage);
        LLVMSetVisibility(alias, LLVMGetVisibility(stub));
        LLVMSetComdat(stub, NULL);
        LLVMSetLinkage(stub, LLVMInternalLinkage);
    }
}

/* Clang's own ID hashes only the file's name. */
static void name_module(struct unit *unit) {
    struct ir *ir = &unit->ir;
    const char *id = arena_format(ir->arena, "_%s", unit->job->module_id);
    IR_EACH_FUNCTION (function, ir->module)
        if (ir_name_starts(function, HOST_REGISTRATION_PREFIX))
            ir_rename(function, arena_format(ir->arena, HOST_REGISTRATION_PREFIX "%s", id));
    for (LLVMValueRef a = LLVMGetFirstGlobalAlias(ir->module); a; a = LLVMGetNextGlobalAlias(a))
        if (ir_name_starts(a, HOST_WRAPPER_PREFIX))
            ir_rename(a, arena_format(ir->arena, HOST_WRAPPER_PREFIX "%s", id));
    IR_EACH_GLOBAL (global, ir->module) {
        const char *section = LLVMGetSection(global);
        if (!section || strcmp(section, HOST_SECTION_MODULE_IDS) != 0) continue;
        LLVMValueRef entry = unit_string(unit, id);
        LLVMSetSection(entry, section);
        unit_replace(unit, global, entry);
        return;
    }
}

/* Another file's constructor may launch a kernel. Priorities up to 100 are the C library's. */
static void register_early(struct ir *ir) {
    enum { PRIORITY = 101 };
    LLVMValueRef list = LLVMGetNamedGlobal(ir->module, "llvm.global_ctors");
    if (!list) return;
    LLVMValueRef old = LLVMGetInitializer(list);
    value_list entries = {0};
    for (int i = 0; i < LLVMGetNumOperands(old); i++) {
        LLVMValueRef entry = LLVMGetOperand(old, i), function = LLVMGetOperand(entry, 1);
        if (strcmp(ir_name(function), "__cuda_module_ctor") == 0)
            entry = LLVMConstStructInContext(
                ir->context, IR_VALUES(ir_u32(ir, PRIORITY), function, LLVMGetOperand(entry, 2)),
                false);
        LIST_PUSH(ir->arena, entries, entry);
    }
    if (entries.count)
        LLVMSetInitializer(
            list, LLVMConstArray2(LLVMTypeOf(entries.items[0]), entries.items, entries.count));
}

static LLVMValueRef add_pointer(struct ir *ir, const char *name) {
    LLVMValueRef pointer = LLVMAddGlobal(ir->module, ir->ptr, name);
    LLVMSetLinkage(pointer, LLVMInternalLinkage);
    LLVMSetInitializer(pointer, LLVMConstNull(ir->ptr));
    return pointer;
}

static void register_managed(struct ir *ir, LLVMValueRef call, LLVMValueRef pointer) {
    LLVMValueRef handle = LLVMGetOperand(call, OPERAND_HANDLE), zero = ir_u32(ir, 0);
    LLVMValueRef name = LLVMGetOperand(call, OPERAND_NAME),
                 size = LLVMGetOperand(call, OPERAND_SIZE);
    ir_position_before(ir, call);
    LLVMBuildStore(ir->builder, handle, LLVMGetNamedGlobal(ir->module, HANDLE));
    ir_call(ir, "__cudaRegisterManagedVar", ir->void_type,
            IR_VALUES(handle, pointer, name, name, zero, size, zero, zero));
    LLVMInstructionEraseFromParent(call);
}

/* The runtime sets the pointer when it loads the module, which may not have happened yet. */
static void define_accessor(struct ir *ir, LLVMValueRef accessor, LLVMValueRef pointer) {
    LLVMBasicBlockRef entry = LLVMAppendBasicBlockInContext(ir->context, accessor, "");
    LLVMBasicBlockRef load = LLVMAppendBasicBlockInContext(ir->context, accessor, "");
    LLVMBasicBlockRef done = LLVMAppendBasicBlockInContext(ir->context, accessor, "");
    LLVMPositionBuilderAtEnd(ir->builder, entry);
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
    LLVMValueRef first = LLVMBuildLoad2(ir->builder, ir->ptr, pointer, "");
    LLVMBuildCondBr(ir->builder, LLVMBuildIsNull(ir->builder, first, ""), load, done);
    LLVMPositionBuilderAtEnd(ir->builder, load);
    LLVMValueRef handle =
        LLVMBuildLoad2(ir->builder, ir->ptr, LLVMGetNamedGlobal(ir->module, HANDLE), "");
    ir_call(ir, "__cudaInitModule", ir->i8, IR_VALUES(handle));
    LLVMBuildBr(ir->builder, done);
    LLVMPositionBuilderAtEnd(ir->builder, done);
    LLVMBuildRet(ir->builder, LLVMBuildLoad2(ir->builder, ir->ptr, pointer, ""));
}

static LLVMValueRef call_accessor(struct ir *ir, LLVMValueRef variable) {
    return ir_call(ir, arena_format(ir->arena, "%s" ACCESSOR_SUFFIX, ir_name(variable)), ir->ptr,
                   NULL, 0);
}

/* Host code gets the address from a function, which another object can call too. */
static bool lower_managed(struct unit *unit, LLVMValueRef variable) {
    struct ir *ir = &unit->ir;
    if (!LLVMIsDeclaration(variable)) {
        if (!LLVMGetNamedGlobal(ir->module, HANDLE)) add_pointer(ir, HANDLE);
        LLVMValueRef pointer = add_pointer(ir, "");
        value_list users = ir_users(ir, variable);
        LIST_EACH (user, users)
            if (ir_is_call_to(*user, "__cudaRegisterVar")) register_managed(ir, *user, pointer);
        LLVMValueRef accessor = LLVMAddFunction(
            ir->module, arena_format(ir->arena, "%s" ACCESSOR_SUFFIX, ir_name(variable)),
            LLVMFunctionType(ir->ptr, NULL, 0, false));
        LLVMSetLinkage(accessor, LLVMGetLinkage(variable));
        define_accessor(ir, accessor, pointer);
    }
    return addresses_replace(unit, variable, call_accessor);
}

/* A label, as the optimiser or a sanitizer would rely on the size of an empty variable. */
static void leave_room_for_fatbin(struct unit *unit) {
    enum { WRAPPER_FATBIN = 2 };
    struct ir *ir = &unit->ir;
    LLVMValueRef wrapper = LLVMGetNamedGlobal(ir->module, "__cuda_fatbin_wrapper");
    if (!wrapper) return;
    LLVMValueRef empty = LLVMGetOperand(LLVMGetInitializer(wrapper), WRAPPER_FATBIN);
    const char *text = arena_format(ir->arena,
                                    ".pushsection %s,\"a\",@progbits\n.balign 16\n" HOST_OWN_FATBIN
                                    ":\n.popsection\n",
                                    LLVMGetSection(empty));
    LLVMAppendModuleInlineAsm(ir->module, text, strlen(text));
    LLVMValueRef label = LLVMAddGlobal(ir->module, ir->i8, "");
    unit_replace(unit, empty, label);
    ir_rename(label, HOST_OWN_FATBIN);
}

static void name_library_folder(struct unit *unit) {
    LLVMValueRef folder = unit_string(unit, toolkit_path(unit->job->arena, "lib64"));
    ir_rename(folder, "__carmine_library_folder");
    LLVMSetLinkage(folder, LLVMWeakAnyLinkage);
    LLVMSetVisibility(folder, LLVMHiddenVisibility);
}

bool registration_finish(struct unit *unit) {
    struct ir *ir = &unit->ir;
    if (unit->job->rdc) {
        name_statics(unit, "__cudaRegisterFunction");
        name_statics(unit, "__cudaRegisterVar");
        name_module(unit);
    } else {
        localize_stubs(ir);
    }
    register_early(ir);
    leave_room_for_fatbin(unit);
    name_library_folder(unit);
    /* This list serves Clang's own device linker, and would name a managed variable's old symbol.
     */
    LLVMValueRef used = LLVMGetNamedGlobal(ir->module, "__clang_gpu_used_external");
    if (used) LLVMSetInitializer(used, LLVMConstNull(LLVMGlobalGetValueType(used)));
    /* Clang has declared it with HIP's parameters. */
    LLVMValueRef registrar = LLVMGetNamedFunction(ir->module, "__cudaRegisterManagedVar");
    if (registrar && !LLVMGetFirstUse(registrar)) LLVMDeleteFunction(registrar);
    IR_EACH_GLOBAL (variable, ir->module)
        if (unit_marks(unit, variable) & MARKED_MANAGED && !lower_managed(unit, variable))
            return false;
    return true;
}
