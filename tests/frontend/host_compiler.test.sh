# Both sides see the host compiler's version, and what a wrapper around it adds.
mkdir headers
echo '#define FROM_FOLDER 2' >headers/wrapped.h
printf '#!/bin/sh\nexec g++ -DFROM_WRAPPER=1 -I"%s/headers" "$@"\n' "$PWD" >wrapper
chmod +x wrapper
cat >a.cu <<END
#include <cpuid.h>
#include <fcntl.h>
#include <immintrin.h>
#include <stdio.h>
#include <wrapped.h>
#if defined(__clang__) || __GNUC__ != $(g++ -dumpversion | cut -d. -f1) || FROM_WRAPPER + FROM_FOLDER != 3
#error "not the host compiler's macros"
#endif
enum Small { ONE };
static_assert(sizeof(Small) == 1 && (char)-1 > 0, "language flags reach both sides");
__global__ void kernel(int *p) { printf("%d\n", *p); memcpy(p, p + 1, *p); }
__attribute__((target("avx2"))) int wide() { return _mm256_movemask_epi8(_mm256_set1_epi8(-1)); }
bool has_avx2() { return __builtin_cpu_supports("avx2"); }
int main(int, char **words) { char name[9]; return printf("%d", open(strcpy(name, *words), O_RDONLY)); }
END
compile() { nvcc -arch=gfx1030 -ccbin ./wrapper -c a.cu -Xcompiler -fshort-enums,-funsigned-char "$@"; }
compile -O2 -D_FORTIFY_SOURCE=2 -Xcompiler -fno-gnu-unique,-fconcepts,-flto,-fmax-errors=3,-Werror
[[ $(nm a.o) == *__strcpy_chk* ]]

not compile -Xcompiler -fno-such-flag 2>log
grep -q -e '-fno-such-flag' log
not compile -Xcompiler -fopenacc 2>log
grep -q "'-fopenacc' is not supported for a CUDA source" log

echo 'int main() { return 0; }' >debug.cu
nvcc -arch=gfx1030 -c -g debug.cu
llvm-dwarfdump debug.o >dwarf
grep -q 'DW_AT_name.*debug.cu' dwarf
nvcc -arch=gfx1030 -c debug.cu
[[ $(readelf -S debug.o) != *.debug_* ]]

# Of two opposite flags the later counts, on both sides.
echo 'enum E { A }; static_assert(sizeof(E) == 4 && (char)-1 < 0 && (wchar_t)-1 == 65535, "");' >order.cu
nvcc -arch=gfx1030 -c order.cu -Xcompiler -funsigned-char,-fshort-enums,-fsigned-char,-fno-short-enums,-fshort-wchar
nvcc -arch=gfx1030 -c debug.cu -Xcompiler '-std=gnu99 -mtune=intel -fprofile-use -Wa\,-mbranches-within-32B-boundaries\,--noexecstack'
