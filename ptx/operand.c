#include "ptx/operand.h"

#include "ptx/special_register.h"
#include "ptx/variable.h"

typedef struct ptx_operand_pattern pattern_t;

static bool is_pointer(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMPointerTypeKind; }

unsigned ptx_width_of(struct ir *ir, LLVMTypeRef type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMPointerTypeKind:
        return LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(ir->module), type);
    case LLVMVectorTypeKind:
    case LLVMIntegerTypeKind:
    case LLVMHalfTypeKind:
    case LLVMBFloatTypeKind:
    case LLVMFloatTypeKind:
    case LLVMDoubleTypeKind: return ir_type_bits(type);
    default: return 0;
    }
}

LLVMValueRef ptx_reinterpret(struct ir *ir, LLVMValueRef value, LLVMTypeRef type) {
    if (LLVMIsAPtrToIntInst(value) && ptx_width_of(ir, LLVMTypeOf(value)) == 64 &&
        LLVMTypeOf(LLVMGetOperand(value, 0)) == type)
        return LLVMGetOperand(value, 0); /* the pointer that an asm was given stays that pointer */
    LLVMTypeRef from = LLVMTypeOf(value);
    if (from == type) return value;
    unsigned from_bits = ptx_width_of(ir, from), bits = ptx_width_of(ir, type);
    if (is_pointer(from))
        value = LLVMBuildPtrToInt(ir->builder, value, ir_int_type(ir, from_bits), "");
    if (from_bits != bits || is_pointer(type))
        value = ir_resize(ir, ir_bits(ir, value), ir_int_type(ir, bits));
    return is_pointer(type) ? LLVMBuildIntToPtr(ir->builder, value, type, "")
                            : ir_bitcast(ir, value, type);
}

LLVMValueRef ptx_pointer_into(struct ir *ir, LLVMValueRef address, enum address_space space) {
    LLVMTypeRef type = ir_pointer_type(ir, space);
    if (ptx_width_of(ir, type) < 64) return ptx_reinterpret(ir, address, type);
    /* A global or constant address is the generic one; LLVM sees through a cast between them. */
    return LLVMBuildPointerCast(ir->builder, ptx_reinterpret(ir, address, ir->ptr), type, "");
}

static struct ptx_symbol *find_asm_operand(struct ptx_function *function, struct ptx_span name) {
    size_t index = 0;
    if (name.length < 2 || name.length > 6 || name.text[0] != '%') return NULL;
    for (unsigned i = 1; i < name.length; i++) {
        if (name.text[i] < '0' || name.text[i] > '9') return NULL;
        index = 10 * index + name.text[i] - '0';
    }
    return index < function->asm_operands.count ? &function->asm_operands.items[index] : NULL;
}

struct ptx_meaning ptx_meaning_of(struct ptx_function *function, struct ptx_span name) {
    struct ir *ir = function->unit->ir;
    struct ptx_symbol *symbol = find_asm_operand(function, name);
    if (symbol) return (struct ptx_meaning){symbol, NULL, ptx_width_of(ir, symbol->type), 1};
    if (!(symbol = ptx_find_symbol(function->unit, name))) {
        const struct ptx_special_register *special = ptx_special_register_find(name);
        if (!special) return (struct ptx_meaning){0};
        return (struct ptx_meaning){NULL, special, special->bits, special->is_vector ? 4 : 1};
    }
    if (symbol->kind == SYMBOL_REGISTER)
        return (struct ptx_meaning){symbol, NULL, symbol->declaration->type->bits,
                                    symbol->declaration->vector};
    unsigned bits = symbol->kind == SYMBOL_LABEL
                        ? 0
                        : ptx_width_of(ir, ir_pointer_type(ir, ptx_symbol_space(symbol)));
    return (struct ptx_meaning){symbol, NULL, bits, 1};
}

int ptx_selected_element(const char *selector) {
    int position = ptx_position_among(".x|.y|.z|.w|.r|.g|.b|.a", selector);
    return position < 0 ? -1 : position % 4;
}

struct ptx_operand ptx_operand_element(const struct ptx_operand *vector, unsigned index) {
    if (vector->kind == OPERAND_VECTOR) return vector->items.items[index];
    struct ptx_operand element = *vector;
    element.selector = (const char *[]){".x", ".y", ".z", ".w"}[index];
    return element;
}

LLVMTypeRef ptx_operand_type(struct ir *ir, const pattern_t *pattern) {
    LLVMTypeRef type = ptx_llvm_type(ir, pattern->type);
    if (!pattern->count) return type;
    if (pattern->type->elements > 1) type = LLVMGetElementType(type);
    return LLVMVectorType(type, pattern->count * pattern->type->elements);
}

