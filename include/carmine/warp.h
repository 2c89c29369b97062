/* Warp functions: votes, shuffles, matches and reductions. */
#pragma once

#include "../device_launch_parameters.h"
#include "../device_types.h"
#include "intrinsic.h"

/* A mask's asm constraint, and what follows the parameters of a function that takes `mask`. */
#ifdef __CARMINE_NATIVE_WARP__
#define __CARMINE_MASK "l"
#define __CARMINE_CHECK_MASK                                                                       \
    __attribute__((__diagnose_if__(                                                                \
        mask != 0 && mask >> 32 == 0,                                                              \
        "this mask leaves out lanes 32 to 63 of a 64-lane warp; all lanes are ~cudaLaneMask_t(0)", \
        "warning")))
#else
#define __CARMINE_MASK "r"
#define __CARMINE_CHECK_MASK
#endif

__CARMINE_DEVICE cudaLaneMask_t __activemask() {
    cudaLaneMask_t mask;
    asm volatile("activemask.b32 %0;" : "=" __CARMINE_MASK(mask));
    return mask;
}

__CARMINE_DEVICE void __syncwarp(cudaLaneMask_t mask = ~cudaLaneMask_t(0)) __CARMINE_CHECK_MASK {
    asm volatile("bar.warp.sync %0;" ::__CARMINE_MASK(mask) : "memory");
}

#define __CARMINE_VOTE(name, Result, reg, vote)                                                    \
    __CARMINE_DEVICE Result name(cudaLaneMask_t mask, int predicate) __CARMINE_CHECK_MASK {        \
        Result result;                                                                             \
        asm volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; " vote " }"                            \
                     : "=" reg(result)                                                             \
                     : "r"(predicate), __CARMINE_MASK(mask));                                      \
        return result;                                                                             \
    }

__CARMINE_VOTE(__ballot_sync, cudaLaneMask_t, __CARMINE_MASK, "vote.sync.ballot.b32 %0, p, %2;")
__CARMINE_VOTE(__all_sync, int, "r", "vote.sync.all.pred p, p, %2; selp.s32 %0, 1, 0, p;")
__CARMINE_VOTE(__any_sync, int, "r", "vote.sync.any.pred p, p, %2; selp.s32 %0, 1, 0, p;")
__CARMINE_VOTE(__uni_sync, int, "r", "vote.sync.uni.pred p, p, %2; selp.s32 %0, 1, 0, p;")

namespace __carmine {

/* Each mode of shfl is a type. Its last operand holds the bits that select a segment of the warp,
 * above the lane of the segment beyond which nothing is read. */
#define __CARMINE_SHUFFLE_MODE(mode, limit)                                                        \
    struct shuffle_##mode {                                                                        \
        static __CARMINE_DEVICE unsigned word(cudaLaneMask_t mask, unsigned value, unsigned lane,  \
                                              int width) {                                         \
            asm volatile("shfl.sync." #mode ".b32 %0, %0, %1, %2, %3;"                             \
                         : "+r"(value)                                                             \
                         : "r"(lane), "r"((warpSize - width) << 8 | (limit)),                      \
                           __CARMINE_MASK(mask));                                                  \
            return value;                                                                          \
        }                                                                                          \
    };

__CARMINE_SHUFFLE_MODE(idx, warpSize - 1)
__CARMINE_SHUFFLE_MODE(up, 0)
__CARMINE_SHUFFLE_MODE(down, warpSize - 1)
__CARMINE_SHUFFLE_MODE(bfly, warpSize - 1)

/* Shuffles any trivially copyable value, a word at a time. */
template <class Mode, class T>
__CARMINE_DEVICE T shuffle(cudaLaneMask_t mask, T value, unsigned lane, int width) {
    const int count = (sizeof(T) + 3) / 4;
    unsigned words[count] = {};
    __builtin_memcpy(words, &value, sizeof value);
#pragma clang loop unroll(full)
    for (int i = 0; i < count; i++) words[i] = Mode::word(mask, words[i], lane, width);
    __builtin_memcpy(static_cast<void *>(&value), words, sizeof value);
    return value;
}

} // namespace __carmine

/* The forms without a mask, which CUDA has dropped, act on the lanes that are running. They are
 * templates so that a program's own definition of one is preferred. */
#define __CARMINE_SHUFFLE(name, mode, T, Lane)                                                     \
    __CARMINE_DEVICE T name##_sync(cudaLaneMask_t mask, T var, Lane lane, int width = warpSize)    \
        __CARMINE_CHECK_MASK {                                                                     \
        return __carmine::shuffle<__carmine::shuffle_##mode>(mask, var, lane, width);              \
    }                                                                                              \
    template <int = 0> __CARMINE_DEVICE T name(T var, Lane lane, int width = warpSize) {           \
        return name##_sync(__activemask(), var, lane, width);                                      \
    }

