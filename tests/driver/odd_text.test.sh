# Quotes, spaces, $ and ; in a CUDA source's name, folders and macros stay text, and the same input
# gives the same bytes wherever the temporary files lie.
export CARMINE_TARGETS=gfx1030 CARMINE_EMULATE=gfx1030
name='it'\''s $(touch ran); `touch ran` & "x"'
mkdir "$name" "$name temp"
echo '#define ONE 1' >"$name/one.h"
cat >"$name.cu" <<'END'
#include <one.h>
#include <stdio.h>
static __device__ int one = ONE;
__global__ void kernel() { printf("%s %s %d\n", TEXT, __FILE__, one); }
int main() { kernel<<<1, 1>>>(); return cudaDeviceSynchronize(); }
END
build() {
    nvcc -rdc=true -lineinfo -MD -I"$name" '-DTEXT="$(touch ran); \"a  b\""' "$name.cu" -o "$name/$name"
}
build
[[ $("$name/$name") == "\$(touch ran); \"a  b\" $name.cu 1" && ! -e ran ]]
cp "$name/$name" first
TMPDIR="$PWD/$name temp" build
cmp first "$name/$name"
[[ ! -e ran && -z $(ls -A "$name temp") ]]

# The same holds for a C source, and for the program that -run starts.
name='it'\''s "$(touch ran)"; x'
printf '#include <stdio.h>\nint main() { puts(TEXT); }\n' >"$name.c"
[[ $(nvcc -run -MD "$name.c" -o "$name" '-DTEXT="$(touch ran); `a`, \"b\""') == '$(touch ran); `a`, "b"' ]]
[[ -x $name && -s $name.d && ! -e ran ]]
