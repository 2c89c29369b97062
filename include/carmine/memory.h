/* Address spaces, and loads and stores with cache hints. */
#pragma once

#include "../vector_types.h"
#include "intrinsic.h"

#include <stddef.h>

#define __CARMINE_SPACE(Name, name, space)                                                         \
    __CARMINE_DEVICE unsigned __is##Name(const void *pointer) {                                    \
        unsigned inside;                                                                           \
        asm("{ .reg .pred p; isspacep" space " p, %1; selp.u32 %0, 1, 0, p; }"                     \
            : "=r"(inside)                                                                         \
            : "l"(pointer));                                                                       \
        return inside;                                                                             \
    }                                                                                              \
    __CARMINE_DEVICE size_t __cvta_generic_to_##name(const void *pointer) {                        \
        size_t address;                                                                            \
        asm("cvta.to" space ".u64 %0, %1;" : "=l"(address) : "l"(pointer));                        \
        return address;                                                                            \
    }                                                                                              \
    __CARMINE_DEVICE void *__cvta_##name##_to_generic(size_t address) {                            \
        void *pointer;                                                                             \
        asm("cvta" space ".u64 %0, %1;" : "=l"(pointer) : "l"(address));                           \
        return pointer;                                                                            \
    }

__CARMINE_SPACE(Global, global, ".global")
__CARMINE_SPACE(Shared, shared, ".shared")
__CARMINE_SPACE(Constant, constant, ".const")
__CARMINE_SPACE(Local, local, ".local")
__CARMINE_SPACE(GridConstant, grid_constant, ".param")
#undef __CARMINE_SPACE

/* The property is a hint for NVIDIA's L2 cache, with no effect on values. */
__CARMINE_DEVICE void *__nv_associate_access_property(const void *pointer, unsigned long long) {
    return const_cast<void *>(pointer);
}

/* Each hint has one access for each size. A value travels as its bits. */
namespace __carmine {

template <size_t size> struct bits_of_size;
#define __CARMINE_BITS_OF_SIZE(T)                                                                  \
    template <> struct bits_of_size<sizeof(T)> {                                                   \
        typedef T type;                                                                            \
    };
__CARMINE_BITS_OF_SIZE(unsigned char)
__CARMINE_BITS_OF_SIZE(unsigned short)
__CARMINE_BITS_OF_SIZE(unsigned)
__CARMINE_BITS_OF_SIZE(uint2)
__CARMINE_BITS_OF_SIZE(uint4)

#define __CARMINE_LOAD_HINT(name, load)                                                            \
    __CARMINE_DEVICE void name(unsigned char &v, const void *p) {                                  \
        unsigned wide;                                                                             \
        asm volatile(load ".u8 %0, [%1];" : "=r"(wide) : "l"(p) : "memory");                       \
        v = wide;                                                                                  \
    }                                                                                              \
    __CARMINE_DEVICE void name(unsigned short &v, const void *p) {                                 \
        asm volatile(load ".u16 %0, [%1];" : "=h"(v) : "l"(p) : "memory");                         \
    }                                                                                              \
    __CARMINE_DEVICE void name(unsigned &v, const void *p) {                                       \
        asm volatile(load ".u32 %0, [%1];" : "=r"(v) : "l"(p) : "memory");                         \
    }                                                                                              \
    __CARMINE_DEVICE void name(uint2 &v, const void *p) {                                          \
        asm volatile(load ".v2.u32 {%0, %1}, [%2];" : "=r"(v.x), "=r"(v.y) : "l"(p) : "memory");   \
    }                                                                                              \
    __CARMINE_DEVICE void name(uint4 &v, const void *p) {                                          \
        asm volatile(load ".v4.u32 {%0, %1, %2, %3}, [%4];"                                        \
                     : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w)                                  \
                     : "l"(p)                                                                      \
                     : "memory");                                                                  \
    }

