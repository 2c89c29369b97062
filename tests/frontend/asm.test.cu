// What the lowering of PTX gets to see of an asm statement.
// RUN: carmine-frontend device %s -o - -- | llvm-dis | FileCheck %s
// RUN: carmine-frontend host %s -o host.o -- && llvm-objdump -d host.o | FileCheck %s --check-prefix=HOST
// RUN: not carmine-frontend device %s -o out -- -DBAD 2>&1 | FileCheck %s --check-prefix=BAD
// clang-format off

struct Half {
    unsigned short bits;
};

constexpr char rounding[] = ".rz";

__device__ void operands(float f, long long wide, Half half, const char *text) {
    // CHECK: asm "cvt.rz.f32.s64 $0, $1;", "=f,r,l,0"(i64 %{{.*}}, ptr null, float %
    asm("cvt%2.f32.s64 %0, %1;" : "=f"(f) : "r"(wide), "C"(rounding));
    // CHECK: call i16 asm "neg.f16 $0, $0;", "=h,0"(i16 %
    asm("neg.f16 %0, %0;" : "=h"(half));
    // CHECK: asm "{ @%p mov.b64 $0, %clock64; }", "=l,0"(i64 %
    asm(R"({ @%p mov.b64 %0, %%clock64; })" : "=l"(wide));
    // CHECK: asm "mov.b32 $0, %laneid;", "=f,0"(float %
    asm("mov.b32 %"
        "0, %"
        "laneid;"
        : "=f"(f)
        : "0"(f));
    // CHECK: float asm "mov.b32 $0, 1;"
    // CHECK: call void asm sideeffect "membar.gl;"
    asm const("mov.b32 %0, 1;" : "=f"(f));
    asm volatile const __volatile__("membar.gl;");
#ifdef BAD
    // BAD: [[@LINE+1]]:5: error: an operand with the constraint 'C' must be a constant array of char
    asm("mov%0" ::"C"(text));
#endif
}

// HOST: cpuid
void on_host(int x) { asm volatile("cpuid" : "+a"(x)::"ebx", "ecx", "edx"); }

// RUN: not carmine-frontend host %s -o out -- -DBAD 2>&1 | FileCheck %s --check-prefix=UNGUARDED
// UNGUARDED: error: inline PTX cannot run on the host
#ifndef BAD
inline
#endif
__host__ __device__ void unguarded(float x) { asm("abs.f32 %0, %0;" : "+f"(x)); }
