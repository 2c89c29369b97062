# A message shows the user's own file, line, column and text, once, however the file was saved.
compile() { nvcc -arch=gfx1030 -c "$@"; }

mkdir 'dé jà'
cat >'dé jà/é "x".cu' <<'END'
#define TWICE(x) (missing_in_macro + (x) + (x))
__host__ __device__   int   both(int x) { /* gap */ return   x + missing_here; }
__global__ void kernel(int *p) {
	*p = 1 +   TWICE(
	    2);
}
END
not compile 'dé jà/é "x".cu' 2>log
cat >expected <<'END'
dé jà/é "x".cu:2:66: error: use of undeclared identifier 'missing_here'
    2 | __host__ __device__   int   both(int x) { /* gap */ return   x + missing_here; }
      |                                                                  ^
dé jà/é "x".cu:4:13: error: use of undeclared identifier 'missing_in_macro'
    4 | 	*p = 1 +   TWICE(
      | 	           ^
END
diff expected log

# A note that points into a precompiled header.
echo 'int main() { return cudaFree(1, 2); }' >note.cu
not compile note.cu 2>log
grep -A1 'cuda_runtime_api.h:[0-9]*:[0-9]*: note: candidate' log | grep -q '| .*cudaFree('

# A byte-order mark, CRLF, a continued line, Latin-1 and no final newline.
printf '\xef\xbb\xbf// caf\xe9\r\n#define SUM(a) \\\r\n  (a + 1)\r\n__global__ void k(int *p) {\r\n' >saved.cu
printf '#pragma unroll 2\r\n  for (int i = 0; i < 4; i++) p[i] = SUM(i); /* \xfc */ NAME\r\n}' >>saved.cu
tr -d '\r\357\273\277\351\374' <saved.cu >plain.cu
for name in saved plain; do
    compile $name.cu -DNAME= -S -o - | grep -v 'saved\|plain' >$name.s
done
cmp saved.s plain.s
not compile saved.cu 2>log
grep -aq '^saved.cu:6:54: error' log
[[ $(grep -ac error: log) == 1 ]]

# Text that only looks like a line marker or a qualifier is left alone.
cat >raw.cu <<'END'
#include <stdio.h>
int main() { puts(R"x(
# 1 "other.cu" 1
__device__ << < )x"); }
END
nvcc -arch=gfx1030 raw.cu -o raw
[[ $(./raw) == $'\n# 1 "other.cu" 1\n__device__ << < ' ]]

printf '__global__ void k() {\n  if (1) {\n' >open.cu
not compile open.cu 2>log
grep -q "^open.cu:2:.*error: expected '}'" log
[[ -z $(ls "$TMPDIR") && ! -e open.o ]]
