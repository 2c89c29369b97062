#include "ptx/variable.h"

#include "support/portable.h"

LLVMLinkage ptx_llvm_linkage(enum ptx_linkage linkage) {
    return linkage == LINKAGE_INTERNAL ? LLVMInternalLinkage
           : linkage == LINKAGE_WEAK   ? LLVMWeakAnyLinkage
                                       : LLVMExternalLinkage;
}

static LLVMValueRef find_global(struct ir *ir, struct ptx_span name) {
    LLVMValueRef global = LLVMGetNamedGlobalWithLength(ir->module, name.text, name.length);
    if (!global) global = LLVMGetNamedFunctionWithLength(ir->module, name.text, name.length);
    return global ? global : LLVMGetNamedGlobalAlias(ir->module, name.text, name.length);
}

bool ptx_name_global(struct ptx_unit *unit, LLVMValueRef global, struct ptx_span name) {
    LLVMValueRef old = find_global(unit->ir, name);
    if (old) {
        if (!LLVMIsDeclaration(old) || LLVMTypeOf(old) != LLVMTypeOf(global) ||
            !LLVMIsAFunction(old) != !LLVMIsAFunction(global))
            return ptx_fail(unit, name, "'%.*s' is already defined", PTX_SPAN(name));
        struct ptx_symbol *symbol = ptx_table_get(&unit->names.plain, name);
        for (; symbol; symbol = symbol->hidden)
            if (symbol->address == old) symbol->address = global;
        LLVMReplaceAllUsesWith(old, global);
        if (LLVMIsAFunction(old))
            LLVMDeleteFunction(old);
        else
            LLVMDeleteGlobal(old);
    }
    LLVMSetValueName2(global, name.text, name.length);
    return true;
}

static LLVMValueRef add_global(struct ir *ir, const struct ptx_variable *variable,
                               LLVMValueRef value) {
    enum address_space space = ptx_symbol_space(&(struct ptx_symbol){.declaration = variable});
    LLVMValueRef global = LLVMAddGlobalInAddressSpace(ir->module, LLVMTypeOf(value), "", space);
    LLVMSetAlignment(global, variable->align);
    if (variable->linkage == LINKAGE_EXTERN) return global;
    LLVMSetInitializer(global, value);
    LLVMSetLinkage(global, ptx_llvm_linkage(variable->linkage));
    return global;
}

/* One inside a function is no part of the module's interface, and its name may recur. */
static void publish(struct ptx_unit *unit, struct ptx_symbol *symbol, LLVMValueRef global,
                    const char *suffix) {
    const char *name =
        arena_format(unit->ir->arena, "%.*s%s%s", (int)symbol->name.length, symbol->name.text,
                     suffix, symbol->depth && !LLVMIsDeclaration(global) ? ".local" : "");
    if (symbol->depth) {
        ir_rename(global, name);
        return;
    }
    if (*suffix)
        ir_rename(global, name);
    else
        ptx_name_global(unit, global, symbol->name);
    LLVMSetExternallyInitialized(global, symbol->declaration->storage != STORAGE_SHARED);
}

static void define_global(struct ptx_unit *unit, struct ptx_symbol *symbol) {
    struct ir *ir = unit->ir;
    const struct ptx_variable *variable = symbol->declaration;
    LLVMValueRef existing = LLVMIsAGlobalVariable(find_global(ir, symbol->name));
    if (existing && variable->linkage == LINKAGE_EXTERN) {
        symbol->address = existing;
        return;
    }
    LLVMTypeRef bytes = LLVMArrayType2(ir->i8, variable->size);
    LLVMValueRef value =
        variable->storage == STORAGE_SHARED ? LLVMGetUndef(bytes) : LLVMConstNull(bytes);
    /* An initialiser may name its own variable, which therefore exists first. */
    LLVMValueRef global = symbol->address = add_global(ir, variable, value);
    if (variable->initialiser && (value = ptx_initial_value(unit, variable))) {
        LLVMValueRef initialised = add_global(ir, variable, value);
        LLVMReplaceAllUsesWith(global, initialised);
        LLVMDeleteGlobal(global);
        global = symbol->address = initialised;
    }
    if (variable->is_managed) {
        publish(unit, symbol, global, PORTABLE_MANAGED_SUFFIX);
        symbol->address =
            add_global(ir, variable, LLVMConstNull(ir_pointer_type(ir, SPACE_GLOBAL)));
        LLVMSetAlignment(symbol->address, 8);
    }
    publish(unit, symbol, symbol->address, "");
}