/* The half types use this too. */
#define __CARMINE_SHUFFLES(T)                                                                      \
    __CARMINE_SHUFFLE(__shfl, idx, T, int)                                                         \
    __CARMINE_SHUFFLE(__shfl_up, up, T, unsigned)                                                  \
    __CARMINE_SHUFFLE(__shfl_down, down, T, unsigned)                                              \
    __CARMINE_SHUFFLE(__shfl_xor, bfly, T, int)

#if __CARMINE_SINCE(700)
#define __CARMINE_MATCHES(T, bits, reg)                                                            \
    __CARMINE_DEVICE cudaLaneMask_t __match_any_sync(cudaLaneMask_t mask, T value)                 \
        __CARMINE_CHECK_MASK {                                                                     \
        asm volatile("match.any.sync" bits " %0, %1, %0;"                                          \
                     : "+" __CARMINE_MASK(mask)                                                    \
                     : reg(value));                                                                \
        return mask;                                                                               \
    }                                                                                              \
    __CARMINE_DEVICE cudaLaneMask_t __match_all_sync(cudaLaneMask_t mask, T value, int *same)      \
        __CARMINE_CHECK_MASK {                                                                     \
        asm volatile("match.all.sync" bits " %0, %1, %0;"                                          \
                     : "+" __CARMINE_MASK(mask)                                                    \
                     : reg(value));                                                                \
        *same = mask != 0;                                                                         \
        return mask;                                                                               \
    }
#else
#define __CARMINE_MATCHES(T, bits, reg)
#endif

#define __CARMINE_EXCHANGES(T, bits, reg) __CARMINE_SHUFFLES(T) __CARMINE_MATCHES(T, bits, reg)

__CARMINE_EXCHANGES(int, ".b32", "r")
__CARMINE_EXCHANGES(unsigned, ".b32", "r")
__CARMINE_EXCHANGES(float, ".b32", "f")
__CARMINE_EXCHANGES(long, ".b64", "l")
__CARMINE_EXCHANGES(unsigned long, ".b64", "l")
__CARMINE_EXCHANGES(long long, ".b64", "l")
__CARMINE_EXCHANGES(unsigned long long, ".b64", "l")
__CARMINE_EXCHANGES(double, ".b64", "d")

#define __CARMINE_REDUCTION(operation, T, type)                                                    \
    __CARMINE_DEVICE T __reduce_##operation##_sync(cudaLaneMask_t mask, T value)                   \
        __CARMINE_CHECK_MASK {                                                                     \
        asm volatile("redux.sync." #operation type " %0, %0, %1;"                                  \
                     : "+r"(value)                                                                 \
                     : __CARMINE_MASK(mask));                                                      \
        return value;                                                                              \
    }

#if __CARMINE_SINCE(800)
__CARMINE_REDUCTION(add, int, ".s32")
__CARMINE_REDUCTION(min, int, ".s32")
__CARMINE_REDUCTION(max, int, ".s32")
__CARMINE_REDUCTION(add, unsigned, ".u32")
__CARMINE_REDUCTION(min, unsigned, ".u32")
__CARMINE_REDUCTION(max, unsigned, ".u32")
__CARMINE_REDUCTION(and, unsigned, ".b32")
__CARMINE_REDUCTION(or, unsigned, ".b32")
__CARMINE_REDUCTION(xor, unsigned, ".b32")
#endif

/* Votes without a mask, like the shuffles above. */
#define __CARMINE_OLD_VOTE(name, Result, Plain)                                                    \
    template <int = 0> __CARMINE_DEVICE Result __##name(int predicate) {                           \
        return __##name##_sync(__activemask(), predicate);                                         \
    }                                                                                              \
    __CARMINE_DEVICE Plain name(bool predicate) { return __##name<>(predicate); }

__CARMINE_OLD_VOTE(ballot, cudaLaneMask_t, cudaLaneMask_t)
__CARMINE_OLD_VOTE(all, int, bool)
__CARMINE_OLD_VOTE(any, int, bool)

#undef __CARMINE_VOTE
#undef __CARMINE_SHUFFLE_MODE
#undef __CARMINE_MATCHES
#undef __CARMINE_EXCHANGES
#undef __CARMINE_REDUCTION
#undef __CARMINE_OLD_VOTE
