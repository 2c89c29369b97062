/* The fragments of mma.h, with their loads, stores and products: one overload for each wmma
 * instruction. The table at the end lists the shapes. */

/* A fragment as the registers of an instruction. */
template <class Word, int count> struct __registers {
    Word word[count];

    __registers() = default;
    template <class Fragment> __CARMINE_DEVICE __registers(const Fragment &f) {
        __builtin_memcpy(word, f.x, sizeof word);
    }
    template <class Fragment> __CARMINE_DEVICE void store(Fragment &f) const {
        __builtin_memcpy(static_cast<void *>(f.x), word, sizeof word);
    }
};

/* Lists registers 0 to count - 1 of `name`, in an instruction's text and among its operands. */
#define _TEXT(name, count) "{" _TEXT_##count(#name) "}"
#define _TEXT_1(name) "%[" name "0]"
#define _TEXT_2(name) _TEXT_1(name) ", %[" name "1]"
#define _TEXT_4(name) _TEXT_2(name) ", %[" name "2], %[" name "3]"
#define _TEXT_8(name) _TEXT_4(name) ", %[" name "4], %[" name "5], %[" name "6], %[" name "7]"
#define _OPERAND(name, i, reg) [name##i] reg(name.word[i])
#define _OPERANDS_1(name, reg) _OPERAND(name, 0, reg)
#define _OPERANDS_2(name, reg) _OPERANDS_1(name, reg), _OPERAND(name, 1, reg)
#define _OPERANDS_4(name, reg)                                                                     \
    _OPERANDS_2(name, reg), _OPERAND(name, 2, reg), _OPERAND(name, 3, reg)
#define _OPERANDS_8(name, reg)                                                                     \
    _OPERANDS_4(name, reg), _OPERAND(name, 4, reg), _OPERAND(name, 5, reg),                        \
        _OPERAND(name, 6, reg), _OPERAND(name, 7, reg)

/* Each PTX type: its element, what memory holds, its register and constraint, and how many elements
 * and array entries a register holds. */
#define _TYPE_f16(X) X(__half, __half, unsigned, "r", 2, 2)
#define _TYPE_bf16(X) X(__nv_bfloat16, __nv_bfloat16, unsigned, "r", 2, 2)
#define _TYPE_tf32(X) X(precision::tf32, float, unsigned, "r", 1, 1)
#define _TYPE_f32(X) X(float, float, float, "f", 1, 1)
#define _TYPE_f64(X) X(double, double, double, "d", 1, 1)
#define _TYPE_s32(X) X(int, int, unsigned, "r", 1, 1)
#define _TYPE_s8(X) X(signed char, signed char, unsigned, "r", 4, 4)
#define _TYPE_u8(X) X(unsigned char, unsigned char, unsigned, "r", 4, 4)
#define _TYPE_s4(X) X(experimental::precision::s4, void, unsigned, "r", 8, 1)
#define _TYPE_u4(X) X(experimental::precision::u4, void, unsigned, "r", 8, 1)
#define _TYPE_b1(X) X(experimental::precision::b1, void, unsigned, "r", 32, 1)
#define _ELEMENT(T, ...) T
#define _MEMORY(T, Memory, ...) Memory
#define _WORD(T, Memory, Word, ...) Word
#define _REG(T, Memory, Word, reg, ...) reg
#define _PACKED(T, Memory, Word, reg, elements, entries) elements
#define _ENTRIES(T, Memory, Word, reg, elements, entries) entries

#define _SHAPE(m, n, k) ".m" #m "n" #n "k" #k
#define _LIST(...) __VA_ARGS__
#define _INPUT(which, shape, type, layout)                                                         \
    fragment<matrix_##which, _LIST shape, _TYPE_##type(_ELEMENT), layout##_major>
