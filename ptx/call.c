/* The callee's LLVM type decides how each operand travels, so PTX can call C++ as well as PTX. */
#include "ptx/call.h"

#include "ptx/operand.h"
#include "ptx/signature.h"
#include "ptx/variable.h"

struct call {
    struct ptx_function *caller;
    ptx_operand_list results, arguments;
    const struct ptx_operand *callee, *prototype;
    /* One of these two describes the callee. */
    LLVMValueRef model;
    const struct ptx_signature *signature;
};

static bool fail(const struct call *call, struct ptx_span at, const char *message) {
    return ptx_fail(call->caller->unit, at, "in the PTX instruction 'call': %s", message);
}

static bool split_operands(struct call *call) {
    const struct ptx_statement *statement = call->caller->statement;
    struct ptx_operand *next = statement->operands.items;
    size_t left = statement->operands.count;
    if (left && next->kind == OPERAND_LIST) call->results = (left--, next++)->items;
    if (left && next->kind == OPERAND_NAME) call->callee = (left--, next++);
    if (left && next->kind == OPERAND_LIST)
        call->arguments = (left--, next++)->items;
    else if (left && next->kind == OPERAND_CONSTANT) /* (1) parses as an expression */
        call->arguments = (ptx_operand_list){.items = (left--, next++), .count = 1};
    if (left && next->kind == OPERAND_NAME) call->prototype = (left--, next);
    return (call->callee && !left) ||
           fail(call, statement->at,
                "expected {(results),} function {, (arguments)} {, prototype}");
}

/* An indirect call names a prototype, a list of targets, or an array initialised with them. */
static bool find_model(struct call *call) {
    const struct ptx_operand *name = call->prototype ? call->prototype : call->callee;
    struct ptx_symbol *symbol = ptx_find_symbol(call->caller->unit, name->at);
    if (symbol && call->prototype) {
        ptx_operand_list targets = {0};
        if (symbol->definition) targets = symbol->definition->operands;
        if (symbol->declaration && symbol->declaration->initialiser)
            targets = symbol->declaration->initialiser->items;
        if (symbol->definition && (call->signature = symbol->definition->signature)) return true;
        symbol = targets.count ? ptx_find_symbol(call->caller->unit, targets.items->at) : NULL;
    }
    if (!symbol || symbol->kind != SYMBOL_FUNCTION)
        return fail(call, name->at,
                    call->prototype
                        ? "expected a prototype or a list of targets"
                        : "expected a declared function, or a prototype after the arguments");
    call->model = symbol->address;
    return !ir_is_kernel(call->model) || fail(call, name->at, "a kernel cannot be called");
}

static size_t parameter_attributes(const struct call *call, unsigned index,
                                   LLVMAttributeRef attributes[2]) {
    if (call->signature)
        return ptx_parameter_attributes(call->caller->unit->ir,
                                        &call->signature->parameters.items[index], attributes);
    attributes[0] = LLVMGetEnumAttributeAtIndex(call->model, index + 1, ir_attribute_kind("byval"));
    attributes[1] = LLVMGetEnumAttributeAtIndex(call->model, index + 1, ir_attribute_kind("align"));
    return !attributes[0] ? 0 : attributes[1] ? 2 : 1;
}

/* The .param variable that `operand` names, or NULL. */
static struct ptx_symbol *find_parameter(const struct call *call,
                                         const struct ptx_operand *operand) {
    struct ptx_symbol *symbol =
        operand->kind == OPERAND_NAME ? ptx_meaning_of(call->caller, operand->at).symbol : NULL;
    return symbol && symbol->declaration && symbol->declaration->storage == STORAGE_PARAMETER
               ? symbol
               : NULL;
}

static LLVMValueRef parameter_address(const struct call *call, const struct ptx_operand *operand,
                                      LLVMTypeRef type) {
    struct ptx_unit *unit = call->caller->unit;
    struct ptx_symbol *parameter = find_parameter(call, operand);
    uint64_t size = LLVMStoreSizeOfType(LLVMGetModuleDataLayout(unit->ir->module), type);
    if (parameter && parameter->declaration->size >= size)
        return ptx_symbol_address(unit, parameter);
    fail(call, operand->at,
         arena_format(unit->ir->arena, "expected a .param variable of %llu bytes",
                      (unsigned long long)size));
    return NULL;
}

/* A pattern for passing `type` in a register. False, with an error, where none can. */
static bool match_register(const struct call *call, const struct ptx_operand *operand,
                           LLVMTypeRef type, struct ptx_operand_pattern *pattern) {
    unsigned bits = ptx_width_of(call->caller->unit->ir, type);
    for (ptx_types types = PRED | B8 | B16 | B32 | B64 | B128; types; types &= types - 1)
        if (ptx_type(types)->bits == bits) pattern->type = ptx_type(types);
    if (!pattern->type) return fail(call, operand->at, "expected a .param variable");
    pattern->may_be_wider = true;
    struct ptx_error error = ptx_operand_check(call->caller, pattern, operand);
    return !error.message || fail(call, error.at, error.message);
}

