/* Intrinsics on the two halves or four bytes of a word, and the three-way minima and maxima. */
#pragma once

#include "intrinsic.h"

#define __CARMINE_VIDEO(name, lanes, opcode, modifiers)                                            \
    __CARMINE_DEVICE unsigned name##lanes(unsigned a, unsigned b) {                                \
        unsigned result;                                                                           \
        asm(opcode #lanes modifiers " %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(0));   \
        return result;                                                                             \
    }

#define __CARMINE_VIDEO_SIGNS(name, lanes, opcode, modifier)                                       \
    __CARMINE_VIDEO(name##s, lanes, opcode, ".s32.s32.s32" modifier)                               \
    __CARMINE_VIDEO(name##u, lanes, opcode, ".u32.u32.u32" modifier)

#define __CARMINE_VIDEO_SUM(name, lanes, opcode)                                                   \
    __CARMINE_VIDEO(name, lanes, opcode, ".u32.u32.u32")                                           \
    __CARMINE_VIDEO(name##ss, lanes, opcode, ".s32.s32.s32.sat")                                   \
    __CARMINE_VIDEO(name##us, lanes, opcode, ".u32.u32.u32.sat")

/* __vset gives 1 in each lane where the relation holds, and __vcmp fills the lane. */
#define __CARMINE_VIDEO_TEST(name, lanes, modifiers)                                               \
    __CARMINE_VIDEO(__vset##name, lanes, "vset", modifiers)                                        \
    __CARMINE_DEVICE unsigned __vcmp##name##lanes(unsigned a, unsigned b) {                        \
        unsigned ones = __vset##name##lanes(a, b);                                                 \
        return (ones << 32 / lanes) - ones;                                                        \
    }

#define __CARMINE_VIDEO_ORDER(relation, lanes)                                                     \
    __CARMINE_VIDEO_TEST(relation##s, lanes, ".s32.s32." #relation)                                \
    __CARMINE_VIDEO_TEST(relation##u, lanes, ".u32.u32." #relation)

#define __CARMINE_VIDEO_FAMILY(lanes, lowest_bits)                                                 \
    __CARMINE_VIDEO_SUM(__vadd, lanes, "vadd")                                                     \
    __CARMINE_VIDEO_SUM(__vsub, lanes, "vsub")                                                     \
    __CARMINE_VIDEO_SIGNS(__vavg, lanes, "vavrg", "")                                              \
    __CARMINE_VIDEO_SIGNS(__vabsdiff, lanes, "vabsdiff", "")                                       \
    __CARMINE_VIDEO_SIGNS(__vsad, lanes, "vabsdiff", ".add")                                       \
    __CARMINE_VIDEO_SIGNS(__vmin, lanes, "vmin", "")                                               \
    __CARMINE_VIDEO_SIGNS(__vmax, lanes, "vmax", "")                                               \
    __CARMINE_VIDEO_TEST(eq, lanes, ".u32.u32.eq")                                                 \
    __CARMINE_VIDEO_TEST(ne, lanes, ".u32.u32.ne")                                                 \
    __CARMINE_VIDEO_ORDER(lt, lanes)                                                               \
    __CARMINE_VIDEO_ORDER(le, lanes)                                                               \
    __CARMINE_VIDEO_ORDER(gt, lanes)                                                               \
    __CARMINE_VIDEO_ORDER(ge, lanes)                                                               \
    __CARMINE_DEVICE unsigned __vneg##lanes(unsigned a) { return __vsub##lanes(0, a); }            \
    __CARMINE_DEVICE unsigned __vnegss##lanes(unsigned a) { return __vsubss##lanes(0, a); }        \
    __CARMINE_DEVICE unsigned __vabs##lanes(unsigned a) { return __vabsdiffs##lanes(a, 0); }       \
    __CARMINE_DEVICE unsigned __vabsss##lanes(unsigned a) {                                        \
        return __vmaxs##lanes(a, __vnegss##lanes(a));                                              \
    }                                                                                              \
    __CARMINE_DEVICE unsigned __vhaddu##lanes(unsigned a, unsigned b) {                            \
        return (a & b) + (((a ^ b) & ~lowest_bits) >> 1);                                          \
    }

__CARMINE_VIDEO_FAMILY(2, 0x00010001u)
__CARMINE_VIDEO_FAMILY(4, 0x01010101u)

/* The rest run on the host too. Each treats its words as the vector type that its name ends in. */
namespace __carmine {
typedef int s32 __attribute__((__vector_size__(4)));
typedef unsigned u32 __attribute__((__vector_size__(4)));
typedef short s16x2 __attribute__((__vector_size__(4)));
typedef unsigned short u16x2 __attribute__((__vector_size__(4)));
} // namespace __carmine

#define __CARMINE_PICK(order, lanes, a, b)                                                         \
    __builtin_elementwise_##order((__carmine::lanes)(a), (__carmine::lanes)(b))

#define __CARMINE_THREE_WAY(order, lanes, T, Wrapping)                                             \
    __CARMINE_HOST_DEVICE T __vi##order##3_##lanes(T a, T b, T c) {                                \
        return (T)__CARMINE_PICK(order, lanes, __CARMINE_PICK(order, lanes, a, b), c);             \
    }                                                                                              \
    __CARMINE_HOST_DEVICE T __viadd##order##_##lanes(T a, T b, T c) {                              \
        return (T)__CARMINE_PICK(order, lanes, (__carmine::Wrapping)a + (__carmine::Wrapping)b,    \
                                 c);                                                               \
    }

#define __CARMINE_RELU(order, lanes, T)                                                            \
    __CARMINE_HOST_DEVICE T __vi##order##_##lanes##_relu(T a, T b) {                               \
        return (T)__CARMINE_PICK(max, lanes, __CARMINE_PICK(order, lanes, a, b), 0);               \
    }                                                                                              \
    __CARMINE_HOST_DEVICE T __vi##order##3_##lanes##_relu(T a, T b, T c) {                         \
        return (T)__CARMINE_PICK(max, lanes, __vi##order##3_##lanes(a, b, c), 0);                  \
    }                                                                                              \
    __CARMINE_HOST_DEVICE T __viadd##order##_##lanes##_relu(T a, T b, T c) {                       \
        return (T)__CARMINE_PICK(max, lanes, __viadd##order##_##lanes(a, b, c), 0);                \
    }

/* These also tell, for each lane, whether the first operand won or tied. */
#define __CARMINE_WINNER(order, lanes, T)                                                          \
    __CARMINE_HOST_DEVICE T __vib##order##_##lanes(T a, T b, bool *first) {                        \
        T winner = __builtin_elementwise_##order(a, b);                                            \
        *first = winner == a;                                                                      \
        return winner;                                                                             \
    }

