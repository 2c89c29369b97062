/* The part of the C library that device code may call, apart from its mathematics. */
#pragma once

#include "intrinsic.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

extern "C" {

__host__ __device__ int printf(const char *format, ...);
__host__ __device__ void __assert_fail(const char *assertion, const char *file, unsigned line,
                                       const char *function) __THROW __attribute__((__noreturn__));

__host__ __device__ void *malloc(size_t size) __THROW;
__host__ __device__ void free(void *pointer) __THROW;
__device__ void *__nv_aligned_device_malloc(size_t size, size_t alignment);

__host__ __device__ void *memcpy(void *to, const void *from, size_t size) __THROW;
__host__ __device__ void *memmove(void *to, const void *from, size_t size) __THROW;
__host__ __device__ void *memset(void *to, int byte, size_t size) __THROW;

__host__ __device__ int abs(int x) __THROW;
__host__ __device__ long labs(long x) __THROW;
__host__ __device__ long long llabs(long long x) __THROW;

__host__ __device__ clock_t clock() __THROW;
}
