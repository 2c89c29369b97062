# The cache changes no byte of the output, is shared between files, and keeps to its size.
export CARMINE_HEADER_CACHE=$PWD/cache
compile() { carmine-frontend device "$1.cu" -o "$2.bc" -- "${@:3}"; }
entries() { find cache -name '*.pch' | wc -l; }

echo '__global__ void k(float *p) { *p = sqrtf(*p); }' >a.cu
printf '\n\n#include <stdint.h>\n__global__ void j(int8_t *) {}\n' >b.cu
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

# A changed system header is a new entry; the oldest makes room, and strangers stay.
mkdir system
echo notes >cache/notes.txt
printf '#include <value.h>\n__global__ void k(int *p) { *p = value; }\n' >c.cu
for value in 1111 2222; do
    { seq -f 'extern int padding_to_make_the_header_worth_keeping_%g;' 5000; echo "const int value = $value;"; } >system/value.h
    CARMINE_HEADER_CACHE_SIZE=$((size * 5 / 2 / 1048576 + 1)) compile c c -isystem system
    [[ $(llvm-dis c.bc -o -) == *"store i32 $value"* ]]
done
[[ $(entries) == 2 && ! -e $file && -e cache/notes.txt ]]
