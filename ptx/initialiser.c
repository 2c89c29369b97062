/* A variable's first value, as a packed struct of runs of bytes, addresses and runs of zeros. Its
 * cost follows the initialiser's length, not the variable's size. */
#include "ptx/variable.h"

struct image {
    struct ptx_unit *unit;
    const struct ptx_variable *variable;
    value_list pieces;
    LIST(char) bytes; /* those after the last piece */
    uint64_t size;
};

bool ptx_constant_bits(struct ptx_constant constant, const struct ptx_type *type, uint64_t *bits) {
    *bits = type->flag == PRED ? constant.bits != 0 : constant.bits;
    if (!ptx_is_real(constant) && !(type->flag & (F32 | F64))) return true;
    double real = ptx_constant_real(constant);
    float single = (float)real;
    /* As in ptxas, 0f3F800000 stays those bits even where a double is wanted. */
    if (constant.kind != CONSTANT_F32) {
        *bits = 0;
        if (type->bits == 64)
            memcpy(bits, &real, sizeof real);
        else
            memcpy(bits, &single, sizeof single);
    }
    return type->flag & (F32 | TF32 | B32 | F64 | B64);
}

static void end_bytes(struct image *image) {
    struct ir *ir = image->unit->ir;
    if (!image->bytes.count) return;
    LLVMValueRef run =
        LLVMConstStringInContext2(ir->context, image->bytes.items, image->bytes.count, true);
    LIST_PUSH(ir->arena, image->pieces, run);
    image->bytes.count = 0;
}

static void add_piece(struct image *image, LLVMValueRef piece, uint64_t size) {
    end_bytes(image);
    LIST_PUSH(image->unit->ir->arena, image->pieces, piece);
    image->size += size;
}

static void pad_to(struct image *image, uint64_t size) {
    if (size <= image->size) return;
    uint64_t gap = size - image->size;
    add_piece(image, LLVMConstNull(LLVMArrayType2(image->unit->ir->i8, gap)), gap);
}

static bool add_address(struct image *image, const struct ptx_operand *name) {
    struct ir *ir = image->unit->ir;
    struct ptx_symbol *symbol =
        name->kind == OPERAND_NAME ? ptx_find_symbol(image->unit, name->at) : NULL;
    bool is_plain =
        !name->selector && !name->items.count && !name->is_inverted && !name->is_negated;
    if (!symbol || !is_plain || symbol->is_managed || !LLVMIsAGlobalValue(symbol->address) ||
        LLVMGetPointerAddressSpace(LLVMTypeOf(symbol->address)) == SPACE_SHARED)
        return ptx_fail(
            image->unit, name->at,
            "expected a function, or a .global or .const variable, declared before '%.*s'",
            PTX_SPAN(name->at));
    LLVMValueRef offset = ir_u64(ir, name->constant.bits);
    add_piece(image, LLVMConstGEP2(ir->i8, symbol->address, &offset, 1), 8);
    return true;
}

/* An address in an array of bytes is eight masks in a row, from 0xFF upwards. */
static bool add_masked(struct image *image, const struct ptx_operand *byte, size_t left,
                       size_t *taken) {
    bool is_whole = left >= 8 && image->variable->type->bits == 8;
    for (unsigned i = 0; is_whole && i < 8; i++)
        is_whole = byte[i].kind == OPERAND_BYTE && byte[i].constant.bits == UINT64_C(0xff) << 8 * i;
    if (!is_whole)
        return ptx_fail(image->unit, byte->at,
                        "only all eight bytes of an address, in order, are supported");
    *taken = 8;
    return add_address(image, byte->items.items);
}

static bool add_scalar(struct image *image, const struct ptx_operand *item, size_t left,
                       size_t *taken) {
    const struct ptx_type *type = image->variable->type;
    bool is_masked = item->kind == OPERAND_BYTE;
    const struct ptx_operand *value = is_masked ? item->items.items : item;
    uint64_t bits;
    if (value->kind == OPERAND_NAME && is_masked) return add_masked(image, item, left, taken);
    if (value->kind == OPERAND_NAME && type->bits == 64) return add_address(image, item);
    if (value->kind != OPERAND_CONSTANT || !ptx_constant_bits(value->constant, type, &bits))
        return ptx_fail(image->unit, item->at, "expected a constant of type .%s", type->name);
    if (is_masked && item->constant.bits)
        bits = (bits & item->constant.bits) >> __builtin_ctzll(item->constant.bits);
    for (unsigned i = 0; i < type->bits / 8; i++, bits >>= 8, image->size++)
        LIST_PUSH(image->unit->ir->arena, image->bytes, (char)bits);
    return true;
}

/* Fills `size` bytes from the items, which belong to dimension number `level`. */
static bool add_items(struct image *image, const struct ptx_operand *items, size_t count,
                      size_t level, uint64_t size) {
    const struct ptx_variable *variable = image->variable;
    uint64_t end = image->size + size;
    uint64_t length =
        level < variable->dimensions.count ? variable->dimensions.items[level] : variable->vector;
    bool is_innermost = level + 1 >= variable->dimensions.count + (variable->vector > 1);
    for (size_t i = 0, taken = 1; i < count; i += taken) {
        taken = 1;
        bool is_row = items[i].kind == OPERAND_VECTOR && !is_innermost && length;
        if (is_row ? !add_items(image, items[i].items.items, items[i].items.count, level + 1,
                                size / length)
                   : !add_scalar(image, &items[i], count - i, &taken))
            return false;
        if (image->size > end)
            return ptx_fail(image->unit, items[i].at, "too many initialisers for '%.*s'",
                            PTX_SPAN(variable->name));
    }
    pad_to(image, end);
    return true;
}

LLVMValueRef ptx_initial_value(struct ptx_unit *unit, const struct ptx_variable *variable) {
    struct image image = {.unit = unit, .variable = variable};
    const struct ptx_operand *top = variable->initialiser;
    bool has_braces = top->kind == OPERAND_VECTOR;
    if (!add_items(&image, has_braces ? top->items.items : top, has_braces ? top->items.count : 1,
                   0, variable->size))
        return NULL;
    end_bytes(&image);
    return LLVMConstStructInContext(unit->ir->context, image.pieces.items, image.pieces.count,
                                    true);
}
