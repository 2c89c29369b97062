// Declarations and calls of whole modules that the conformance cases leave open.
// RUN: nvcc -arch=sm_86 %s -lcuda -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program | FileCheck %s --match-full-lines; done
// CHECK: 8
// CHECK-NEXT: rules 4 40003 29 3f000000 fffffffb fffffffa 8 8
// CHECK-NEXT: 8
// CHECK-NEXT: rules 4 40003 2a 3f000000 fffffffb fffffffa 8 8
// CHECK-NEXT: words 1 2 0 4 0 0
#include "../conformance/ptx/parts/module.h"

const char kPtx[] = R"(
.version 8.0
.target sm_86
.address_size 64
.file 1 "module.cu"

.extern .func (.param .b32 status) vprintf(.param .b64 format, .param .b64 arguments);
.global .b8 format[] = {37, 100, 10, 0};
.global .u32 words[2][3] = {{1, 2}, {4}};
.global .v2 .u16 pairs[2] = {{1, 2}, {3, 4}};
.global .align 8 .u8 packed[12] = {0xFF(generic(words) + 12), 0xFF00(generic(words) + 12),
    0xFF0000(generic(words) + 12), 0xFF000000(generic(words) + 12),
    0xFF00000000(generic(words) + 12), 0xFF0000000000(generic(words) + 12),
    0xFF000000000000(generic(words) + 12), 0xFF00000000000000(generic(words) + 12), 9};
.global .attribute(.managed) .u32 managed = 41;
.weak .const .f64 half = 0.5;

.visible .func (.param .b32 r) negate(.param .b32 a)
{
  .reg .s32 t;
  ld.param.s32 t, [a];
  neg.s32 t, t;
  st.param.s32 [r], t;
  ret;
}
.visible .func (.param .b32 r) other_name(.param .b32 a);
.alias other_name, negate;

.func (.param .b32 r) second_word(.param .align 4 .b8 record[8])
{
  .reg .u64 a;
  .reg .u32 t;
  mov.u64 a, record;
  ld.local.u32 t, [a+4];
  st.param.u32 [r], t;
  ret;
}

.entry rules(.param .u64 out, .param .align 4 .b8 record[8]) .reqntid 1 .maxnreg 64
{
  .local .align 8 .b8 arguments[8];
  .reg .b32 %r<9>;
  .reg .b64 %rd<4>;
  .reg .f64 %fd;
  .loc 1 10 3
  ld.param.u64 %rd0, [out];
  ld.global.u64 %rd1, [packed];
  ld.u32 %r0, [%rd1];
  ld.global.u32 %r1, [pairs+4];
  atom.global.add.u32 %r2, [managed], 1;
  ld.const.f64 %fd, [half];
  cvt.rn.f32.f64 %r3, %fd;
  st.global.v4.b32 [%rd0], {%r0, %r1, %r2, %r3};
  {
    .param .b32 a, r;
    st.param.b32 [a], 5;
    call (r), other_name, (a);
    ld.param.b32 %r4, [r];
  }
  {
    .param .b32 a, r;
    targets: .calltargets negate;
    mov.u64 %rd2, negate;
    st.param.b32 [a], 6;
    call (r), %rd2, (a), targets;
    ld.param.b32 %r5, [r];
  }
  mov.u32 %r8, record;
  ld.param.u32 %r6, [%r8+4];
  {
    .param .align 4 .b8 copy[8];
    .param .b32 r;
    st.param.u32 [copy+4], %r6;
    call (r), second_word, (copy);
    ld.param.b32 %r7, [r];
  }
  st.global.v4.b32 [%rd0+16], {%r4, %r5, %r6, %r7};
  {
    .param .b64 text, values;
    .param .b32 status;
    st.local.u32 [arguments], %r7;
    cvta.global.u64 %rd3, format;
    st.param.b64 [text], %rd3;
    cvta.local.u64 %rd3, arguments;
    st.param.b64 [values], %rd3;
    call (status), vprintf, (text, values);
  }
}
.section .debug_str { $L__name: .b8 109, 0 }
)";

struct Record {
    uint32_t words[2];
};

int main() {
    CUmodule module = load(kPtx);
    CUdeviceptr out = zeroed_words(8), words;
    for (int round = 0; round < 2; round++) {
        run(module, "rules", {1, 1}, out, Record{{7, 8}});
        print_words("rules", out, 8);
    }
    CHECK(cuModuleGetGlobal(&words, nullptr, module, "words"));
    print_words("words", words, 6);
}