static LLVMValueRef read_argument(const struct call *call, unsigned index, LLVMTypeRef type) {
    struct ir *ir = call->caller->unit->ir;
    const struct ptx_operand *operand = &call->arguments.items[index];
    LLVMAttributeRef attributes[2];
    bool is_in_memory = parameter_attributes(call, index, attributes);
    if (!is_in_memory && !find_parameter(call, operand)) {
        struct ptx_operand_pattern pattern = {0};
        if (!match_register(call, operand, type, &pattern)) return NULL;
        return ptx_reinterpret(ir, ptx_operand_read(call->caller, &pattern, operand), type);
    }
    LLVMValueRef address = parameter_address(
        call, operand, is_in_memory ? LLVMGetTypeAttributeValue(attributes[0]) : type);
    if (!address) return NULL;
    if (is_in_memory) return LLVMBuildPointerCast(ir->builder, address, type, "");
    LLVMValueRef value = LLVMBuildLoad2(ir->builder, type, address, "");
    LLVMSetAlignment(value, find_parameter(call, operand)->declaration->align);
    return value;
}

static void write_result(const struct call *call, const struct ptx_operand *operand,
                         LLVMValueRef value) {
    struct ir *ir = call->caller->unit->ir;
    struct ptx_symbol *parameter = find_parameter(call, operand);
    if (!parameter) {
        struct ptx_operand_pattern pattern = {.is_result = true};
        if (match_register(call, operand, LLVMTypeOf(value), &pattern))
            ptx_operand_write(call->caller, &pattern, operand, value);
        return;
    }
    /* NVIDIA's convention widens a small integer result to 32 bits. */
    bool is_small =
        LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMIntegerTypeKind && ir_bit_width(value) < 32;
    if (is_small && parameter->declaration->size == 4) {
        bool is_signed =
            call->model && LLVMGetEnumAttributeAtIndex(call->model, LLVMAttributeReturnIndex,
                                                       ir_attribute_kind("signext"));
        value = ir_extend(ir, value, ir->i32, is_signed);
    }
    LLVMValueRef address = parameter_address(call, operand, LLVMTypeOf(value));
    if (address)
        LLVMSetAlignment(LLVMBuildStore(ir->builder, value, address),
                         parameter->declaration->align);
}

static bool check_counts(const struct call *call, LLVMTypeRef type) {
    struct ir *ir = call->caller->unit->ir;
    LLVMTypeRef result = LLVMGetReturnType(type);
    size_t results = call->results.count > 1 && LLVMGetTypeKind(result) == LLVMStructTypeKind
                         ? LLVMCountStructElementTypes(result)
                         : result != ir->void_type;
    if (call->arguments.count == LLVMCountParamTypes(type) &&
        (call->results.count == results || !call->results.count))
        return true;
    return fail(call, call->callee->at,
                arena_format(ir->arena, "expected %zu results and %u arguments", results,
                             LLVMCountParamTypes(type)));
}

static LLVMValueRef read_callee(const struct call *call) {
    struct ir *ir = call->caller->unit->ir;
    struct ptx_operand_pattern pattern = {0};
    if (!call->prototype) return call->model;
    if (!match_register(call, call->callee, ir->ptr, &pattern)) return NULL;
    return ptx_reinterpret(ir, ptx_operand_read(call->caller, &pattern, call->callee), ir->ptr);
}

LLVMValueRef ptx_lower_call(struct ir *ir, const struct ptx_inst *inst) {
    struct call call = {.caller = inst->function};
    if (!split_operands(&call) || !find_model(&call)) return NULL;
    LLVMTypeRef type =
        call.model ? LLVMGlobalGetValueType(call.model) : ptx_function_type(ir, call.signature);
    LLVMValueRef callee = check_counts(&call, type) ? read_callee(&call) : NULL;
    if (!callee) return NULL;
    size_t count = call.arguments.count;
    LLVMTypeRef *types = arena_alloc(ir->arena, count * sizeof(LLVMTypeRef));
    LLVMValueRef *arguments = arena_alloc(ir->arena, count * sizeof(LLVMValueRef));
    LLVMGetParamTypes(type, types);
    for (size_t i = 0; i < count; i++)
        if (!(arguments[i] = read_argument(&call, i, types[i]))) return NULL;
    LLVMValueRef result = LLVMBuildCall2(ir->builder, type, callee, arguments, count, "");
    LLVMAddCallSiteAttribute(result, LLVMAttributeFunctionIndex, ir_attribute(ir, "convergent", 0));
    for (size_t i = 0; i < count; i++) {
        LLVMAttributeRef attributes[2];
        for (size_t left = parameter_attributes(&call, i, attributes); left--;)
            LLVMAddCallSiteAttribute(result, i + 1, attributes[left]);
    }
    for (size_t i = 0; i < call.results.count; i++)
        write_result(&call, &call.results.items[i],
                     call.results.count > 1 ? ir_field(ir, result, i) : result);
    return NULL;
}
