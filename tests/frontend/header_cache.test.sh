# The cache changes no byte of the output, is shared between files, and keeps to its size.
export CARMINE_HEADER_CACHE=$PWD/cache
compile() { carmine-frontend device "$1.cu" -o "$2.bc" -- "${@:3}"; }
entries() { find cache -name '*.pch' | wc -l; }

# The prelude alone is not worth keeping.
echo '__global__ void k(float *p) { *p = sqrtf(*p); }' >small.cu
compile small small
[[ ! -e cache ]]

printf '#include <map>\n__global__ void k(float *p) { *p = sqrtf(*p); }\n' >a.cu
printf '\n\n#include <map>\n__global__ void j(int *p) { atomicAdd(p, 1); }\n' >b.cu
compile a cold &
compile a racing
wait $!
compile a warm
compile b other
[[ $(entries) == 1 ]]
CARMINE_HEADER_CACHE_SIZE=0 compile a without
CARMINE_HEADER_CACHE=/dev/null/nowhere compile a unwritable
file=$(echo cache/*.pch)
size=$(stat -c %s "$file")
truncate -s 100000 "$file"
compile a mended
[[ $(stat -c %s "$file") == "$size" ]]
for name in racing warm without unwritable mended; do cmp cold.bc $name.bc; done

# A changed system header is a new layer.
mkdir system
printf '#include <value.h>\n__global__ void k(int *p) { *p = value; }\n' >c.cu
for value in 1111 2222; do
    { seq -f 'extern int padding_to_make_the_header_worth_keeping_%g;' 5000; echo "const int value = $value;"; } >system/value.h
    compile c c -isystem system
    [[ $(llvm-dis c.bc -o -) == *"store i32 $value"* ]]
done
[[ $(entries) == 3 ]]

# Sources share a user's header that comes before a library's, with its warnings and its repairs.
# Its template needs a type that comes later, and it uses a function of the prelude.
cat >common.h <<'END'
struct base { typedef int type; int member; };
template <class T> struct derived : T { __device__ T::type get() { return 1; } };
template <class T> __device__ int size_of() { return sizeof(T); }
struct later;
__device__ inline int size_of_later() { return size_of<later>(); }
__device__ inline int count(int *p) { return atomicAdd(p, 1) / 0; }
#include <value.h>
END
for name in d e; do
    echo "#include \"common.h\"
          struct later { char bytes[77]; };
          __global__ void $name(derived<base> *p) { p->member = size_of_later() + p->get() + __shfl_sync(~0, 1, 0); }" >$name.cu
    compile $name $name -isystem system 2>messages
    grep -q 'common.h:6:.*division by zero' messages
    [[ $(llvm-dis $name.bc -o -) == *"ret i32 77"* && $(entries) == 4 ]]
done
CARMINE_HEADER_CACHE_SIZE=0 compile e without -isystem system 2>/dev/null
cmp e.bc without.bc

# They share a large library, too, when their headers differ after it.
seq -f 'extern int padding_to_make_the_library_large_%g;' 12000 >system/large.h
printf 'struct shared { int member; };\n#include <large.h>\n' >shared.h
for name in first second; do
    echo "struct $name { int before; shared value; };" >$name.h
    echo "extern int only_for_$name;" >system/small_$name.h
    printf '#include "shared.h"\n#include "%s.h"\n#include <small_%s.h>\n' $name $name >$name.cu
    echo "__global__ void k($name *p) { p->value.member = 55; }" >>$name.cu
    compile $name $name -isystem system
    [[ $(llvm-dis $name.bc -o -) == *"store i32 55"* && $(entries) == 5 ]]
done

# No layer ends where a pragma has pushed something.
printf '#pragma GCC visibility push(hidden)\n#include <value.h>\nint f() { return 0; }\n#pragma GCC visibility pop\n' >f.cu
nvcc -c -arch=gfx1030 -isystem system f.cu
[[ $(readelf -sW f.o | grep _Z1fv) == *HIDDEN* ]]

# Nor after a lambda outside a function, whose symbol a later one would get too.
printf 'auto one = [] { return 111; };\n#include <value.h>\n' >lambda.h
printf '#include "lambda.h"\nauto two = [] { return 222; };\ntemplate <class F> __global__ void k(F f, int *p) { *p = f(); }
        void f() { k<<<1, 1>>>(one, 0); k<<<1, 1>>>(two, 0); }' >h.cu
compile h h -isystem system
[[ $(llvm-dis h.bc -o - | grep -cE 'ret i32 (111|222)') == 2 ]]

# Nor where packing is in force, which would govern the classes of the prelude that come later.
printf '#pragma pack(1)\n#include <value.h>\n#pragma pack()\nstatic_assert(sizeof(std::pair<char, int>) == 8);\n' >i.cu
compile i i -isystem system

# The entries used longest ago make room, and strangers stay.
compile a recent
echo notes >cache/notes.txt
echo 'extern int one_more;' >>system/value.h
limit=$((2 * size / 1048576))
(($(cat cache/*.pch* | wc -c) > limit * 1048576))
CARMINE_HEADER_CACHE_SIZE=$limit compile c c -isystem system
(($(cat cache/*.pch* | wc -c) <= limit * 1048576))
[[ -e $file && -e cache/notes.txt ]]