#define _SUM(shape, type) fragment<accumulator, _LIST shape, _TYPE_##type(_ELEMENT)>
#define _BASE(type, count)                                                                         \
    __frag_base<_TYPE_##type(_ELEMENT), count * _TYPE_##type(_PACKED),                             \
                count * _TYPE_##type(_ENTRIES)>
#define _REGISTERS(type, count) __registers<_TYPE_##type(_WORD), count>

#define _LOAD(which, shape, type, count, layout)                                                   \
    asm volatile("wmma.load." #which ".sync.aligned." #layout _SHAPE shape "." #type               \
                 " " _TEXT(r, count) ", [%[memory]], %[stride];"                                   \
                 : _OPERANDS_##count(r, "=" _TYPE_##type(_REG))                                    \
                 : [memory] "l"(memory), [stride] "r"(stride)                                      \
                 : "memory")

#define _STORE(shape, type, count, layout)                                                         \
    asm volatile("wmma.store.d.sync.aligned." #layout _SHAPE shape "." #type                       \
                 " [%[memory]], " _TEXT(r, count) ", %[stride];"                                   \
                 :                                                                                 \
                 : [memory] "l"(memory),                                                           \
                   _OPERANDS_##count(r, _TYPE_##type(_REG)), [stride] "r"(stride)                  \
                 : "memory")

#define _INPUT_FRAGMENT(which, shape, type, count, layout)                                         \
    template <> struct _INPUT(which, shape, type, layout) : _BASE(type, count) {};                 \
    __CARMINE_DEVICE void load_matrix_sync(_INPUT(which, shape, type, layout) & f,                 \
                                           const _TYPE_##type(_MEMORY) * memory,                   \
                                           unsigned stride) {                                      \
        _REGISTERS(type, count) r;                                                                 \
        _LOAD(which, shape, type, count, layout);                                                  \
        r.store(f);                                                                                \
    }

#define _ACCUMULATOR(shape, type, count)                                                           \
    template <> struct _SUM(shape, type) : _BASE(type, count) {};                                  \
    __CARMINE_DEVICE void load_matrix_sync(_SUM(shape, type) & f,                                  \
                                           const _TYPE_##type(_MEMORY) * memory, unsigned stride,  \
                                           layout_t layout) {                                      \
        _REGISTERS(type, count) r;                                                                 \
        if (layout == mem_row_major)                                                               \
            _LOAD(c, shape, type, count, row);                                                     \
        else                                                                                       \
            _LOAD(c, shape, type, count, col);                                                     \
        r.store(f);                                                                                \
    }                                                                                              \
    __CARMINE_DEVICE void store_matrix_sync(_TYPE_##type(_MEMORY) * memory,                        \
                                            const _SUM(shape, type) & f, unsigned stride,          \
                                            layout_t layout) {                                     \
        _REGISTERS(type, count) r = f;                                                             \
        if (layout == mem_row_major)                                                               \
            _STORE(shape, type, count, row);                                                       \
        else                                                                                       \
            _STORE(shape, type, count, col);                                                       \
    }

/* D = A * B + C. */
#define _MULTIPLY(opcode, types, a_layout, b_layout, shape, in, a_count, b_count, to, d_count,     \
                  from, c_count)                                                                   \
    asm volatile(                                                                                  \
        opcode ".sync.aligned." #a_layout "." #b_layout _SHAPE shape types " " _TEXT(              \
            d, d_count) ", " _TEXT(a, a_count) ", " _TEXT(b, b_count) ", " _TEXT(c, c_count) ";"   \
        : _OPERANDS_##d_count(d, "=" _TYPE_##to(_REG))                                             \
        : _OPERANDS_##a_count(a, _TYPE_##in(_REG)), _OPERANDS_##b_count(b, _TYPE_##in(_REG)),      \
          _OPERANDS_##c_count(c, _TYPE_##from(_REG)))