#define __CARMINE_STORE_HINT(name, store)                                                          \
    __CARMINE_DEVICE void name(void *p, unsigned char v) {                                         \
        asm volatile(store ".u8 [%0], %1;" ::"l"(p), "r"(unsigned(v)) : "memory");                 \
    }                                                                                              \
    __CARMINE_DEVICE void name(void *p, unsigned short v) {                                        \
        asm volatile(store ".u16 [%0], %1;" ::"l"(p), "h"(v) : "memory");                          \
    }                                                                                              \
    __CARMINE_DEVICE void name(void *p, unsigned v) {                                              \
        asm volatile(store ".u32 [%0], %1;" ::"l"(p), "r"(v) : "memory");                          \
    }                                                                                              \
    __CARMINE_DEVICE void name(void *p, uint2 v) {                                                 \
        asm volatile(store ".v2.u32 [%0], {%1, %2};" ::"l"(p), "r"(v.x), "r"(v.y) : "memory");     \
    }                                                                                              \
    __CARMINE_DEVICE void name(void *p, uint4 v) {                                                 \
        asm volatile(store ".v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(p), "r"(v.x), "r"(v.y),         \
                     "r"(v.z), "r"(v.w)                                                            \
                     : "memory");                                                                  \
    }

__CARMINE_LOAD_HINT(ldg, "ld.global.nc")
__CARMINE_LOAD_HINT(ldca, "ld.global.ca")
__CARMINE_LOAD_HINT(ldcg, "ld.global.cg")
__CARMINE_LOAD_HINT(ldcs, "ld.global.cs")
__CARMINE_LOAD_HINT(ldlu, "ld.global.lu")
__CARMINE_LOAD_HINT(ldcv, "ld.global.cv")
__CARMINE_STORE_HINT(stwb, "st.global.wb")
__CARMINE_STORE_HINT(stcg, "st.global.cg")
__CARMINE_STORE_HINT(stcs, "st.global.cs")
__CARMINE_STORE_HINT(stwt, "st.global.wt")

#undef __CARMINE_BITS_OF_SIZE
#undef __CARMINE_LOAD_HINT
#undef __CARMINE_STORE_HINT

} // namespace __carmine

#define __CARMINE_LOAD(hint, T)                                                                    \
    __CARMINE_DEVICE T __##hint(const T *ptr) {                                                    \
        __carmine::bits_of_size<sizeof(T)>::type bits;                                             \
        __carmine::hint(bits, ptr);                                                                \
        return __builtin_bit_cast(T, bits);                                                        \
    }

#define __CARMINE_STORE(hint, T)                                                                   \
    __CARMINE_DEVICE void __##hint(T *ptr, T value) {                                              \
        __carmine::hint(ptr, __builtin_bit_cast(__carmine::bits_of_size<sizeof(T)>::type, value)); \
    }

/* The half types use this too. */
#define __CARMINE_HINTED_ACCESSES(T)                                                               \
    __CARMINE_LOAD(ldg, T)                                                                         \
    __CARMINE_LOAD(ldca, T)                                                                        \
    __CARMINE_LOAD(ldcg, T)                                                                        \
    __CARMINE_LOAD(ldcs, T)                                                                        \
    __CARMINE_LOAD(ldlu, T)                                                                        \
    __CARMINE_LOAD(ldcv, T)                                                                        \
    __CARMINE_STORE(stwb, T)                                                                       \
    __CARMINE_STORE(stcg, T)                                                                       \
    __CARMINE_STORE(stcs, T)                                                                       \
    __CARMINE_STORE(stwt, T)

#define __CARMINE_HINTED_FAMILY(family, T)                                                         \
    __CARMINE_HINTED_ACCESSES(T)                                                                   \
    __CARMINE_HINTED_ACCESSES(family##2)                                                           \
    __CARMINE_HINTED_ACCESSES(family##4)

#define __CARMINE_HINTED_WIDE_FAMILY(family, T)                                                    \
    __CARMINE_HINTED_ACCESSES(T)                                                                   \
    __CARMINE_HINTED_ACCESSES(family##2)

__CARMINE_HINTED_ACCESSES(char)
__CARMINE_VECTOR_FAMILIES(__CARMINE_HINTED_FAMILY, __CARMINE_HINTED_WIDE_FAMILY)

#undef __CARMINE_HINTED_FAMILY
#undef __CARMINE_HINTED_WIDE_FAMILY
