# Device links that the build-system scenarios do not reach.
export CARMINE_TARGETS=gfx1030 CARMINE_EMULATE=gfx1030
cp "$SOURCE"/tests/build-systems/common/* .
prints_42() { nvcc "$@" -o app && [[ $(./app) == 42 ]]; }
nvcc -arch=sm_86 -dc caller.cu callee.cu main.cpp

# The link names no architecture; an archive is thin, and named twice.
mkdir lib
ar crT lib/libcallee.a callee.o
prints_42 main.o caller.o -Llib -lcallee lib/libcallee.a

# An earlier device link is among the inputs; objects were joined by a partial link.
nvcc -dlink caller.o callee.o -o linked.o
prints_42 main.o caller.o callee.o linked.o
nvcc -r caller.o callee.o -o joined.o
prints_42 main.o joined.o

# The linked portable code runs on a GPU that was not named.
CARMINE_EMULATE=gfx942 CUDA_CACHE_DISABLE=1 ./app | grep -x 42

# Portable code joins as PTX, directly and from an object.
nvcc -arch=sm_86 -rdc=true -ptx callee.cu
prints_42 -arch=sm_86 main.o caller.o callee.ptx
nvcc -arch=sm_86 -dc callee.ptx -o from-ptx.o
prints_42 -arch=sm_86 main.o caller.o from-ptx.o

cat >twice.ptx <<'END'
.version 8.0
.target sm_75
.address_size 64
.visible .global .u32 offset = 2;
.visible .func (.param .b32 result) _Z5twicei(.param .b32 value) {
    .reg .b32 %x;
    ld.param.b32 %x, [value];
    add.s32 %x, %x, %x;
    st.param.b32 [result], %x;
    ret;
}
END
prints_42 -arch=sm_86 main.o caller.o twice.ptx
not nvcc -arch=compute_86 main.o caller.o twice.ptx 2>&1 | grep 'needs a real architecture'

nvcc -dlink -cubin caller.o callee.o
cuobjdump -res-usage a_dlink.cubin | grep 'Function _Z7combinePi'

echo 'not a fat binary' >junk
objcopy --add-section __nv_relfatbin=junk main.o foreign.o
not nvcc foreign.o 2>message
grep "device code of 'foreign.o'" message