#define _PRODUCT(name, options, BODY, a_layout, b_layout, shape, in, a_count, b_count, to,         \
                 d_count, from, c_count)                                                           \
    __CARMINE_DEVICE void name(_SUM(shape, to) & result,                                           \
                               const _INPUT(a, shape, in, a_layout) & left,                        \
                               const _INPUT(b, shape, in, b_layout) & right,                       \
                               const _SUM(shape, from) & addend _LIST options) {                   \
        _REGISTERS(in, a_count) a = left;                                                          \
        _REGISTERS(in, b_count) b = right;                                                         \
        _REGISTERS(from, c_count) c = addend;                                                      \
        _REGISTERS(to, d_count) d;                                                                 \
        BODY("." #to, "." #in "." #in, "." #from, a_layout, b_layout, shape, in, a_count, b_count, \
             to, d_count, from, c_count);                                                          \
        d.store(result);                                                                           \
    }

/* Each kind of product spells its types in its own way, and some have options. */
#define _HALF_BODY(to, in, from, ...) _MULTIPLY("wmma.mma", to from, __VA_ARGS__)
#define _REAL_BODY(to, in, from, ...) _MULTIPLY("wmma.mma", to in from, __VA_ARGS__)
#define _INTEGER_BODY(to, in, from, ...)                                                           \
    if (saturate)                                                                                  \
        _MULTIPLY("wmma.mma", to in from ".satfinite", __VA_ARGS__);                               \
    else                                                                                           \
        _MULTIPLY("wmma.mma", to in from, __VA_ARGS__)
#define _BIT_BODY(to, in, from, ...)                                                               \
    if (operation == experimental::bmmaBitOpAND)                                                   \
        _MULTIPLY("wmma.mma.and.popc", to in from, __VA_ARGS__);                                   \
    else                                                                                           \
        _MULTIPLY("wmma.mma.xor.popc", to in from, __VA_ARGS__)

#define _HALF_PRODUCT(...) _PRODUCT(mma_sync, (), _HALF_BODY, __VA_ARGS__)
#define _REAL_PRODUCT(...) _PRODUCT(mma_sync, (), _REAL_BODY, __VA_ARGS__)
#define _INTEGER_PRODUCT(...)                                                                      \
    _PRODUCT(mma_sync, (, bool saturate = false), _INTEGER_BODY, __VA_ARGS__)
#define _BIT_PRODUCT(...)                                                                          \
    _PRODUCT(bmma_sync,                                                                            \
             (, experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,                    \
              experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC),                \
             _BIT_BODY, __VA_ARGS__)

#define _INPUTS(shape, type, a_count, b_count)                                                     \
    _INPUT_FRAGMENT(a, shape, type, a_count, row)                                                  \
    _INPUT_FRAGMENT(a, shape, type, a_count, col)                                                  \
    _INPUT_FRAGMENT(b, shape, type, b_count, row)                                                  \
    _INPUT_FRAGMENT(b, shape, type, b_count, col)

#define _ALL_LAYOUTS(PRODUCT, ...)                                                                 \
    PRODUCT(row, row, __VA_ARGS__)                                                                 \
    PRODUCT(row, col, __VA_ARGS__)                                                                 \
    PRODUCT(col, row, __VA_ARGS__)                                                                 \
    PRODUCT(col, col, __VA_ARGS__)

#define _FAMILY(PRODUCT, shape, in, a_count, b_count, sum, sum_count)                              \
    _INPUTS(shape, in, a_count, b_count)                                                           \
    _ALL_LAYOUTS(PRODUCT, shape, in, a_count, b_count, sum, sum_count, sum, sum_count)