#define __CARMINE_WINNERS(order, lanes)                                                            \
    __CARMINE_HOST_DEVICE unsigned __vib##order##_##lanes(unsigned a, unsigned b, bool *high,      \
                                                          bool *low) {                             \
        unsigned winners = (unsigned)__CARMINE_PICK(order, lanes, a, b);                           \
        *high = (winners ^ a) >> 16 == 0;                                                          \
        *low = (winners ^ a) << 16 == 0;                                                           \
        return winners;                                                                            \
    }

#define __CARMINE_ORDER_FAMILY(order)                                                              \
    __CARMINE_THREE_WAY(order, s32, int, u32)                                                      \
    __CARMINE_THREE_WAY(order, u32, unsigned, u32)                                                 \
    __CARMINE_THREE_WAY(order, s16x2, unsigned, u16x2)                                             \
    __CARMINE_THREE_WAY(order, u16x2, unsigned, u16x2)                                             \
    __CARMINE_RELU(order, s32, int)                                                                \
    __CARMINE_RELU(order, s16x2, unsigned)                                                         \
    __CARMINE_WINNER(order, s32, int)                                                              \
    __CARMINE_WINNER(order, u32, unsigned)                                                         \
    __CARMINE_WINNERS(order, s16x2)                                                                \
    __CARMINE_WINNERS(order, u16x2)

__CARMINE_ORDER_FAMILY(min)
__CARMINE_ORDER_FAMILY(max)

#undef __CARMINE_VIDEO
#undef __CARMINE_VIDEO_SIGNS
#undef __CARMINE_VIDEO_SUM
#undef __CARMINE_VIDEO_TEST
#undef __CARMINE_VIDEO_ORDER
#undef __CARMINE_VIDEO_FAMILY
#undef __CARMINE_PICK
#undef __CARMINE_THREE_WAY
#undef __CARMINE_RELU
#undef __CARMINE_WINNER
#undef __CARMINE_WINNERS
#undef __CARMINE_ORDER_FAMILY
