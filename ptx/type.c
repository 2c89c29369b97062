#include "ptx/type.h"

#include <string.h>

#define ROW(...) {__VA_ARGS__},
const struct ptx_type ptx_type_table[] = {PTX_TYPES(ROW)};

const struct ptx_type *ptx_type_find(const char *name, size_t length) {
    for (const struct ptx_type *type = ptx_type_table; type < ptx_type_table + PTX_TYPE_COUNT;
         type++)
        if (strncmp(type->name, name, length) == 0 && !type->name[length]) return type;
    return NULL;
}

LLVMTypeRef ptx_llvm_type(struct ir *ir, const struct ptx_type *type) {
    unsigned bits = type->bits / type->elements;
    LLVMTypeRef element = type->kind == KIND_BFLOAT  ? ir->bf16
                          : type->kind != KIND_FLOAT ? LLVMIntTypeInContext(ir->context, bits)
                          : bits == 16               ? ir->f16
                          : bits == 32               ? ir->f32
                                                     : ir->f64;
    return type->elements > 1 ? LLVMVectorType(element, type->elements) : element;
}