struct ptx_symbol *ptx_declare_variable(struct ptx_unit *unit, const struct ptx_variable *variable,
                                        bool may_repeat) {
    struct ptx_symbol *symbol = ptx_names_declare(unit->ir->arena, &unit->names, variable);
    const struct ptx_variable *earlier =
        ptx_is_redeclared(symbol) ? symbol->hidden->declaration : NULL;
    bool is_forward =
        variable->linkage == LINKAGE_EXTERN || (earlier && earlier->linkage == LINKAGE_EXTERN);
    if (ptx_is_redeclared(symbol) && !may_repeat && !is_forward)
        ptx_fail(unit, variable->name, "'%.*s' is already declared", PTX_SPAN(variable->name));
    if (!symbol->depth && variable->storage < STORAGE_SHARED)
        ptx_fail(unit, variable->name,
                 "outside a function, '%.*s' must be .global, .const or .shared",
                 PTX_SPAN(variable->name));
    if (variable->is_managed && (symbol->depth || variable->storage != STORAGE_GLOBAL))
        ptx_fail(unit, variable->name, "a managed variable must be .global, outside any function");
    if (variable->storage >= STORAGE_SHARED && !variable->is_range) define_global(unit, symbol);
    return symbol;
}

struct ptx_symbol *ptx_find_symbol(struct ptx_unit *unit, struct ptx_span name) {
    struct ir *ir = unit->ir;
    struct ptx_symbol *symbol = ptx_names_find(ir->arena, &unit->names, name);
    LLVMValueRef global = symbol ? NULL : find_global(ir, name);
    if (!global) return symbol;
    if (LLVMIsAGlobalAlias(global)) global = LLVMAliasGetAliasee(global);
    const char *twin = arena_format(ir->arena, "%s" PORTABLE_MANAGED_SUFFIX, ir_name(global));
    symbol = arena_alloc(ir->arena, sizeof *symbol);
    *symbol = (struct ptx_symbol){
        .kind = LLVMIsAFunction(global) ? SYMBOL_FUNCTION : SYMBOL_VARIABLE,
        .name = name,
        .address = global,
        .is_managed = LLVMGetNamedGlobal(ir->module, twin),
    };
    return symbol;
}

LLVMTypeRef ptx_register_type(struct ir *ir, const struct ptx_symbol *symbol) {
    const struct ptx_variable *variable = symbol->declaration;
    if (!variable) return symbol->type;
    bool is_packed = variable->type->elements > 1;
    LLVMTypeRef type = is_packed ? LLVMIntTypeInContext(ir->context, variable->type->bits)
                                 : ptx_llvm_type(ir, variable->type);
    return variable->vector > 1 ? LLVMVectorType(type, variable->vector) : type;
}

LLVMValueRef ptx_symbol_address(struct ptx_unit *unit, struct ptx_symbol *symbol) {
    struct ir *ir = unit->ir;
    const struct ptx_variable *variable = symbol->declaration;
    if (!symbol->address && symbol->kind == SYMBOL_REGISTER) {
        symbol->address = ir_alloca(ir, ptx_register_type(ir, symbol));
    } else if (!symbol->address && variable->storage < STORAGE_SHARED) {
        symbol->address = ir_alloca(ir, LLVMArrayType2(ir->i8, variable->size));
        LLVMSetAlignment(symbol->address, variable->align);
    } else if (!symbol->address) {
        define_global(unit, symbol);
    }
    if (!symbol->is_managed) return symbol->address;
    return LLVMBuildLoad2(ir->builder, ir_pointer_type(ir, SPACE_GLOBAL), symbol->address, "");
}

enum address_space ptx_symbol_space(const struct ptx_symbol *symbol) {
    static const enum address_space spaces[] = {
        [STORAGE_LOCAL] = SPACE_LOCAL,
        [STORAGE_SHARED] = SPACE_SHARED,
        [STORAGE_GLOBAL] = SPACE_GLOBAL,
        [STORAGE_CONSTANT] = SPACE_CONSTANT,
    };
    if (symbol->declaration) return spaces[symbol->declaration->storage];
    return LLVMGetPointerAddressSpace(LLVMTypeOf(symbol->address));
}
