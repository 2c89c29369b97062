// An error in inline PTX is reported once, at the user's own word, and only if a kernel reaches it.
// RUN: not nvcc -arch=gfx942 -c %s -o out.o 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: test ! -e out.o
#define KERNEL extern "C" __global__ void

__device__ void unknown(int &r) {
    // CHECK-DAG: errors.test.cu:[[@LINE+2]]:14: error: unknown PTX instruction 'frob.u32'
    asm("mov.u32 %0, 1;"
        "\n\tfrob.u32 %0, %0; frob.u32 %0, %0;"
        : "+r"(r));
}

KERNEL inlined_twice(int *out) {
    unknown(out[0]);
    unknown(out[1]);
}

KERNEL modifier(int *out) {
    // CHECK-DAG: :[[@LINE+1]]:14: error: the PTX instruction 'popc.u32' cannot take '.u32'; expected popc(.b32|.b64)
    asm("popc.u32 %0, %0;" : "+r"(*out));
}

KERNEL missing_modifier(int *out) {
    // CHECK-DAG: :[[@LINE+1]]:10: error: the PTX instruction 'shf.l.b32' lacks a modifier; expected shf(.l|.r)(.clamp|.wrap).b32
    asm("shf.l.b32 %0, %0, %0, 1;" : "+r"(*out));
}

KERNEL operand_count(int *out) {
    // CHECK-DAG: :[[@LINE+1]]:10: error: in the PTX instruction 'add.s32': wrong number of operands, expected d, a, b
    asm("add.s32 %0, %0;" : "+r"(*out));
}

KERNEL width(int *out, long wide) {
    // CHECK-DAG: :[[@LINE+1]]:26: error: in the PTX instruction 'add.s32': '%1' has 64 bits, expected 32
    asm("add.s32 %0, %0, %1;" : "+r"(*out) : "l"(wide));
}

KERNEL undeclared(int *out) {
    // CHECK-DAG: :[[@LINE+1]]:18: error: in the PTX instruction 'mov.u32': 't' is not declared
    asm("mov.u32 t, %0; add.u32 t, t, t; mov.u32 %0, t;" : "+r"(*out));
}

KERNEL lost_declaration(int *out) {
    // CHECK-DAG: :[[@LINE+1]]:31: error: expected ';' in PTX, found 'kept'
    asm volatile(".reg .u32 a kept;");
    asm volatile("mov.u32 %0, kept;" : "=r"(*out));
}

KERNEL label(int *out) {
    // CHECK-DAG: :[[@LINE+1]]:37: error: in the PTX instruction 'bra': 'INNER' is not a label in scope
    asm volatile("{ INNER: ; } ;bra INNER;");
}

KERNEL brace() {
    // CHECK-DAG: :[[@LINE+1]]:19: error: this PTX brace is never closed
    asm volatile("{ .reg .u32 t;");
}

#define FROM_A_MACRO(opcode) asm volatile(opcode ".sync.aligned;")

KERNEL hopper() {
    // CHECK-DAG: :[[@LINE+2]]:5: error: the PTX instruction 'wgmma.fence.sync.aligned' is not supported: it needs Hopper's
    // CHECK-DAG: note: in this PTX
    FROM_A_MACRO("wgmma.fence");
}

__device__ void perhaps(bool reached) {
    if (reached) asm volatile("barrier.cluster.arrive;");
    if (reached) asm volatile("not even (PTX");
}

KERNEL unreached() { perhaps(false); }
