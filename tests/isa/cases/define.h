/* CASE(name, expression) gives each lane its own inputs. UNIFORM_CASE also makes a kernel whose
 * inputs are the same in all lanes, so that LLVM uses the scalar unit. */
#pragma once

#include "case.h"

#ifdef __AMDGPU__
#define GLOBAL __attribute__((address_space(1)))
/* `cell` is global memory of the lane's own. */
#define CASE_FUNCTION(name, ...)                                                                   \
    static uint64_t case_##name(uint64_t a, uint64_t b, uint64_t c, GLOBAL void *cell) {           \
        return (__VA_ARGS__);                                                                      \
    }
#define KERNEL(form, name, index)                                                                  \
    __attribute__((amdgpu_kernel)) void form##_##name(GLOBAL struct case_data *data) {             \
        data += index;                                                                             \
        data->result = case_##name(data->a, data->b, data->c, &data->result);                      \
    }
#define CASE(name, ...)                                                                            \
    CASE_FUNCTION(name, __VA_ARGS__)                                                               \
    KERNEL(vector, name,                                                                           \
           __builtin_amdgcn_workgroup_id_x() * CASE_BLOCK + __builtin_amdgcn_workitem_id_x())
#define UNIFORM_CASE(name, ...)                                                                    \
    CASE(name, __VA_ARGS__) KERNEL(uniform, name, __builtin_amdgcn_workgroup_id_x())
#define ON_GPU(gpu, host) (gpu)
#else
const struct host_case *cases;
#define CASE_FUNCTION(name, ...)                                                                   \
    static uint64_t case_##name(uint64_t a, uint64_t b, uint64_t c) { return (__VA_ARGS__); }
#define REGISTER(name, uniform)                                                                    \
    __attribute__((constructor)) static void register_##name(void) {                               \
        static struct host_case entry = {#name, case_##name, uniform, 0};                          \
        entry.next = cases;                                                                        \
        cases = &entry;                                                                            \
    }
#define CASE(name, ...) CASE_FUNCTION(name, __VA_ARGS__) REGISTER(name, false)
#define UNIFORM_CASE(name, ...) CASE_FUNCTION(name, __VA_ARGS__) REGISTER(name, true)
#define ON_GPU(gpu, host) (host)
#endif

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int8_t i8;
typedef int16_t i16;
typedef int32_t i32;
typedef int64_t i64;
typedef _Float16 f16;
typedef float f32;
typedef double f64;
#define VECTOR_OF(type, count) typedef type type##x##count __attribute__((ext_vector_type(count)))
VECTOR_OF(u8, 8);
VECTOR_OF(u16, 4);
VECTOR_OF(i16, 4);
VECTOR_OF(u32, 4);
VECTOR_OF(u32, 16);
VECTOR_OF(f16, 4);
VECTOR_OF(f32, 2);

/* The low bits of `value`, as another type. */
#define AS(type, value)                                                                            \
    (((union {                                                                                     \
         __typeof__(value) from;                                                                   \
         type to;                                                                                  \
     }){value})                                                                                    \
         .to)
#define MIN __builtin_elementwise_min
#define MAX __builtin_elementwise_max

/* Hosts and GPUs make different NaNs, so all become one. */
static inline u64 of_f16(f16 x) { return x != x ? 0x7e00 : AS(u16, x); }
static inline u64 of_f32(f32 x) { return x != x ? 0x7fc00000 : AS(u32, x); }
static inline u64 of_f64(f64 x) { return x != x ? 0x7ff8000000000000 : AS(u64, x); }