/* The shapes with k = 16. The numbers are the registers of A and B for bfloat16 and for bytes. */
#define _COMMON_SHAPE(shape, bf16_a, bf16_b, byte_a, byte_b)                                       \
    _ACCUMULATOR(shape, f16, 4)                                                                    \
    _ACCUMULATOR(shape, f32, 8)                                                                    \
    _ACCUMULATOR(shape, s32, 8)                                                                    \
    _FAMILY(_HALF_PRODUCT, shape, f16, 8, 8, f16, 4)                                               \
    _ALL_LAYOUTS(_HALF_PRODUCT, shape, f16, 8, 8, f32, 8, f32, 8)                                  \
    _ALL_LAYOUTS(_HALF_PRODUCT, shape, f16, 8, 8, f32, 8, f16, 4)                                  \
    _ALL_LAYOUTS(_HALF_PRODUCT, shape, f16, 8, 8, f16, 4, f32, 8)                                  \
    _FAMILY(_REAL_PRODUCT, shape, bf16, bf16_a, bf16_b, f32, 8)                                    \
    _FAMILY(_INTEGER_PRODUCT, shape, s8, byte_a, byte_b, s32, 8)                                   \
    _FAMILY(_INTEGER_PRODUCT, shape, u8, byte_a, byte_b, s32, 8)

/* Elements of less than a byte have one layout. */
#define _PACKED_FAMILY(PRODUCT, shape, in)                                                         \
    _INPUT_FRAGMENT(a, shape, in, 1, row)                                                          \
    _INPUT_FRAGMENT(b, shape, in, 1, col)                                                          \
    PRODUCT(row, col, shape, in, 1, 1, s32, 2, s32, 2)

_COMMON_SHAPE((16, 16, 16), 4, 4, 2, 2)
_COMMON_SHAPE((32, 8, 16), 8, 2, 4, 1)
_COMMON_SHAPE((8, 32, 16), 2, 8, 1, 4)

_ACCUMULATOR((16, 16, 8), f32, 8)
_FAMILY(_REAL_PRODUCT, (16, 16, 8), tf32, 4, 4, f32, 8)

_ACCUMULATOR((8, 8, 4), f64, 2)
_FAMILY(_REAL_PRODUCT, (8, 8, 4), f64, 1, 1, f64, 2)

_ACCUMULATOR((8, 8, 32), s32, 2)
_PACKED_FAMILY(_INTEGER_PRODUCT, (8, 8, 32), s4)
_PACKED_FAMILY(_INTEGER_PRODUCT, (8, 8, 32), u4)

_ACCUMULATOR((8, 8, 128), s32, 2)
_PACKED_FAMILY(_BIT_PRODUCT, (8, 8, 128), b1)

#undef _TEXT
#undef _TEXT_1
#undef _TEXT_2
#undef _TEXT_4
#undef _TEXT_8
#undef _OPERAND
#undef _OPERANDS_1
#undef _OPERANDS_2
#undef _OPERANDS_4
#undef _OPERANDS_8
#undef _TYPE_f16
#undef _TYPE_bf16
#undef _TYPE_tf32
#undef _TYPE_f32
#undef _TYPE_f64
#undef _TYPE_s32
#undef _TYPE_s8
#undef _TYPE_u8
#undef _TYPE_s4
#undef _TYPE_u4
#undef _TYPE_b1
#undef _ELEMENT
#undef _MEMORY
#undef _WORD
#undef _REG
#undef _PACKED
#undef _ENTRIES
#undef _SHAPE
#undef _LIST
#undef _INPUT
#undef _SUM
#undef _BASE
#undef _REGISTERS
#undef _LOAD
#undef _STORE
#undef _INPUT_FRAGMENT
#undef _ACCUMULATOR
#undef _MULTIPLY
#undef _PRODUCT
#undef _HALF_BODY
#undef _REAL_BODY
#undef _INTEGER_BODY
#undef _BIT_BODY
#undef _HALF_PRODUCT
#undef _REAL_PRODUCT
#undef _INTEGER_PRODUCT
#undef _BIT_PRODUCT
#undef _INPUTS
#undef _ALL_LAYOUTS
#undef _FAMILY
#undef _COMMON_SHAPE
#undef _PACKED_FAMILY