static LLVMValueRef load_register(struct ptx_unit *unit, struct ptx_symbol *symbol) {
    if (symbol->value) return symbol->value;
    LLVMValueRef address = ptx_symbol_address(unit, symbol);
    return LLVMBuildLoad2(unit->ir->builder, ptx_register_type(unit->ir, symbol), address, "");
}

static LLVMValueRef read_name(struct ptx_function *function, const struct ptx_operand *operand,
                              struct ptx_meaning meaning) {
    struct ir *ir = function->unit->ir;
    unsigned element = meaning.vector > 1 ? ptx_selected_element(operand->selector) : 0;
    if (meaning.special) return ptx_special_register_read(ir, meaning.special, element);
    if (meaning.symbol->kind != SYMBOL_REGISTER) {
        LLVMTypeRef type = ir_pointer_type(ir, ptx_symbol_space(meaning.symbol));
        return LLVMBuildPointerCast(ir->builder, ptx_symbol_address(function->unit, meaning.symbol),
                                    type, "");
    }
    LLVMValueRef value = load_register(function->unit, meaning.symbol);
    return meaning.vector > 1 ? ir_element(ir, value, element) : value;
}

/* NVIDIA's compiler declares every C++ array as one of bytes. */
static uint64_t element_size(const struct ptx_symbol *array) {
    return array->declaration ? array->declaration->type->bits / 8 * array->declaration->vector : 1;
}

static LLVMValueRef read_scalar(struct ptx_function *function, const pattern_t *pattern,
                                const struct ptx_operand *operand);

/* What is added to a name, as an i64. */
static LLVMValueRef read_offset(struct ptx_function *function, const struct ptx_operand *operand) {
    struct ir *ir = function->unit->ir;
    LLVMValueRef sum = ir_u64(ir, operand->constant.bits);
    LIST_EACH (item, operand->items) {
        bool is_narrow = item->kind == OPERAND_NAME && ptx_meaning_of(function, item->at).bits < 64;
        pattern_t index = {.type = ptx_type(is_narrow ? S32 : S64)};
        LLVMValueRef addend = ir_extend(ir, read_scalar(function, &index, item), ir->i64, true);
        if (operand->kind == OPERAND_ELEMENT)
            addend = ir_mul(ir, addend,
                            ir_u64(ir, element_size(ptx_meaning_of(function, operand->at).symbol)));
        sum = ir_add(ir, addend, sum);
    }
    return sum;
}

static void warn_of_narrow_mask(struct ptx_function *function, const struct ptx_operand *operand) {
    if (function->unit->warp_size > 32)
        ptx_function_warn(
            function, operand->at,
            "this mask holds only 32 of a warp's 64 lanes; use 64 bits, and -1 for all lanes");
}

static LLVMValueRef read_scalar(struct ptx_function *function, const pattern_t *pattern,
                                const struct ptx_operand *operand) {
    struct ir *ir = function->unit->ir;
    LLVMTypeRef type = ptx_llvm_type(ir, pattern->type);
    if (operand->kind == OPERAND_VECTOR)
        return read_scalar(function, pattern, operand->items.items);
    if (operand->kind == OPERAND_CONSTANT) {
        uint64_t bits;
        ptx_constant_bits(operand->constant, pattern->type, &bits);
        if (pattern->role == ROLE_MASK && bits <= UINT32_MAX)
            warn_of_narrow_mask(function, operand);
        return ptx_reinterpret(ir, ir_u64(ir, bits), type);
    }
    struct ptx_meaning meaning = ptx_meaning_of(function, operand->at);
    bool is_mask = pattern->role == ROLE_MASK || (meaning.special && meaning.special->is_mask);
    if (is_mask && (meaning.bits < 64 || pattern->type->bits < 64))
        warn_of_narrow_mask(function, operand);
    LLVMValueRef value = ptx_reinterpret(ir, read_name(function, operand, meaning), type);
    if (operand->constant.bits || operand->items.count) {
        LLVMValueRef bits = ir_bits(ir, value);
        value = ir_bitcast(
            ir, ir_add(ir, bits, ir_resize(ir, read_offset(function, operand), LLVMTypeOf(bits))),
            type);
    }
    return operand->is_inverted ? ir_not(ir, value) : value;
}

/* The low half of an address is enough for a parameter, which lies in local memory, and for a
 * constant, which lies in the code object and so within 2 GiB of the program counter. */
static LLVMValueRef widen_address(struct ir *ir, const pattern_t *pattern, LLVMValueRef low) {
    if (pattern->is_parameter)
        return LLVMBuildPointerCast(ir->builder, ptx_pointer_into(ir, low, SPACE_LOCAL), ir->ptr,
                                    "");
    if (pattern->space != SPACE_CONSTANT) return low;
    LLVMValueRef counter = ir_intrinsic(ir, "llvm.amdgcn.s.getpc", NULL, NULL, 0);
    low = ptx_reinterpret(ir, low, ir->i32);
    LLVMValueRef distance = ir_sub(ir, low, ir_resize(ir, counter, ir->i32));
    return ir_add(ir, counter, ir_extend(ir, distance, ir->i64, true));
}

