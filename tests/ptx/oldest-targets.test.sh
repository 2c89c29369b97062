# Modules for sm_1x, which old programs hold as text: a bare mad, and the option for doubles.
module() {
    cat >old.ptx <<END
.version 1.4
.target $1
.entry k(.param .u64 p) {
    .reg .u64 %p; .reg .$2 %f;
    ld.param.u64 %p, [p];
    ld.global.$2 %f, [%p];
    mad.$2 %f, %f, %f, %f;
    st.global.$2 [%p], %f;
    exit;
}
END
    carmine-codegen compile old.ptx --gpu=gfx1030 --emit=assembly -o old.s
}
module 'sm_10, map_f64_to_f32' f32
grep -qE 'v_fmac?_f32' old.s
module sm_13 f64
grep -q v_fma_f64 old.s
not module 'sm_10, map_f64_to_f32' f64 2>errors
grep -qF "old.ptx:4:24: error: '.f64' under the PTX target 'map_f64_to_f32'" errors
not module sm_86 f32 2>errors
grep -q 'lacks a modifier' errors
