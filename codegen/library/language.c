/* What C and C++ code calls without being asked to, and the small parts of the C library. */
#include "codegen/library/warp.h"

void *malloc(size_t size);
void free(void *pointer);
void *__nv_aligned_device_malloc(size_t size, size_t alignment);
uint64_t __carmine_sreg_clock64(void);

void *memcpy(void *to, const void *from, size_t size) { return __builtin_memcpy(to, from, size); }
void *memmove(void *to, const void *from, size_t size) { return __builtin_memmove(to, from, size); }
void *memset(void *to, int byte, size_t size) { return __builtin_memset(to, byte, size); }

int abs(int x) { return __builtin_elementwise_abs(x); }
long labs(long x) { return __builtin_elementwise_abs(x); }
long long llabs(long long x) { return __builtin_elementwise_abs(x); }

long clock(void) { return (long)__carmine_sreg_clock64(); }

/* nvcc's builtin, which older libraries declare for themselves. */
uint32_t __nvvm_get_smem_pointer(void *pointer) { return (uintptr_t)(SHARED void *)pointer; }

/* Defines an operator for objects and for arrays under their Itanium names. The device has no
 * exceptions, so new gives null when the heap is full. */
#define NEW(mangled, result, ...)                                                                  \
    void *_Znw##mangled(__VA_ARGS__) { return result; }                                            \
    void *_Zna##mangled(__VA_ARGS__) { return result; }
#define DELETE(mangled, ...)                                                                       \
    void _ZdlPv##mangled(__VA_ARGS__) { free(pointer); }                                           \
    void _ZdaPv##mangled(__VA_ARGS__) { free(pointer); }
#define IGNORED(T, name) T name __attribute__((unused))

NEW(m, malloc(size), size_t size)
NEW(mSt11align_val_t, __nv_aligned_device_malloc(size, alignment), size_t size, size_t alignment)
DELETE(, void *pointer)
DELETE(m, void *pointer, IGNORED(size_t, size))
DELETE(St11align_val_t, void *pointer, IGNORED(size_t, alignment))
DELETE(mSt11align_val_t, void *pointer, IGNORED(size_t, size), IGNORED(size_t, alignment))

void __cxa_pure_virtual(void) { __carmine_trap(); }
void __cxa_deleted_virtual(void) { __carmine_trap(); }