static LLVMValueRef read_address(struct ptx_function *function, const pattern_t *pattern,
                                 const struct ptx_operand *operand) {
    struct ir *ir = function->unit->ir;
    enum address_space space = pattern->space;
    const struct ptx_operand *base =
        operand->kind == OPERAND_ADDRESS ? operand->items.items : operand;
    if (base->kind == OPERAND_CONSTANT)
        return ptx_pointer_into(ir, ir_u64(ir, base->constant.bits), space);
    struct ptx_meaning meaning = ptx_meaning_of(function, base->at);
    LLVMValueRef pointer = read_name(function, base, meaning);
    if (meaning.symbol && meaning.symbol->kind != SYMBOL_REGISTER)
        pointer = LLVMBuildPointerCast(ir->builder, pointer, ir_pointer_type(ir, space), "");
    else
        pointer = ptx_pointer_into(
            ir, meaning.bits < 64 ? widen_address(ir, pattern, pointer) : pointer, space);
    LLVMValueRef offset = read_offset(function, base);
    return LLVMIsNull(offset) ? pointer
                              : LLVMBuildGEP2(ir->builder, ir->i8, pointer, &offset, 1, "");
}

LLVMValueRef ptx_operand_read(struct ptx_function *function, const pattern_t *pattern,
                              const struct ptx_operand *operand) {
    struct ir *ir = function->unit->ir;
    if (pattern->role == ROLE_ADDRESS) return read_address(function, pattern, operand);
    if (pattern->role == ROLE_LABEL)
        return LLVMBasicBlockAsValue(ptx_find_symbol(function->unit, operand->at)->block);
    if (pattern->count <= 1) {
        LLVMValueRef value = read_scalar(function, pattern, operand);
        if (pattern->role == ROLE_MASK && function->unit->warp_size == 32)
            return ir_and(ir, value, ir_u64(ir, UINT32_MAX));
        return ir_bitcast(ir, value, ptx_operand_type(ir, pattern));
    }
    LLVMValueRef elements[pattern->count];
    for (unsigned i = 0; i < pattern->count; i++) {
        struct ptx_operand element = ptx_operand_element(operand, i);
        elements[i] = read_scalar(function, pattern, &element);
        if (pattern->type->elements > 1) elements[i] = ir_bits(ir, elements[i]);
    }
    return ir_bitcast(ir, ir_vector(ir, elements, pattern->count), ptx_operand_type(ir, pattern));
}

static void write_scalar(struct ptx_function *function, const pattern_t *pattern,
                         const struct ptx_operand *operand, LLVMValueRef value) {
    struct ir *ir = function->unit->ir;
    while (operand->kind == OPERAND_VECTOR) operand = operand->items.items;
    if (operand->kind == OPERAND_SINK) return;
    struct ptx_meaning meaning = ptx_meaning_of(function, operand->at);
    LLVMTypeRef type = ptx_register_type(ir, meaning.symbol);
    if (pattern->role == ROLE_MASK && meaning.bits < 64) warn_of_narrow_mask(function, operand);
    if (ptx_is_signed(pattern->type) && meaning.bits > pattern->type->bits)
        value = ir_extend(ir, ir_bits(ir, value), ir_int_type(ir, meaning.bits), true);
    value = ptx_reinterpret(ir, value, meaning.vector > 1 ? LLVMGetElementType(type) : type);
    if (meaning.vector > 1) {
        LLVMValueRef index = ir_u32(ir, ptx_selected_element(operand->selector));
        value = LLVMBuildInsertElement(ir->builder, load_register(function->unit, meaning.symbol),
                                       value, index, "");
    }
    LLVMBuildStore(ir->builder, value, ptx_symbol_address(function->unit, meaning.symbol));
}

void ptx_operand_write(struct ptx_function *function, const pattern_t *pattern,
                       const struct ptx_operand *operand, LLVMValueRef value) {
    struct ir *ir = function->unit->ir;
    if (pattern->count <= 1) {
        write_scalar(function, pattern, operand, value);
        return;
    }
    LLVMTypeRef type = pattern->type->elements > 1 ? ir_int_type(ir, pattern->type->bits)
                                                   : ptx_llvm_type(ir, pattern->type);
    value = ir_bitcast(ir, value, LLVMVectorType(type, pattern->count));
    for (unsigned i = 0; i < pattern->count; i++) {
        struct ptx_operand element = ptx_operand_element(operand, i);
        if (element.kind != OPERAND_SINK)
            write_scalar(function, pattern, &element, ir_element(ir, value, i));
    }
}
