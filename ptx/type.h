/* PTX's types, and the LLVM types that hold their values. */
#pragma once

#include "support/ir.h"

/* A set of types: the flags below, joined with `|`. */
typedef uint64_t ptx_types;

enum ptx_kind { KIND_BITS, KIND_UNSIGNED, KIND_SIGNED, KIND_FLOAT, KIND_BFLOAT, KIND_PREDICATE };

/* Flag, name, kind, bits in all, packed elements. Formats that LLVM lacks count as bits. */
#define PTX_TYPES(X)                                                                               \
    X(PRED, "pred", KIND_PREDICATE, 1, 1)                                                          \
    X(B1, "b1", KIND_BITS, 1, 1)                                                                   \
    X(B8, "b8", KIND_BITS, 8, 1)                                                                   \
    X(B16, "b16", KIND_BITS, 16, 1)                                                                \
    X(B32, "b32", KIND_BITS, 32, 1)                                                                \
    X(B64, "b64", KIND_BITS, 64, 1)                                                                \
    X(B128, "b128", KIND_BITS, 128, 1)                                                             \
    X(U2, "u2", KIND_UNSIGNED, 2, 1)                                                               \
    X(U4, "u4", KIND_UNSIGNED, 4, 1)                                                               \
    X(U8, "u8", KIND_UNSIGNED, 8, 1)                                                               \
    X(U16, "u16", KIND_UNSIGNED, 16, 1)                                                            \
    X(U32, "u32", KIND_UNSIGNED, 32, 1)                                                            \
    X(U64, "u64", KIND_UNSIGNED, 64, 1)                                                            \
    X(U16X2, "u16x2", KIND_UNSIGNED, 32, 2)                                                        \
    X(S2, "s2", KIND_SIGNED, 2, 1)                                                                 \
    X(S4, "s4", KIND_SIGNED, 4, 1)                                                                 \
    X(S8, "s8", KIND_SIGNED, 8, 1)                                                                 \
    X(S16, "s16", KIND_SIGNED, 16, 1)                                                              \
    X(S32, "s32", KIND_SIGNED, 32, 1)                                                              \
    X(S64, "s64", KIND_SIGNED, 64, 1)                                                              \
    X(S16X2, "s16x2", KIND_SIGNED, 32, 2)                                                          \
    X(F16, "f16", KIND_FLOAT, 16, 1)                                                               \
    X(F16X2, "f16x2", KIND_FLOAT, 32, 2)                                                           \
    X(BF16, "bf16", KIND_BFLOAT, 16, 1)                                                            \
    X(BF16X2, "bf16x2", KIND_BFLOAT, 32, 2)                                                        \
    X(TF32, "tf32", KIND_FLOAT, 32, 1)                                                             \
    X(F32, "f32", KIND_FLOAT, 32, 1)                                                               \
    X(F32X2, "f32x2", KIND_FLOAT, 64, 2)                                                           \
    X(F64, "f64", KIND_FLOAT, 64, 1)                                                               \
    X(E4M3, "e4m3", KIND_BITS, 8, 1)                                                               \
    X(E5M2, "e5m2", KIND_BITS, 8, 1)                                                               \
    X(E4M3X2, "e4m3x2", KIND_BITS, 16, 2)                                                          \
    X(E5M2X2, "e5m2x2", KIND_BITS, 16, 2)                                                          \
    X(E2M3X2, "e2m3x2", KIND_BITS, 16, 2)                                                          \
    X(E3M2X2, "e3m2x2", KIND_BITS, 16, 2)                                                          \
    X(E2M1X2, "e2m1x2", KIND_BITS, 8, 2)                                                           \
    X(UE8M0X2, "ue8m0x2", KIND_BITS, 16, 2)

#define PTX_TYPE_INDEX(flag, ...) PTX_INDEX_##flag,
enum { PTX_TYPES(PTX_TYPE_INDEX) PTX_TYPE_COUNT };
#define PTX_TYPE_FLAG(flag, ...) flag = (ptx_types)1 << PTX_INDEX_##flag,
enum { PTX_TYPES(PTX_TYPE_FLAG) };

struct ptx_type {
    ptx_types flag;
    const char *name; /* without its dot */
    enum ptx_kind kind;
    unsigned bits, elements;
};

extern const struct ptx_type ptx_type_table[PTX_TYPE_COUNT];

/* The row of one flag. */
static inline const struct ptx_type *ptx_type(ptx_types flag) {
    return &ptx_type_table[__builtin_ctzll(flag)];
}
static inline bool ptx_is_signed(const struct ptx_type *type) { return type->kind == KIND_SIGNED; }
static inline bool ptx_is_float(const struct ptx_type *type) {
    return type->kind == KIND_FLOAT || type->kind == KIND_BFLOAT;
}

/* NULL when `name`, given without its dot, is no type. */
const struct ptx_type *ptx_type_find(const char *name, size_t length);
/* An integer, half, bfloat, float (tf32 too) or double; a vector of them for a packed type. */
LLVMTypeRef ptx_llvm_type(struct ir *ir, const struct ptx_type *type);
